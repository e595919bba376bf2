// Allocation, copies and fills. A function without `_async` returns when its work is done.
//
// In a range<3> or an id<3> here, element 0 is x and counts bytes, 1 is y and 2 is z.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <syclcompat/device.hpp>
#include <syclcompat/traits.hpp>
#include <vector>

// Names the namespace in `detail` that does the work, and an inline namespace that lets files of
// both modes share a program.
#ifdef SYCLCOMPAT_USM_LEVEL_NONE
#include <syclcompat/detail/buffer_memory.hpp>
#define SYCLEMU_COMPAT_MEMORY buffer_memory
#else
#include <syclcompat/detail/usm_memory.hpp>
#define SYCLEMU_COMPAT_MEMORY usm_memory
#endif

namespace syclcompat {

// Slices of `y` rows that are `pitch` bytes apart, of which the first `x` bytes are in use.
class pitched_data {
 public:
  pitched_data() = default;
  pitched_data(void* data, size_t pitch, size_t x, size_t y)
      : data_(data), pitch_(pitch), x_(x), y_(y) {}

  void* get_data_ptr() const { return data_; }
  size_t get_pitch() const { return pitch_; }
  size_t get_x() const { return x_; }
  size_t get_y() const { return y_; }
  void set_data_ptr(void* data) { data_ = data; }
  void set_pitch(size_t pitch) { pitch_ = pitch; }
  void set_x(size_t x) { x_ = x; }
  void set_y(size_t y) { y_ = y; }

 private:
  void* data_ = nullptr;
  size_t pitch_ = 0;
  size_t x_ = 0;
  size_t y_ = 0;
};

namespace detail {

namespace memory = SYCLEMU_COMPAT_MEMORY;

inline char* AddressIn(const pitched_data& box, sycl::id<3> at) {
  return static_cast<char*>(box.get_data_ptr()) + (at[2] * box.get_y() + at[1]) * box.get_pitch() +
         at[0];
}

inline void CheckPitch(size_t pitch, size_t value_size) {
  if (pitch % value_size == 0) return;
  throw sycl::exception(sycl::make_error_code(sycl::errc::invalid),
                        "A pitch of " + std::to_string(pitch) + " bytes is not a multiple of " +
                            std::to_string(value_size) + ", the size of the value");
}

}  // namespace detail

#define SYCLEMU_QUEUE sycl::queue q = get_default_queue()

inline namespace SYCLEMU_COMPAT_MEMORY {

template <class T>
T* malloc(size_t count, SYCLEMU_QUEUE) {
  return detail::memory::Allocate<T>(count, q, sycl::usm::alloc::device);
}
inline void* malloc(size_t bytes, SYCLEMU_QUEUE) { return syclcompat::malloc<char>(bytes, q); }

#define SYCLEMU_ALLOCATOR(name)                                                   \
  inline void* name(size_t bytes, SYCLEMU_QUEUE) { return sycl::name(bytes, q); } \
  template <class T>                                                              \
  T* name(size_t count, SYCLEMU_QUEUE) {                                          \
    return sycl::name<T>(count, q);                                               \
  }
SYCLEMU_ALLOCATOR(malloc_host)
SYCLEMU_ALLOCATOR(malloc_shared)
#undef SYCLEMU_ALLOCATOR

inline void* malloc(size_t& pitch, size_t x, size_t y, SYCLEMU_QUEUE) {
  constexpr size_t kRowAlignment = 32;
  pitch = detail::Product(x / kRowAlignment + (x % kRowAlignment != 0 ? 1 : 0), kRowAlignment);
  return syclcompat::malloc(detail::Product(pitch, y), q);
}

inline pitched_data malloc(sycl::range<3> size, SYCLEMU_QUEUE) {
  size_t pitch = 0;
  void* data = syclcompat::malloc(pitch, size[0], detail::Product(size[1], size[2]), q);
  return {data, pitch, size[0], size[1]};
}

inline void free(void* address, SYCLEMU_QUEUE) { detail::memory::Free(address, q.get_context()); }

inline void wait_and_free(void* address, SYCLEMU_QUEUE) {
  get_current_device().queues_wait_and_throw();
  q.wait();
  syclcompat::free(address, q);
}

inline sycl::event enqueue_free(const std::vector<void*>& addresses,
                                const std::vector<sycl::event>& after, SYCLEMU_QUEUE) {
  return q.submit([&](sycl::handler& h) {
    h.depends_on(after);
    h.host_task([addresses, context = q.get_context()] {
      for (void* address : addresses) detail::memory::Free(address, context);
    });
  });
}

inline sycl::event memcpy_async(void* to, const void* from, size_t bytes, SYCLEMU_QUEUE) {
  return detail::memory::Copy(q, {}, to, bytes, from, bytes, bytes, 1);
}
inline void memcpy(void* to, const void* from, size_t bytes, SYCLEMU_QUEUE) {
  memcpy_async(to, from, bytes, q).wait();
}

template <class T>
sycl::event memcpy_async(type_identity_t<T>* to, const type_identity_t<T>* from, size_t count,
                         SYCLEMU_QUEUE) {
  return memcpy_async(static_cast<void*>(to), from, detail::Product(count, sizeof(T)), q);
}
template <class T>
void memcpy(type_identity_t<T>* to, const type_identity_t<T>* from, size_t count, SYCLEMU_QUEUE) {
  syclcompat::memcpy_async<T>(to, from, count, q).wait();
}

inline sycl::event memcpy_async(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                size_t x, size_t y, SYCLEMU_QUEUE) {
  return detail::memory::Copy(q, {}, to, to_pitch, from, from_pitch, x, y);
}
inline void memcpy(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t x,
                   size_t y, SYCLEMU_QUEUE) {
  memcpy_async(to, to_pitch, from, from_pitch, x, y, q).wait();
}

inline sycl::event memcpy_async(pitched_data to, sycl::id<3> to_position, pitched_data from,
                                sycl::id<3> from_position, sycl::range<3> size, SYCLEMU_QUEUE) {
  sycl::event last;
  for (sycl::id<3> slice; slice[2] < size[2]; ++slice[2]) {
    last = detail::memory::Copy(q, last, detail::AddressIn(to, to_position + slice), to.get_pitch(),
                                detail::AddressIn(from, from_position + slice), from.get_pitch(),
                                size[0], size[1]);
  }
  return last;
}
inline void memcpy(pitched_data to, sycl::id<3> to_position, pitched_data from,
                   sycl::id<3> from_position, sycl::range<3> size, SYCLEMU_QUEUE) {
  memcpy_async(to, to_position, from, from_position, size, q).wait();
}

template <class T>
sycl::event fill_async(void* to, const T& pattern, size_t count, SYCLEMU_QUEUE) {
  return detail::memory::Fill(q, {}, to, detail::Product(count, sizeof(T)), pattern, count, 1);
}
template <class T>
void fill(void* to, const T& pattern, size_t count, SYCLEMU_QUEUE) {
  syclcompat::fill_async(to, pattern, count, q).wait();
}

// `count` and `x` count Elements.
#define SYCLEMU_MEMSET(name, Value, Element)                                                 \
  inline sycl::event name##_async(void* to, Value value, size_t count, SYCLEMU_QUEUE) {      \
    return fill_async(to, static_cast<Element>(value), count, q);                            \
  }                                                                                          \
  inline void name(void* to, Value value, size_t count, SYCLEMU_QUEUE) {                     \
    name##_async(to, value, count, q).wait();                                                \
  }                                                                                          \
  inline sycl::event name##_async(void* to, size_t pitch, Value value, size_t x, size_t y,   \
                                  SYCLEMU_QUEUE) {                                           \
    detail::CheckPitch(pitch, sizeof(Element));                                              \
    return detail::memory::Fill(q, {}, to, pitch, static_cast<Element>(value), x, y);        \
  }                                                                                          \
  inline void name(void* to, size_t pitch, Value value, size_t x, size_t y, SYCLEMU_QUEUE) { \
    name##_async(to, pitch, value, x, y, q).wait();                                          \
  }
