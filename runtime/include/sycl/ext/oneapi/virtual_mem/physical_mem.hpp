// The physical memory of sycl_ext_oneapi_virtual_mem.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <sycl/detail/handle.hpp>
#include <sycl/queue.hpp>

namespace syclemu::runtime {
struct PhysicalMemory;
}  // namespace syclemu::runtime

namespace sycl::ext::oneapi::experimental {

enum class address_access_mode : char { none, read, read_write };

// The memory lasts until the last copy is destroyed and the last mapping is removed.
class physical_mem
    : public sycl::detail::Handle<physical_mem, std::shared_ptr<syclemu::runtime::PhysicalMemory>> {
 public:
  physical_mem(const device& dev, const context& ctx, size_t bytes);
  physical_mem(const queue& q, size_t bytes)
      : physical_mem(q.get_device(), q.get_context(), bytes) {}

  // Puts the bytes from `offset` on at `address`, which is reserved and not yet mapped.
  void* map(uintptr_t address, size_t bytes, address_access_mode mode, size_t offset = 0) const;

  context get_context() const;
  device get_device() const;
  size_t size() const noexcept;
};

}  // namespace sycl::ext::oneapi::experimental

template <>
struct std::hash<sycl::ext::oneapi::experimental::physical_mem> : sycl::detail::HandleHash {};
