// Gives each device its own copy of a device_global.
#include <atomic>
#include <cstddef>
#include <cstring>
#include <mutex>
#include <new>
#include <sycl/detail/device_global_copies.hpp>
#include <sycl/detail/internal.hpp>
#include <sycl/device.hpp>
#include <sycl/exception.hpp>

#include "runtime/core/platforms.h"

namespace sycl::detail {

// Like the variable, a copy lasts as long as the process.
struct DeviceGlobalInstances::Instance {
  const void* device;
  void* value;
  const Instance* next;
};

void* DeviceGlobalInstances::On(const void* device, const void* initial, size_t bytes,
                                size_t alignment) {
  const auto find = [&]() -> void* {
    for (const Instance* at = first_.load(std::memory_order_acquire); at != nullptr;
         at = at->next) {
      if (at->device == device) return at->value;
    }
    return nullptr;
  };
  if (void* value = find()) return value;
  if (device == nullptr) {
    throw exception(errc::feature_not_supported,
                    "Host code reaches a device_global only through a queue's copy or memcpy");
  }

  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (void* value = find()) return value;
  void* value = std::memcpy(operator new(bytes, std::align_val_t{alignment}), initial, bytes);
  first_ = new Instance{device, value, first_};
  return value;
}

const void* DeviceIdentity(const device& dev) { return &Internal::Impl(dev)->description(); }

}  // namespace sycl::detail
