// What range and id share: one size_t for each dimension, and element-wise operators.
#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl::detail {

// Scalar operands are templates, so that `id<1> + 1` is a better match than the built-in operator.
template <class T>
using IfIndexScalar = std::enable_if_t<
    std::is_integral_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, size_t>), int>;

// What a multi-dimensional index converts to, where a one-dimensional one converts to size_t.
struct NoConversion {};

template <class Derived, int Dimensions>
class Coordinates {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "SYCL has one to three dimensions");

 public:
  static constexpr int dimensions = Dimensions;

  SYCLEMU_INLINE constexpr size_t get(int dimension) const noexcept { return values_[dimension]; }
  SYCLEMU_INLINE constexpr size_t& operator[](int dimension) noexcept { return values_[dimension]; }
  SYCLEMU_INLINE constexpr size_t operator[](int dimension) const noexcept {
    return values_[dimension];
  }

  friend constexpr bool operator==(const Derived& a, const Derived& b) noexcept {
    for (int d = 0; d < Dimensions; ++d) {
      if (a.values_[d] != b.values_[d]) return false;
    }
    return true;
  }
  friend constexpr bool operator!=(const Derived& a, const Derived& b) noexcept {
    return !(a == b);
  }

// Not a loop, which compilers would leave as one at -O2.
#define SYCLEMU_BINARY(op)                                                            \
  friend constexpr Derived operator op(const Derived& a, const Derived& b) noexcept { \
    Derived result;                                                                   \
    result.values_[0] = a.values_[0] op b.values_[0];                                 \
    if constexpr (Dimensions > 1) result.values_[1] = a.values_[1] op b.values_[1];   \
    if constexpr (Dimensions > 2) result.values_[2] = a.values_[2] op b.values_[2];   \
    return result;                                                                    \
  }                                                                                   \
  template <class T, IfIndexScalar<T> = 0>                                            \
  friend constexpr Derived operator op(const Derived& a, const T& b) noexcept {       \
    return a op Splat(static_cast<size_t>(b));                                        \
  }                                                                                   \
  template <class T, IfIndexScalar<T> = 0>                                            \
  friend constexpr Derived operator op(const T& a, const Derived& b) noexcept {       \
    return Splat(static_cast<size_t>(a)) op b;                                        \
  }
#define SYCLEMU_ARITHMETIC(op)                                                         \
  SYCLEMU_BINARY(op)                                                                   \
  friend constexpr Derived& operator op## = (Derived & a, const Derived& b) noexcept { \
    return a = a op b;                                                                 \
  }                                                                                    \
  friend constexpr Derived& operator op## = (Derived & a, const size_t& b) noexcept {  \
    return a = a op b;                                                                 \
  }
  SYCLEMU_ARITHMETIC(+)
  SYCLEMU_ARITHMETIC(-)
  SYCLEMU_ARITHMETIC(*)
  SYCLEMU_ARITHMETIC(/)
  SYCLEMU_ARITHMETIC(%)
  SYCLEMU_ARITHMETIC(<<)
  SYCLEMU_ARITHMETIC(>>)
  SYCLEMU_ARITHMETIC(&)
  SYCLEMU_ARITHMETIC(|)
  SYCLEMU_ARITHMETIC(^)
  SYCLEMU_BINARY(&&)
  SYCLEMU_BINARY(||)
  SYCLEMU_BINARY(<)
  SYCLEMU_BINARY(>)
  SYCLEMU_BINARY(<=)
  SYCLEMU_BINARY(>=)
#undef SYCLEMU_ARITHMETIC
#undef SYCLEMU_BINARY

  friend constexpr Derived operator+(const Derived& a) noexcept { return a; }
  friend constexpr Derived operator-(const Derived& a) noexcept { return 0 - a; }
  friend constexpr Derived& operator++(Derived& a) noexcept { return a = a + 1; }
  friend constexpr Derived& operator--(Derived& a) noexcept { return a = a - 1; }
  friend constexpr Derived operator++(Derived& a, int) noexcept { return ++a - 1; }
  friend constexpr Derived operator--(Derived& a, int) noexcept { return --a + 1; }

 protected:
  SYCLEMU_INLINE constexpr Coordinates() noexcept : values_{} {}
  SYCLEMU_INLINE constexpr explicit Coordinates(size_t a) noexcept : values_{a} {}
  SYCLEMU_INLINE constexpr Coordinates(size_t a, size_t b) noexcept : values_{a, b} {}
  SYCLEMU_INLINE constexpr Coordinates(size_t a, size_t b, size_t c) noexcept : values_{a, b, c} {}

  size_t values_[Dimensions];

 private:
  static constexpr Derived Splat(size_t value) noexcept {
    Derived result;
    result.values_[0] = value;
    result.values_[Dimensions / 2] = value;
    result.values_[Dimensions - 1] = value;
    return result;
  }
};

// Builds a range or an id from its values along axes, the fastest-moving first.
template <class Index>
SYCLEMU_INLINE constexpr Index FromAxes(size_t x, [[maybe_unused]] size_t y,
                                        [[maybe_unused]] size_t z) {
  if constexpr (Index::dimensions == 1) {
    return Index(x);
  } else if constexpr (Index::dimensions == 2) {
    return Index(y, x);
  } else {
    return Index(z, y, x);
  }
}

// The row-major position of `index` in `extent`.
template <class Index, class Range>
SYCLEMU_INLINE constexpr size_t Linearize(const Index& index,
                                          [[maybe_unused]] const Range& extent) {
  if constexpr (Index::dimensions == 1) {
    return index[0];
  } else if constexpr (Index::dimensions == 2) {
    return index[0] * extent[1] + index[1];
  } else {
    return (index[0] * extent[1] + index[1]) * extent[2] + index[2];
  }
}

template <class Index, class Range>
constexpr Index Delinearize(size_t position, const Range& extent) {
  Index index;
  for (int d = Index::dimensions - 1; d > 0; --d) {
    index[d] = position % extent[d];
    position /= extent[d];
  }
  index[0] = position;
  return index;
}

}  // namespace sycl::detail