SYCLEMU_MEMSET(memset, int, uint8_t)
SYCLEMU_MEMSET(memset_d16, unsigned short, uint16_t)
SYCLEMU_MEMSET(memset_d32, unsigned, uint32_t)
#undef SYCLEMU_MEMSET

inline sycl::event memset_async(pitched_data to, int value, sycl::range<3> size, SYCLEMU_QUEUE) {
  sycl::event last;
  for (size_t z = 0; z < size[2]; ++z) {
    last = detail::memory::Fill(q, last, detail::AddressIn(to, {0, 0, z}), to.get_pitch(),
                                static_cast<uint8_t>(value), size[0], size[1]);
  }
  return last;
}
inline void memset(pitched_data to, int value, sycl::range<3> size, SYCLEMU_QUEUE) {
  memset_async(to, value, size, q).wait();
}

}  // namespace SYCLEMU_COMPAT_MEMORY

namespace experimental {

struct memcpy_parameter {
  struct data_wrapper {
    pitched_data pitched;
    sycl::id<3> pos;
  };
  data_wrapper from;
  data_wrapper to;
  sycl::range<3> size;
};

inline namespace SYCLEMU_COMPAT_MEMORY {

inline void memcpy_async(const memcpy_parameter& copy, SYCLEMU_QUEUE) {
  syclcompat::memcpy_async(copy.to.pitched, copy.to.pos, copy.from.pitched, copy.from.pos,
                           copy.size, q);
}
inline void memcpy(const memcpy_parameter& copy, SYCLEMU_QUEUE) {
  syclcompat::memcpy(copy.to.pitched, copy.to.pos, copy.from.pitched, copy.from.pos, copy.size, q);
}

}  // namespace SYCLEMU_COMPAT_MEMORY
}  // namespace experimental

#undef SYCLEMU_QUEUE

}  // namespace syclcompat
