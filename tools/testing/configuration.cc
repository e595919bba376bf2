#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <syclemu/testing.hpp>
#include <vector>

#include "emulator/emulator.h"
#include "emulator/profile.h"
#include "runtime/backend/immortal.h"
#include "runtime/core/devices/platforms.h"
#include "runtime/core/support/errors.h"
#include "runtime/settings/settings.h"
#include "runtime/trace/ur_trace.h"

namespace syclemu::testing {
namespace {

std::vector<Configuration> UnlessOnHardware(std::vector<Configuration> emulated) {
  const sycl::device by_default;
  if (runtime::Impl(by_default)->platform->kind == sycl::backend::ext_syclemu_emulator)
    return emulated;
  return {{"hardware"}};
}

Settings SettingsWith(const std::vector<std::string>& overrides) {
  std::vector<std::string_view> entries = ProcessEnvironment();
  entries.insert(entries.end(), overrides.begin(), overrides.end());
  return ParseSettings(entries);
}

// Like the process's own, these are never destroyed.
struct Emulators {
  std::mutex mutex;
  std::map<std::vector<std::string>, runtime::Platform> platforms;
};

}  // namespace

std::vector<Configuration> EachProfile() {
  std::vector<Configuration> all;
  for (const std::string_view profile : emulator::BuiltInProfileNames()) {
    if (emulator::BuiltInProfile(profile)->cpu) continue;
    all.push_back({std::string(profile), {"SYCLEMU_DEVICE=" + std::string(profile)}});
  }
  return UnlessOnHardware(all);
}

std::vector<Configuration> EachSchedule() {
  return UnlessOnHardware({{"forward", {"SYCLEMU_SCHEDULE=forward"}},
                           {"reverse", {"SYCLEMU_SCHEDULE=reverse"}},
                           {"random", {"SYCLEMU_SCHEDULE=random:1"}}});
}

std::vector<Configuration> EachSubGroupSize() {
  std::vector<Configuration> all;
  for (const size_t size : sycl::device().get_info<sycl::info::device::sub_group_sizes>()) {
    const std::string number = std::to_string(size);
    all.push_back({"sub_group_" + number, {"SYCLEMU_SUB_GROUP_SIZE=" + number}});
  }
  return UnlessOnHardware(all);
}

sycl::device DeviceOf(const Configuration& configuration) {
  sycl::device by_default;  // This also starts the runtime, which ends its work at exit.
  if (configuration.settings.empty()) return by_default;
  auto& [mutex, platforms] = backend::Immortal<Emulators>();
  const std::lock_guard lock(mutex);
  if (!platforms.contains(configuration.settings)) {
    backend::Backend* const opened = runtime::CallBackend([&] {
      return trace::Traced(emulator::OpenWith(SettingsWith(configuration.settings))).release();
    });
    platforms.try_emplace(configuration.settings, sycl::backend::ext_syclemu_emulator, opened,
                          opened->devices());
  }
  return runtime::Wrap<sycl::device>(&platforms.at(configuration.settings).devices.front());
}

}  // namespace syclemu::testing
