// The platforms and devices that ONEAPI_DEVICE_SELECTOR offers, and the contexts over them.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <sycl/context.hpp>
#include <vector>

#include "runtime/backend/backend.h"

namespace syclemu::runtime {

// Of a sub-buffer's start, and of a buffer's memory on the host.
inline constexpr size_t kMinAlignment = 64;
// Of all USM and of a buffer's memory on a device. Allocators that were written for GPUs assume it.
inline constexpr size_t kAllocationAlignment = 256;

using sycl::detail::Wrap;

template <class SyclObject>
auto& Impl(SyclObject& object) {
  return sycl::detail::Internal::Impl(object);
}

struct Device {
  const backend::DeviceDescription& description() const { return backend->description(); }
  bool is_hardware() const;

  const Platform* platform;
  backend::Device* backend;
  mutable std::atomic<uint64_t> allocated_bytes = 0;
};

class Context {
 public:
  // Throws errc::invalid unless there are devices, all of one platform.
  Context(std::vector<const Device*> devices, sycl::async_handler handler,
          sycl::property_list properties);

  const Platform& platform() const { return *devices_.front()->platform; }
  const std::vector<const Device*>& devices() const { return devices_; }
  const sycl::async_handler& handler() const { return handler_; }
  const sycl::property_list& properties() const { return properties_; }

  // Throws errc::invalid unless the context has `device`.
  void CheckContains(const Device& device) const;

 private:
  std::vector<const Device*> devices_;
  sycl::async_handler handler_;
  sycl::property_list properties_;
};

struct Platform {
  Platform(sycl::backend kind, backend::Backend* backend,
           const std::vector<backend::Device*>& offered);

  sycl::backend kind;
  backend::Backend* backend;
  std::deque<Device> devices;
  std::shared_ptr<Context> default_context;
  uint64_t fork_count = backend::ForkCount();  // Of the process that opened the backend.
};

inline bool Device::is_hardware() const {
  return platform->kind == sycl::backend::ext_oneapi_level_zero;
}

// For what a kernel asks of the runtime: the kernel knows only the description of its device.
const Device& DeviceDescribedBy(const void* description);

// Found on first use, and never destroyed. Throws if a setting is malformed.
const std::deque<Platform>& Platforms();

// Throws errc::backend_mismatch unless the two agree.
void CheckBackend(sycl::backend expected, sycl::backend actual);

}  // namespace syclemu::runtime
