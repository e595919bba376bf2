#include "runtime/core/platforms.h"

#include <algorithm>
#include <cstdlib>
#include <ostream>
#include <sstream>
#include <sycl/detail/native.hpp>

#include "runtime/backend/immortal.h"
#include "runtime/core/errors.h"
#include "runtime/core/process_exit.h"
#include "runtime/selector/selector.h"
#include "runtime/trace/timeline.h"

namespace syclemu::runtime {
namespace {

std::deque<Platform> Discover() {
  const std::vector<selector::SelectedBackend> selected = CallBackend([] {
    trace::ProcessTimeline();  // So that a file that cannot be written is refused at once.
    return selector::OpenSelected(std::getenv("ONEAPI_DEVICE_SELECTOR"), backend::LinkedBackends());
  });
  std::deque<Platform> platforms;
  for (const selector::SelectedBackend& choice : selected) {
    const auto kind = choice.name == "level_zero" ? sycl::backend::ext_oneapi_level_zero
                                                  : sycl::backend::ext_syclemu_emulator;
    platforms.emplace_back(kind, choice.backend, choice.devices);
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
  }
  default_context = std::make_shared<Context>(all, nullptr, sycl::property_list());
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

backend platform::get_backend() const noexcept { return impl_->kind; }

std::vector<device> platform::get_devices(info::device_type type) const {
  using info::device_type;
  if (type != device_type::all && type != device_type::gpu && type != device_type::automatic) {
    return {};
  }
  std::vector<device> devices = khr_get_default_context().get_devices();
  if (type == device_type::automatic) devices.erase(devices.begin() + 1, devices.end());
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
  runtime::CheckBackend(expected, object.get_backend());
  return Impl(object)->backend->NativeHandle();
}

}  // namespace sycl
