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

inline char* AddressIn(const pitched_data& box, sycl::id<3> at) {
  return static_cast<char*>(box.get_data_ptr()) + (at[2] * box.get_y() + at[1]) * box.get_pitch() +
         at[0];
}

// Submits `command(handler, z)` for each slice, each after the last, and gives the last event.
template <class Command>
sycl::event ForEachSlice(sycl::queue& q, size_t depth, const Command& command) {
  sycl::event last;
  for (size_t z = 0; z < depth; ++z) {
    last = q.submit([&](sycl::handler& h) {
      h.depends_on(last);
      command(h, z);
    });
  }
  return last;
}

// `pitch` counts bytes, and `width` counts elements.
template <class T>
sycl::event FillRows(sycl::queue& q, void* to, size_t pitch, T value, size_t width, size_t height) {
  if (pitch % sizeof(T) != 0) {
    throw sycl::exception(sycl::make_error_code(sycl::errc::invalid),
                          "A pitch of " + std::to_string(pitch) + " bytes is not a multiple of " +
                              std::to_string(sizeof(T)) + ", the size of the value");
  }
  return q.ext_oneapi_fill2d(to, pitch / sizeof(T), value, width, height);
}

// Saturates, so that an allocation whose size would wrap fails.
inline size_t Product(size_t a, size_t b) {
  size_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

}  // namespace detail

#define SYCLEMU_QUEUE sycl::queue q = get_default_queue()

#define SYCLEMU_ALLOCATOR(name, sycl_name)                                             \
  inline void* name(size_t bytes, SYCLEMU_QUEUE) { return sycl::sycl_name(bytes, q); } \
  template <class T>                                                                   \
  T* name(size_t count, SYCLEMU_QUEUE) {                                               \
    return sycl::sycl_name<T>(count, q);                                               \
  }
SYCLEMU_ALLOCATOR(malloc, malloc_device)
SYCLEMU_ALLOCATOR(malloc_host, malloc_host)
SYCLEMU_ALLOCATOR(malloc_shared, malloc_shared)
#undef SYCLEMU_ALLOCATOR

inline void* malloc(size_t& pitch, size_t x, size_t y, SYCLEMU_QUEUE) {
  constexpr size_t kRowAlignment = 32;
  pitch = detail::Product(x / kRowAlignment + (x % kRowAlignment != 0 ? 1 : 0), kRowAlignment);
  return sycl::malloc_device(detail::Product(pitch, y), q);
}

inline pitched_data malloc(sycl::range<3> size, SYCLEMU_QUEUE) {
  size_t pitch = 0;
  void* data = syclcompat::malloc(pitch, size[0], detail::Product(size[1], size[2]), q);
  return {data, pitch, size[0], size[1]};
}

inline void free(void* address, SYCLEMU_QUEUE) { sycl::free(address, q); }

inline void wait_and_free(void* address, SYCLEMU_QUEUE) {
  get_current_device().queues_wait_and_throw();
  q.wait();
  sycl::free(address, q);
}

inline sycl::event enqueue_free(const std::vector<void*>& addresses,
                                const std::vector<sycl::event>& after, SYCLEMU_QUEUE) {
  return q.submit([&](sycl::handler& h) {
    h.depends_on(after);
    h.host_task([addresses, context = q.get_context()] {
      for (void* address : addresses) sycl::free(address, context);
    });
  });
}

inline sycl::event memcpy_async(void* to, const void* from, size_t bytes, SYCLEMU_QUEUE) {
  return q.memcpy(to, from, bytes);
}
inline void memcpy(void* to, const void* from, size_t bytes, SYCLEMU_QUEUE) {
  q.memcpy(to, from, bytes).wait();
}

template <class T>
sycl::event memcpy_async(type_identity_t<T>* to, const type_identity_t<T>* from, size_t count,
                         SYCLEMU_QUEUE) {
  return q.memcpy(to, from, count * sizeof(T));
}
template <class T>
void memcpy(type_identity_t<T>* to, const type_identity_t<T>* from, size_t count, SYCLEMU_QUEUE) {
  syclcompat::memcpy_async<T>(to, from, count, q).wait();
}

