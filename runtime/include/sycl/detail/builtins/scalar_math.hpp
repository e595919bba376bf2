#pragma once

// The math functions that are built from others, and so are the same on every machine.
// Unary plus promotes a half to float.

#include <cstdint>
#include <limits>
#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/shape.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math.h"

namespace sycl::detail {

template <typename T>
SYCLEMU_INLINE T Fdim(T x, T y) {
  return x <= y ? 0 : x - y;
}

template <typename T>
T Maxmag(T x, T y) {
  if (syclemu::intrinsics::Fabs(x) > syclemu::intrinsics::Fabs(y)) return x;
  return syclemu::intrinsics::Fabs(y) > syclemu::intrinsics::Fabs(x)
             ? y
             : syclemu::intrinsics::Fmax(x, y);
}

template <typename T>
T Minmag(T x, T y) {
  if (syclemu::intrinsics::Fabs(x) < syclemu::intrinsics::Fabs(y)) return x;
  return syclemu::intrinsics::Fabs(y) < syclemu::intrinsics::Fabs(x)
             ? y
             : syclemu::intrinsics::Fmin(x, y);
}

template <typename T>
T Lgamma(T x) {
  int sign = 0;
  return syclemu::intrinsics::LgammaR(x, &sign);
}

template <typename T>
SYCLEMU_INLINE T Fma(T a, T b, T c) {
  if constexpr (std::is_same_v<T, half>) {
    // The product is exact in float. Rounding the sum to odd keeps the second rounding right.
    const float product = static_cast<float>(a) * static_cast<float>(b);
    const float sum = product + c;
    const float from_c = sum - product;
    const float error = (product - (sum - from_c)) + (c - from_c);
    if (!(error < 0 || error > 0)) return sum;
    const uint32_t towards_zero =
        __builtin_bit_cast(uint32_t, sum) - ((error < 0) != (sum < 0) ? 1 : 0);
    return __builtin_bit_cast(float, towards_zero | 1);
  } else {
    return syclemu::intrinsics::Fma(a, b, c);
  }
}

template <typename T>
SYCLEMU_INLINE T Mad(T a, T b, T c) {
  return static_cast<Promoted<T>>(a) * b + c;
}

template <typename T>
T Nextafter(T x, T y) {
  if constexpr (std::is_same_v<T, half>) {
    if (!(x < y || x > y)) return x != x ? x : y;
    if (x == 0)
      return y > 0 ? std::numeric_limits<T>::denorm_min() : -std::numeric_limits<T>::denorm_min();
    const int step = (x < y) == (x > 0) ? 1 : -1;
    return __builtin_bit_cast(T, static_cast<uint16_t>(__builtin_bit_cast(uint16_t, x) + step));
  } else {
    return syclemu::intrinsics::Nextafter(x, y);
  }
}

// x - whole, with the sign of x where that is zero or x is infinite.
template <typename T>
T FractionalPart(T x, T whole) {
  return x == whole ? syclemu::intrinsics::Copysign(T{0}, x) : x - whole;
}

template <typename T>
T Modf(T x, T* whole) {
  *whole = syclemu::intrinsics::Trunc(+x);
  return FractionalPart(+x, +*whole);
}

template <typename T>
T Fract(T x, T* whole) {
  *whole = syclemu::intrinsics::Floor(+x);
  if (x == *whole && x - x == 0 && x != 0) return T{0};
  const T fraction = FractionalPart(+x, +*whole);
  return fraction == 1 ? T{1 - std::numeric_limits<T>::epsilon() / 2} : fraction;
}

template <typename T>
SYCLEMU_INLINE T Sincos(T x, T* cosine) {
  *cosine = syclemu::intrinsics::Cos(+x);
  return syclemu::intrinsics::Sin(+x);
}

template <typename T>
T Frexp(T x, int* exponent) {
  return syclemu::intrinsics::Frexp(+x, exponent);
}

template <typename T>
T LgammaR(T x, int* sign) {
  return syclemu::intrinsics::LgammaR(+x, sign);
}

template <typename Code>
using FloatOfSize =
    std::enable_if_t<kIsInteger<Code> && std::is_unsigned_v<Code> && sizeof(Code) >= 2,
                     std::conditional_t<sizeof(Code) == 2, half,
                                        std::conditional_t<sizeof(Code) == 4, float, double>>>;
template <typename Codes>
using NanResult = WithElement<IfArray<Codes>, FloatOfSize<ElementOf<Codes>>>;

template <typename Code, typename T = FloatOfSize<Code>>
T Nan(Code code) {
  constexpr Code kPayload = (Code{1} << (std::numeric_limits<T>::digits - 1)) - 1;
  const Code quiet = __builtin_bit_cast(Code, std::numeric_limits<T>::quiet_NaN());
  return __builtin_bit_cast(T, static_cast<Code>(quiet | (code & kPayload)));
}

}  // namespace sycl::detail
