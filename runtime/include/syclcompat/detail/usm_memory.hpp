// Device memory as USM. buffer_memory.hpp has the same functions for SYCLCOMPAT_USM_LEVEL_NONE.
//
// Pitches count bytes. A width counts bytes in a copy and values in a fill.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/sycl.hpp>

namespace syclcompat::detail {

// Saturates, so that a request whose size would wrap fails.
inline size_t Product(size_t a, size_t b) {
  size_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

namespace usm_memory {

template <class T>
T* Allocate(size_t count, const sycl::queue& q, sycl::usm::alloc kind) {
  return sycl::malloc<T>(count, q, kind);
}

inline void Free(void* address, const sycl::context& context) { sycl::free(address, context); }

template <class T>
T* OnHost(T* address) {
  return address;
}

inline sycl::event Copy(sycl::queue& q, const sycl::event& after, void* to, size_t to_pitch,
                        const void* from, size_t from_pitch, size_t width, size_t height) {
  return q.submit([&](sycl::handler& h) {
    h.depends_on(after);
    h.ext_oneapi_memcpy2d(to, to_pitch, from, from_pitch, width, height);
  });
}

template <class T>
sycl::event Fill(sycl::queue& q, const sycl::event& after, void* to, size_t pitch, const T& value,
                 size_t width, size_t height) {
  return q.submit([&](sycl::handler& h) {
    h.depends_on(after);
    h.ext_oneapi_fill2d(to, pitch / sizeof(T), value, width, height);
  });
}

}  // namespace usm_memory
}  // namespace syclcompat::detail
