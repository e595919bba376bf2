#include "runtime/core/devices/platforms.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <ostream>
#include <sstream>
#include <sycl/detail/native.hpp>

#include "runtime/backend/immortal.h"
#include "runtime/core/devices/backend_kind.h"
#include "runtime/core/events/process_exit.h"
#include "runtime/core/support/errors.h"
#include "runtime/selector/selector.h"
#include "runtime/settings/settings.h"
#include "runtime/trace/timeline.h"

namespace syclemu::runtime {
namespace {

struct DevicesByDescription {
  std::mutex mutex;
  std::map<const void*, const Device*> devices;
};

std::deque<Platform> Discover() {
  const std::vector<selector::SelectedBackend> selected = CallBackend([] {
    trace::ProcessTimeline();  // So that a file that cannot be written is refused at once.
    return selector::OpenSelected(std::getenv("ONEAPI_DEVICE_SELECTOR"), backend::LinkedBackends());
  });
  std::deque<Platform> platforms;
  for (const selector::SelectedBackend& choice : selected) {
    const bool is_hardware = choice.name == "level_zero" && !ProcessSettings().poses_as_level_zero;
    const auto kind =
        is_hardware ? sycl::backend::ext_oneapi_level_zero : sycl::backend::ext_syclemu_emulator;
    // As in DPC++, CPUs have a platform of their own, and so stay out of a GPU's default context.
    for (const bool cpu : {false, true}) {
      std::vector<backend::Device*> devices = choice.devices;
      std::erase_if(devices, [cpu](auto* device) { return device->description().cpu != cpu; });
      if (!devices.empty()) platforms.emplace_back(kind, choice.backend, devices);
    }
  }
  FinishWorkAtExit();
  return platforms;
}

}  // namespace

Platform::Platform(sycl::backend kind, backend::Backend* backend,
                   const std::vector<backend::Device*>& offered)
    : kind(kind), backend(backend) {
  std::vector<const Device*> all;
  for (backend::Device* const one : offered) {
    Device& device = devices.emplace_back();
    device.platform = this;
    device.backend = one;
    all.push_back(&device);
    auto& known = backend::Immortal<DevicesByDescription>();
    const std::lock_guard lock(known.mutex);
    known.devices.emplace(&device.description(), &device);
  }
  default_context = std::make_shared<Context>(all, nullptr, sycl::property_list());
}

const Device& DeviceDescribedBy(const void* description) {
  auto& known = backend::Immortal<DevicesByDescription>();
  const std::lock_guard lock(known.mutex);
  return *known.devices.at(description);
}

const std::deque<Platform>& Platforms() {
  return backend::Immortal([] { return Discover(); });
}

void CheckBackend(sycl::backend expected, sycl::backend actual) {
  if (expected == actual) return;
  std::ostringstream message;
  message << "asked for the native handle of backend " << expected << ", but the object belongs to "
          << actual;
  throw sycl::exception(sycl::errc::backend_mismatch, message.str());
}

}  // namespace syclemu::runtime

namespace sycl {

using syclemu::runtime::Impl;

std::ostream& operator<<(std::ostream& out, backend kind) {
  switch (kind) {
    case backend::opencl:
      return out << "opencl";
    case backend::ext_oneapi_level_zero:
      return out << "ext_oneapi_level_zero";
    case backend::ext_oneapi_cuda:
      return out << "ext_oneapi_cuda";
    case backend::ext_oneapi_hip:
      return out << "ext_oneapi_hip";
    case backend::ext_oneapi_native_cpu:
      return out << "ext_oneapi_native_cpu";
    case backend::ext_syclemu_emulator:
      return out << "ext_syclemu_emulator";
    case backend::all:
      break;
  }
  return out << "all";
}

platform::platform() : platform(default_selector_v) {}
platform::platform(detail::FromImpl, const detail::runtime::Device* member)
    : Handle(member->platform) {}

backend platform::get_backend() const noexcept { return detail::runtime::Presented(impl_->kind); }

std::vector<device> platform::get_devices(info::device_type type) const {
  using info::device_type;
  std::vector<device> devices = khr_get_default_context().get_devices();
  if (type == device_type::automatic) return {devices.front()};
  std::erase_if(devices, [type](const device& dev) {
    return type != device_type::all && type != dev.get_info<info::device::device_type>();
  });
  return devices;
}

bool platform::has(aspect feature) const {
  return std::ranges::all_of(get_devices(), [&](const device& dev) { return dev.has(feature); });
}

bool platform::has_extension(const std::string& extension) const {
  return std::ranges::all_of(get_devices(),
                             [&](const device& dev) { return dev.has_extension(extension); });
}

std::vector<platform> platform::get_platforms() {
  std::vector<platform> all;
  for (const auto& found : syclemu::runtime::Platforms()) {
    all.push_back(detail::Wrap<platform>(&found));
  }
  return all;
}

context platform::khr_get_default_context() const {
  return detail::Wrap<context>(impl_->default_context);
}
context platform::ext_oneapi_get_default_context() const { return khr_get_default_context(); }

namespace info::platform {

std::string profile::Query(const sycl::platform&) { return "FULL_PROFILE"; }
std::string version::Query(const sycl::platform& plt) { return Impl(plt)->backend->version(); }
std::string name::Query(const sycl::platform& plt) { return Impl(plt)->backend->name(); }
std::string vendor::Query(const sycl::platform& plt) {
  return Impl(plt)->devices.front().description().vendor;
}
std::vector<std::string> extensions::Query(const sycl::platform& plt) {
  std::vector<std::string> names = device::extensions::Query(plt.get_devices().front());
  std::erase_if(names, [&plt](const std::string& one) { return !plt.has_extension(one); });
  return names;
}

}  // namespace info::platform

void* detail::NativeHandle(backend expected, const platform& object) {
  return runtime::PresentedHandle(expected, object, Impl(object)->backend->NativeHandle());
}

}  // namespace sycl
