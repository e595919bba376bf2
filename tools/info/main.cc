// syclemu-info: lists the devices that a SYCL program would see.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/profile.h"
#include "emulator/profile_file.h"
#include "runtime/selector/selector.h"
#include "runtime/settings/spelling.h"

namespace syclemu {
namespace {

void PrintUsage(std::FILE* stream) {
  std::fprintf(stream, R"(Usage: syclemu-info [--json]

Lists the devices that a SYCL program would see, and their limits.

  --json   write them as a profile, which SYCLEMU_DEVICE can read
  --help   show this text

SYCLEMU_DEVICE chooses the emulated devices: %s,
a profile's file, or a list of those. ONEAPI_DEVICE_SELECTOR=level_zero:gpu
shows real hardware instead.
)",
               ListChoices(emulator::BuiltInProfileNames()).c_str());
}

void PrintDevice(std::string_view backend, size_t index, const backend::DeviceDescription& device) {
  std::printf("[%s:%zu] %s\n", std::string(backend).c_str(), index, device.name.c_str());
  for (const auto& [key, value] : emulator::ProfileRows(device)) {
    if (key != "name") std::printf("  %-26s %s\n", key.c_str(), value.c_str());
  }
}

int Run(bool json) {
  std::vector<backend::DeviceDescription> devices;
  for (const selector::SelectedBackend& selected :
       selector::OpenSelected(std::getenv("ONEAPI_DEVICE_SELECTOR"), backend::LinkedBackends())) {
    // Numbered as ONEAPI_DEVICE_SELECTOR numbers them.
    const std::vector<backend::Device*> all = selected.backend->devices();
    for (backend::Device* device : selected.devices) {
      devices.push_back(device->description());
      if (!json)
        PrintDevice(selected.name, std::ranges::find(all, device) - all.begin(), devices.back());
    }
  }
  if (devices.empty()) {
    std::fputs("syclemu-info: ONEAPI_DEVICE_SELECTOR selects no device\n", stderr);
    return 1;
  }
  if (json) std::fputs(emulator::ProfilesToJson(devices).c_str(), stdout);
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
  std::perror("syclemu-info: cannot write");
  return 1;
}

}  // namespace
}  // namespace syclemu

int main(int argc, char** argv) try {
  bool json = false;
  for (const std::string_view argument : std::span(argv, argc).subspan(1)) {
    if (argument == "--help" || argument == "-h") {
      syclemu::PrintUsage(stdout);
      return 0;
    }
    if (argument != "--json") {
      std::fprintf(stderr, "syclemu-info: unknown argument %s\n", std::string(argument).c_str());
      syclemu::PrintUsage(stderr);
      return 2;
    }
    json = true;
  }
  return syclemu::Run(json);
} catch (const std::exception& error) {
  std::fprintf(stderr, "syclemu-info: %s\n", error.what());
  return 1;
}
