// sycl_ext_oneapi_virtual_mem: address ranges that get their memory later. Addresses and sizes are
// multiples of the granularity, and a misuse throws errc::invalid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/virtual_mem/physical_mem.hpp>

namespace sycl::ext::oneapi::experimental {

enum class granularity_mode : char { minimum, recommended };

size_t get_mem_granularity(const device& dev, const context& ctx,
                           granularity_mode mode = granularity_mode::recommended);
size_t get_mem_granularity(const context& ctx,
                           granularity_mode mode = granularity_mode::recommended);

// `start` is only a wish.
uintptr_t reserve_virtual_mem(uintptr_t start, size_t bytes, const context& ctx);
inline uintptr_t reserve_virtual_mem(size_t bytes, const context& ctx) {
  return reserve_virtual_mem(0, bytes, ctx);
}
// Takes one whole reservation, with nothing mapped in it.
void free_virtual_mem(uintptr_t address, size_t bytes, const context& ctx);

// These take one or more whole mappings that adjoin.
void set_access_mode(const void* address, size_t bytes, address_access_mode mode,
                     const context& ctx);
address_access_mode get_access_mode(const void* address, size_t bytes, const context& ctx);
void unmap(const void* address, size_t bytes, const context& ctx);

}  // namespace sycl::ext::oneapi::experimental
