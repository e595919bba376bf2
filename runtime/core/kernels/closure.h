// Copies of kernel objects.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <sycl/detail/command_group.hpp>

namespace syclemu::runtime {

// What the runtime knows of a kernel body's type, besides its size.
struct ClosureType {
  static ClosureType Of(const sycl::detail::Closure& closure) {
    return {closure.alignment, closure.copy, closure.destroy,
            closure.size != nullptr ? OffsetIn(closure, closure.size) : -1};
  }

  static ptrdiff_t OffsetIn(const sycl::detail::Closure& closure, const void* member) {
    return static_cast<const std::byte*>(member) - static_cast<const std::byte*>(closure.body);
  }

  std::shared_ptr<void> Copy(const void* body, size_t size) const {
    size_t space = size + alignment;
    const auto bytes = std::make_shared_for_overwrite<std::byte[]>(space);
    void* place = bytes.get();
    std::align(alignment, size, place, space);
    if (copy == nullptr) return {bytes, std::memcpy(place, body, size)};
    copy(place, body);
    return {place, [bytes, destroy = destroy](void* made) { destroy(made); }};
  }

  size_t alignment = 1;
  void (*copy)(void* to, const void* from) = nullptr;
  void (*destroy)(void* body) = nullptr;
  ptrdiff_t range_offset = -1;  // Of the body's own sycl::range, or negative if it has none.
};

}  // namespace syclemu::runtime
