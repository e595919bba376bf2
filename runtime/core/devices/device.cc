// Choosing a device, and what it answers besides information queries.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <sycl/detail/native.hpp>
#include <sycl/device.hpp>
#include <sycl/ext/oneapi/experimental/if_architecture_is.hpp>
#include <utility>

#include "runtime/core/devices/backend_kind.h"
#include "runtime/core/devices/platforms.h"
#include "runtime/core/support/errors.h"
#include "runtime/trace/ur_trace.h"

namespace sycl {

using syclemu::runtime::Impl;
namespace experimental = ext::oneapi::experimental;

// Hardware is present only when it was asked for, and then it is preferred.
int default_selector_v(const device& dev) {
  if (dev.is_cpu()) return 300;
  return dev.has(aspect::emulated) ? 500 : 550;
}
int gpu_selector_v(const device& dev) { return dev.is_gpu() ? default_selector_v(dev) : -1; }
int cpu_selector_v(const device& dev) { return dev.is_cpu() ? default_selector_v(dev) : -1; }
int accelerator_selector_v(const device& dev) {
  return dev.is_accelerator() ? default_selector_v(dev) : -1;
}

detail::AspectSelector::AspectSelector(std::vector<aspect> wanted, std::vector<aspect> denied)
    : wanted_(std::move(wanted)), denied_(std::move(denied)) {}

int detail::AspectSelector::operator()(const device& dev) const {
  const auto has = [&dev](aspect feature) { return dev.has(feature); };
  const bool fits = std::ranges::all_of(wanted_, has) && std::ranges::none_of(denied_, has);
  return fits ? default_selector_v(dev) : -1;
}

detail::AspectSelector aspect_selector(const std::vector<aspect>& aspect_list,
                                       const std::vector<aspect>& deny_list) {
  return {aspect_list, deny_list};
}

const detail::runtime::Device* detail::SelectDevice(FunctionRef<int(const device&)> score) {
  const std::vector<device> devices = device::get_devices();
  const runtime::Device* best = nullptr;
  int best_score = -1;
  for (const device& candidate : devices) {
    if (const int points = score(candidate); points > best_score) {
      best = Impl(candidate);
      best_score = points;
    }
  }
  if (best == nullptr) {
    std::string message = "no device suits the selector. Devices on offer:";
    for (const device& other : devices) message += " '" + Impl(other)->description().name + "'";
    if (devices.empty()) message += " none";
    if (const char* const filter = std::getenv("ONEAPI_DEVICE_SELECTOR")) {
      message += std::string(" (ONEAPI_DEVICE_SELECTOR=") + filter + ")";
    }
    if (std::ranges::none_of(devices, &device::is_cpu)) {
      message += ". For a CPU device, add the profile cpu, as in SYCLEMU_DEVICE=pvc,cpu";
    }
    throw exception(errc::runtime, message);
  }
  runtime::CallBackend([&] {
    syclemu::trace::DeviceSelected(best_score, best->platform->backend->name(),
                                   best->description().name);
  });
  return best;
}

device device_selector::select_device() const { return device(*this); }

device::device() : device(default_selector_v) {}

backend device::get_backend() const noexcept {
  return detail::runtime::Presented(impl_->platform->kind);
}
platform device::get_platform() const { return detail::Wrap<platform>(impl_->platform); }

bool device::has_extension(const std::string& extension) const {
  const std::vector<std::string> names = get_info<info::device::extensions>();
  return std::ranges::find(names, extension) != names.end();
}

void device::RefusePartition() const {
  throw exception(errc::feature_not_supported,
                  impl_->description().name + " cannot be partitioned into sub-devices");
}

std::vector<device> device::get_devices(info::device_type type) {
  std::vector<device> all;
  for (const platform& owner : platform::get_platforms()) {
    const std::vector<device> own = owner.get_devices(type);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

experimental::architecture experimental::info::device::architecture::Query(
    const sycl::device& dev) {
  return sycl::detail::ArchitectureOf(&Impl(dev)->description());
}

detail::Architecture detail::ArchitectureOf(const syclemu::backend::DeviceDescription* device) {
  using enum experimental::architecture;
  if (device == nullptr) return unknown;
  using Entry = std::pair<std::string_view, experimental::architecture>;
#define SYCLEMU_ENTRY(name) Entry{#name, intel_gpu_##name},
  static constexpr std::array kNames = {
      Entry{"dg2", intel_gpu_dg2_g10}, Entry{"bmg", intel_gpu_bmg_g21},
      Entry{"lnl", intel_gpu_lnl_m}, SYCLEMU_INTEL_GPUS(SYCLEMU_ENTRY)};
#undef SYCLEMU_ENTRY
  if (device->cpu) return x86_64;
  std::string name = device->architecture;
  std::ranges::replace(name, '-', '_');
  const auto* const found = std::ranges::find(kNames, name, &Entry::first);
  return found != kNames.end() ? found->second : unknown;
}

bool device::ext_oneapi_architecture_is(experimental::architecture architecture) const {
  return get_info<experimental::info::device::architecture>() == architecture;
}

bool device::ext_oneapi_architecture_is(experimental::arch_category category) const {
  return category == experimental::arch_category::intel_gpu && is_gpu() &&
         !ext_oneapi_architecture_is(experimental::architecture::unknown);
}

void* detail::NativeHandle(backend expected, const device& object) {
  return runtime::PresentedHandle(expected, object, Impl(object)->backend->NativeHandle());
}

}  // namespace sycl