inline sycl::event memcpy_async(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                size_t x, size_t y, SYCLEMU_QUEUE) {
  return q.ext_oneapi_memcpy2d(to, to_pitch, from, from_pitch, x, y);
}
inline void memcpy(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t x,
                   size_t y, SYCLEMU_QUEUE) {
  memcpy_async(to, to_pitch, from, from_pitch, x, y, q).wait();
}

inline sycl::event memcpy_async(pitched_data to, sycl::id<3> to_position, pitched_data from,
                                sycl::id<3> from_position, sycl::range<3> size, SYCLEMU_QUEUE) {
  return detail::ForEachSlice(q, size[2], [&](sycl::handler& h, size_t z) {
    const sycl::id<3> slice(0, 0, z);
    h.ext_oneapi_memcpy2d(detail::AddressIn(to, to_position + slice), to.get_pitch(),
                          detail::AddressIn(from, from_position + slice), from.get_pitch(), size[0],
                          size[1]);
  });
}
inline void memcpy(pitched_data to, sycl::id<3> to_position, pitched_data from,
                   sycl::id<3> from_position, sycl::range<3> size, SYCLEMU_QUEUE) {
  memcpy_async(to, to_position, from, from_position, size, q).wait();
}

template <class T>
sycl::event fill_async(void* to, const T& pattern, size_t count, SYCLEMU_QUEUE) {
  return q.fill(to, pattern, count);
}
template <class T>
void fill(void* to, const T& pattern, size_t count, SYCLEMU_QUEUE) {
  q.fill(to, pattern, count).wait();
}

// `count` and `x` count Elements.
#define SYCLEMU_MEMSET(name, Value, Element)                                                 \
  inline sycl::event name##_async(void* to, Value value, size_t count, SYCLEMU_QUEUE) {      \
    return q.fill(to, static_cast<Element>(value), count);                                   \
  }                                                                                          \
  inline void name(void* to, Value value, size_t count, SYCLEMU_QUEUE) {                     \
    name##_async(to, value, count, q).wait();                                                \
  }                                                                                          \
  inline sycl::event name##_async(void* to, size_t pitch, Value value, size_t x, size_t y,   \
                                  SYCLEMU_QUEUE) {                                           \
    return detail::FillRows(q, to, pitch, static_cast<Element>(value), x, y);                \
  }                                                                                          \
  inline void name(void* to, size_t pitch, Value value, size_t x, size_t y, SYCLEMU_QUEUE) { \
    name##_async(to, pitch, value, x, y, q).wait();                                          \
  }
SYCLEMU_MEMSET(memset, int, uint8_t)
SYCLEMU_MEMSET(memset_d16, unsigned short, uint16_t)
SYCLEMU_MEMSET(memset_d32, unsigned, uint32_t)
#undef SYCLEMU_MEMSET

inline sycl::event memset_async(pitched_data to, int value, sycl::range<3> size, SYCLEMU_QUEUE) {
  return detail::ForEachSlice(q, size[2], [&](sycl::handler& h, size_t z) {
    h.ext_oneapi_memset2d(detail::AddressIn(to, {0, 0, z}), to.get_pitch(), value, size[0],
                          size[1]);
  });
}
inline void memset(pitched_data to, int value, sycl::range<3> size, SYCLEMU_QUEUE) {
  memset_async(to, value, size, q).wait();
}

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

inline void memcpy_async(const memcpy_parameter& copy, SYCLEMU_QUEUE) {
  syclcompat::memcpy_async(copy.to.pitched, copy.to.pos, copy.from.pitched, copy.from.pos,
                           copy.size, q);
}
inline void memcpy(const memcpy_parameter& copy, SYCLEMU_QUEUE) {
  syclcompat::memcpy(copy.to.pitched, copy.to.pos, copy.from.pitched, copy.from.pos, copy.size, q);
}

}  // namespace experimental

#undef SYCLEMU_QUEUE

}  // namespace syclcompat
