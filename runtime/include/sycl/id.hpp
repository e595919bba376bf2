#pragma once

#include <sycl/detail/coordinates.hpp>
#include <sycl/range.hpp>

namespace sycl {

template <int Dimensions = 1, bool WithOffset = true>
class item;

template <int Dimensions = 1>
class id : public detail::Coordinates<id<Dimensions>, Dimensions> {
  using Base = detail::Coordinates<id, Dimensions>;
  template <class T>
  using IfComparable = std::enable_if_t<Dimensions == 1 && std::is_integral_v<T>, int>;

 public:
  constexpr id() noexcept = default;
  template <int D = Dimensions, std::enable_if_t<D == 1, int> = 0>
  SYCLEMU_INLINE constexpr id(size_t dim0) noexcept : Base(dim0) {}
  template <int D = Dimensions, std::enable_if_t<D == 2, int> = 0>
  SYCLEMU_INLINE constexpr id(size_t dim0, size_t dim1) noexcept : Base(dim0, dim1) {}
  template <int D = Dimensions, std::enable_if_t<D == 3, int> = 0>
  SYCLEMU_INLINE constexpr id(size_t dim0, size_t dim1, size_t dim2) noexcept
      : Base(dim0, dim1, dim2) {}
  constexpr id(const range<Dimensions>& range) noexcept {
    this->values_[0] = range[0];
    if constexpr (Dimensions > 1) this->values_[1] = range[1];
    if constexpr (Dimensions > 2) this->values_[2] = range[2];
  }
  template <bool WithOffset>
  SYCLEMU_INLINE constexpr id(const item<Dimensions, WithOffset>& item) noexcept
      : id(item.get_id()) {}

  SYCLEMU_INLINE constexpr
  operator std::conditional_t<Dimensions == 1, size_t, detail::NoConversion>() const noexcept {
    static_assert(Dimensions == 1, "only a one-dimensional id converts to a number");
    return this->values_[0];
  }

  // DPC++ has this conversion, and programs use it.
  constexpr explicit operator range<Dimensions>() const noexcept {
    range<Dimensions> result;
    for (int d = 0; d < Dimensions; ++d) result[d] = this->values_[d];
    return result;
  }

  template <class T, IfComparable<T> = 0>
  friend constexpr bool operator==(const id& a, const T& b) noexcept {
    return a[0] == static_cast<size_t>(b);
  }
  template <class T, IfComparable<T> = 0>
  friend constexpr bool operator==(const T& a, const id& b) noexcept {
    return static_cast<size_t>(a) == b[0];
  }
  template <class T, IfComparable<T> = 0>
  friend constexpr bool operator!=(const id& a, const T& b) noexcept {
    return a[0] != static_cast<size_t>(b);
  }
  template <class T, IfComparable<T> = 0>
  friend constexpr bool operator!=(const T& a, const id& b) noexcept {
    return static_cast<size_t>(a) != b[0];
  }
};

id(size_t) -> id<1>;
id(size_t, size_t) -> id<2>;
id(size_t, size_t, size_t) -> id<3>;

}  // namespace sycl
