// Unified shared memory. Allocations are aligned to 64 bytes at least, and a request that cannot be
// met gives null.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/property_list.hpp>
#include <sycl/queue.hpp>
#include <sycl/usm/usm_enums.hpp>

namespace sycl {

// Hints, which change no result.
namespace ext::oneapi::property::usm {
struct device_read_only : sycl::detail::Property<sycl::detail::PropertyKey::kDeviceReadOnly> {};
}  // namespace ext::oneapi::property::usm

namespace ext::intel::experimental::property::usm {
class buffer_location : public sycl::detail::Property<sycl::detail::PropertyKey::kBufferLocation> {
 public:
  buffer_location(uint64_t location) : location_(location) {}
  uint64_t get_buffer_location() const { return location_; }

 private:
  uint64_t location_;
};
}  // namespace ext::intel::experimental::property::usm

namespace detail {

// The device and the context of an allocation. `dev` is null for host memory.
struct UsmPlace {
  UsmPlace(const queue& q);
  UsmPlace(const context& ctx);
  UsmPlace(const device& dev, const context& ctx);

  const runtime::Device* device_impl;
  const std::shared_ptr<runtime::Context>* context_impl;
};

void* AllocateUsm(usm::alloc kind, size_t alignment, size_t count, size_t element_size,
                  size_t element_alignment, const UsmPlace& place);

}  // namespace detail

// Defines NAME and ALIGNED_NAME, each for bytes and for elements of T.
#define SYCLEMU_UNPACK(...) __VA_ARGS__
#define SYCLEMU_ALLOCATORS(name, aligned_name, kind, parameters, place)                       \
  template <class T>                                                                          \
  T* aligned_name(size_t alignment, size_t count, SYCLEMU_UNPACK parameters,                  \
                  const property_list& = {}) {                                                \
    return static_cast<T*>(detail::AllocateUsm(kind, alignment, count, sizeof(T), alignof(T), \
                                               detail::UsmPlace place));                      \
  }                                                                                           \
  template <class T>                                                                          \
  T* name(size_t count, SYCLEMU_UNPACK parameters, const property_list& = {}) {               \
    return static_cast<T*>(                                                                   \
        detail::AllocateUsm(kind, 0, count, sizeof(T), alignof(T), detail::UsmPlace place));  \
  }                                                                                           \
  inline void* aligned_name(size_t alignment, size_t bytes, SYCLEMU_UNPACK parameters,        \
                            const property_list& = {}) {                                      \
    return detail::AllocateUsm(kind, alignment, bytes, 1, 1, detail::UsmPlace place);         \
  }                                                                                           \
  inline void* name(size_t bytes, SYCLEMU_UNPACK parameters, const property_list& = {}) {     \
    return detail::AllocateUsm(kind, 0, bytes, 1, 1, detail::UsmPlace place);                 \
  }

SYCLEMU_ALLOCATORS(malloc_device, aligned_alloc_device, usm::alloc::device, (const queue& q), (q))
SYCLEMU_ALLOCATORS(malloc_device, aligned_alloc_device, usm::alloc::device,
                   (const device& dev, const context& ctx), (dev, ctx))
SYCLEMU_ALLOCATORS(malloc_shared, aligned_alloc_shared, usm::alloc::shared, (const queue& q), (q))
SYCLEMU_ALLOCATORS(malloc_shared, aligned_alloc_shared, usm::alloc::shared,
                   (const device& dev, const context& ctx), (dev, ctx))
SYCLEMU_ALLOCATORS(malloc_host, aligned_alloc_host, usm::alloc::host, (const queue& q), (q))
SYCLEMU_ALLOCATORS(malloc_host, aligned_alloc_host, usm::alloc::host, (const context& ctx), (ctx))
SYCLEMU_ALLOCATORS(malloc, aligned_alloc, kind, (const queue& q, usm::alloc kind), (q))
SYCLEMU_ALLOCATORS(malloc, aligned_alloc, kind,
                   (const device& dev, const context& ctx, usm::alloc kind), (dev, ctx))

#undef SYCLEMU_ALLOCATORS
#undef SYCLEMU_UNPACK

// Does not block. The memory stays valid for commands that were submitted before the call.
// A pointer that is not a live allocation of the context is reported as invalid-free.
void free(void* ptr, const context& ctx);
void free(void* ptr, const queue& q);

usm::alloc get_pointer_type(const void* ptr, const context& ctx);
device get_pointer_device(const void* ptr, const context& ctx);

// sycl_ext_oneapi_copy_optimize. These are hints, and neither backend acts on them.
namespace ext::oneapi::experimental {
inline void prepare_for_device_copy(const void* /*ptr*/, size_t /*bytes*/, const context& /*ctx*/) {
}
inline void prepare_for_device_copy(const void* /*ptr*/, size_t /*bytes*/, const queue& /*q*/) {}
inline void release_from_device_copy(const void* /*ptr*/, const context& /*ctx*/) {}
inline void release_from_device_copy(const void* /*ptr*/, const queue& /*q*/) {}
}  // namespace ext::oneapi::experimental

}  // namespace sycl
