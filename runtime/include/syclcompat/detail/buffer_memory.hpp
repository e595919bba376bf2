// usm_memory.hpp's functions for SYCLCOMPAT_USM_LEVEL_NONE. Real pointers are passed on to those.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <sycl/sycl.hpp>
#include <syclcompat/detail/usm_memory.hpp>
#include <syclcompat/virtual_pointers.hpp>

namespace syclcompat::detail::buffer_memory {

template <class T>
T* Allocate(size_t count, const sycl::queue& q, sycl::usm::alloc /*kind*/) {
  const size_t limit = q.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  return static_cast<T*>(VirtualHeap::Instance().Allocate(Product(count, sizeof(T)), limit));
}

inline void Free(void* address, const sycl::context& context) {
  if (is_device_ptr(address)) {
    VirtualHeap::Instance().Free(address);
  } else {
    usm_memory::Free(address, context);
  }
}

template <class T>
T* OnHost(T* address) {
  return get_host_ptr<T>(address);
}

// Rows of `width` bytes at a virtual or a real address. All is checked before any row is touched.
class Rows {
 public:
  Rows(const void* start, size_t pitch, size_t width, size_t height)
      : start_(static_cast<uint8_t*>(const_cast<void*>(start))), pitch_(pitch) {
    if (width > pitch) {
      throw sycl::exception(sycl::make_error_code(sycl::errc::invalid),
                            "A row of " + std::to_string(width) + " bytes exceeds its pitch of " +
                                std::to_string(pitch));
    }
    if (!is_device_ptr(start)) return;
    const size_t whole = Product(pitch, height);
    VirtualHeap::Instance().Find(start, whole == SIZE_MAX ? whole : whole - (pitch - width));
  }

  uint8_t* Address(size_t row) const { return start_ + row * pitch_; }

  template <sycl::access_mode Mode>
  auto Access(sycl::handler& h, size_t row, size_t bytes) const {
    auto [buffer, offset] = get_buffer_and_offset(Address(row));
    return buffer.template get_access<Mode>(h, bytes, offset);
  }

 private:
  uint8_t* start_;
  size_t pitch_;
};

// Submits `command(handler, row, bytes)` for each row in turn, or once for rows without gaps.
template <class Command>
sycl::event ForEachRow(sycl::queue& q, sycl::event last, bool gaps, size_t width, size_t height,
                       const Command& command) {
  for (size_t row = 0; row < (gaps ? height : 1); ++row) {
    last = q.submit([&](sycl::handler& h) {
      h.depends_on(last);
      command(h, row, gaps ? width : width * height);
    });
  }
  return last;
}

inline sycl::event Copy(sycl::queue& q, const sycl::event& after, void* to, size_t to_pitch,
                        const void* from, size_t from_pitch, size_t width, size_t height) {
  if (width == 0 || height == 0) return after;
  if (!is_device_ptr(to) && !is_device_ptr(from)) {
    return usm_memory::Copy(q, after, to, to_pitch, from, from_pitch, width, height);
  }
  const Rows target(to, to_pitch, width, height);
  const Rows source(from, from_pitch, width, height);
  const bool gaps = to_pitch != width || from_pitch != width;
  return ForEachRow(q, after, gaps, width, height, [&](sycl::handler& h, size_t row, size_t bytes) {
    const auto read = [&] { return source.Access<sycl::access_mode::read>(h, row, bytes); };
    const auto write = [&] { return target.Access<sycl::access_mode::write>(h, row, bytes); };
    if (!is_device_ptr(from)) {
      h.copy(source.Address(row), write());
    } else if (!is_device_ptr(to)) {
      h.copy(read(), target.Address(row));
    } else {
      h.copy(read(), write());
    }
  });
}

template <class T>
sycl::event Fill(sycl::queue& q, const sycl::event& after, void* to, size_t pitch, const T& value,
                 size_t width, size_t height) {
  if (width == 0 || height == 0) return after;
  if (!is_device_ptr(to)) return usm_memory::Fill(q, after, to, pitch, value, width, height);
  const size_t row_bytes = Product(width, sizeof(T));
  const Rows target(to, pitch, row_bytes, height);
  std::array<uint8_t, sizeof(T)> pattern;
  std::memcpy(pattern.data(), &value, sizeof(T));
  const auto fill_row = [&](sycl::handler& h, size_t row, size_t bytes) {
    const auto out = target.Access<sycl::access_mode::write>(h, row, bytes);
    if constexpr (sizeof(T) == 1) {
      h.fill(out, pattern[0]);
    } else {
      // handler::fill would need an allocation and an offset that are multiples of sizeof(T).
      h.parallel_for(sycl::range<1>(bytes / sizeof(T)), [out, pattern](sycl::id<1> at) {
        for (size_t i = 0; i < sizeof(T); ++i) out[at[0] * sizeof(T) + i] = pattern[i];
      });
    }
  };
  return ForEachRow(q, after, pitch != row_bytes, row_bytes, height, fill_row);
}

}  // namespace syclcompat::detail::buffer_memory
