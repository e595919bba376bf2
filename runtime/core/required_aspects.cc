#include <cstdint>
#include <sycl/detail/required_aspects.hpp>
#include <sycl/device.hpp>

#include "runtime/core/platforms.h"

namespace sycl::detail {
namespace {

uint64_t FindLacked(const void* description) {
  uint64_t lacked = 0;
  for (const device& dev : device::get_devices()) {
    if (&runtime::Impl(dev)->description() != description) continue;
    for (size_t index = 0; index < kAspectNames.size(); ++index) {
      if (!dev.has(static_cast<aspect>(index))) lacked |= uint64_t{1} << index;
    }
  }
  return lacked;
}

}  // namespace

uint64_t AspectsLackedBy(const void* description) noexcept {
  if (description == nullptr) return 0;
  // Every work-item may ask.
  thread_local const void* last = nullptr;
  thread_local uint64_t lacked = 0;
  if (description != last) {
    lacked = FindLacked(description);
    last = description;
  }
  return lacked;
}

}  // namespace sycl::detail
