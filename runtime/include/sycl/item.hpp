#pragma once

#include <sycl/detail/internal.hpp>
#include <sycl/id.hpp>
#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions, bool WithOffset>
class item {
 public:
  static constexpr int dimensions = Dimensions;

  item() = delete;

  SYCLEMU_INLINE id<Dimensions> get_id() const noexcept { return id_; }
  SYCLEMU_INLINE size_t get_id(int dimension) const noexcept { return id_[dimension]; }
  SYCLEMU_INLINE size_t operator[](int dimension) const noexcept { return id_[dimension]; }
  SYCLEMU_INLINE range<Dimensions> get_range() const noexcept { return range_; }
  SYCLEMU_INLINE size_t get_range(int dimension) const noexcept { return range_[dimension]; }

  template <bool W = WithOffset, std::enable_if_t<W, int> = 0>
  id<Dimensions> get_offset() const noexcept {
    return offset_;
  }
  template <bool W = WithOffset, std::enable_if_t<W, int> = 0>
  size_t get_offset(int dimension) const noexcept {
    return offset_[dimension];
  }

  SYCLEMU_INLINE size_t get_linear_id() const noexcept {
    return detail::Linearize(id_, range_) - detail::Linearize(offset_, range_);
  }

  template <bool W = WithOffset, std::enable_if_t<!W, int> = 0>
  operator item<Dimensions, !W>() const noexcept {  // `true` would draw a warning from clang.
    return detail::Internal::Make<item<Dimensions, true>>(id_, range_, offset_);
  }

  SYCLEMU_INLINE
  operator std::conditional_t<Dimensions == 1, size_t, detail::NoConversion>() const noexcept {
    return id_;
  }

  friend bool operator==(const item& a, const item& b) noexcept {
    return a.id_ == b.id_ && a.range_ == b.range_ && a.offset_ == b.offset_;
  }
  friend bool operator!=(const item& a, const item& b) noexcept { return !(a == b); }

 private:
  friend struct detail::Internal;

  // `index` includes the offset.
  SYCLEMU_INLINE item(const id<Dimensions>& index, const range<Dimensions>& extent,
                      const id<Dimensions>& offset = {})
      : id_(index), range_(extent), offset_(offset) {}

  id<Dimensions> id_;
  range<Dimensions> range_;
  id<Dimensions> offset_;
};

}  // namespace sycl
