// The host form of runtime/intrinsics/math.h.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math/library.h"

namespace syclemu::intrinsics {

// `symbol` is the function for double, and the one for float has an f after that.
#define SYCLEMU_DEFINE(Name, symbol, parameters, arguments) \
  template <typename T>                                     \
  SYCLEMU_INLINE T Name parameters {                        \
    if constexpr (sizeof(T) == sizeof(float)) {             \
      return symbol##f arguments;                           \
    } else {                                                \
      return symbol arguments;                              \
    }                                                       \
  }
#define SYCLEMU_UNARY(Name, name) SYCLEMU_DEFINE(Name, __syclemu_##name, (T x), (x))
#define SYCLEMU_BINARY(Name, name) SYCLEMU_DEFINE(Name, __syclemu_##name, (T x, T y), (x, y))
#define SYCLEMU_SCALING(Name, name) SYCLEMU_DEFINE(Name, __syclemu_##name, (T x, int n), (x, n))

SYCLEMU_UNARY_MATH(SYCLEMU_UNARY)
SYCLEMU_BINARY_MATH(SYCLEMU_BINARY)
SYCLEMU_SCALING_MATH(SYCLEMU_SCALING)

// These are instructions, or the C library's in both forms of a kernel.
SYCLEMU_DEFINE(Ceil, __builtin_ceil, (T x), (x))
SYCLEMU_DEFINE(Fabs, __builtin_fabs, (T x), (x))
SYCLEMU_DEFINE(Floor, __builtin_floor, (T x), (x))
SYCLEMU_DEFINE(Logb, __builtin_logb, (T x), (x))
SYCLEMU_DEFINE(Rint, __builtin_rint, (T x), (x))
SYCLEMU_DEFINE(Sqrt, __builtin_sqrt, (T x), (x))
SYCLEMU_DEFINE(Tgamma, __builtin_tgamma, (T x), (x))
SYCLEMU_DEFINE(Trunc, __builtin_trunc, (T x), (x))
SYCLEMU_DEFINE(Copysign, __builtin_copysign, (T x, T y), (x, y))
SYCLEMU_DEFINE(Nextafter, __builtin_nextafter, (T x, T y), (x, y))
SYCLEMU_DEFINE(Remainder, __builtin_remainder, (T x, T y), (x, y))

#undef SYCLEMU_SCALING
#undef SYCLEMU_BINARY
#undef SYCLEMU_UNARY
#undef SYCLEMU_DEFINE

SYCLEMU_INLINE float Fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SYCLEMU_INLINE double Fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
inline int Ilogb(float x) { return __builtin_ilogbf(x); }
inline int Ilogb(double x) { return __builtin_ilogb(x); }
inline float Frexp(float x, int* exponent) { return __builtin_frexpf(x, exponent); }
inline double Frexp(double x, int* exponent) { return __builtin_frexp(x, exponent); }

// Plain lgamma writes a global. These names spare us <cmath>.
float LgammaR(float x, int* sign) noexcept __asm__("lgammaf_r");
double LgammaR(double x, int* sign) noexcept __asm__("lgamma_r");

template <typename T>
SYCLEMU_INLINE T Fmax(T x, T y) {
  const T larger = x > y ? x : y;
  return y != y ? x : larger;
}

template <typename T>
SYCLEMU_INLINE T Fmin(T x, T y) {
  const T smaller = x < y ? x : y;
  return y != y ? x : smaller;
}

template <typename T>
SYCLEMU_INLINE T Round(T x) {
  constexpr T kJustUnderHalf = sizeof(T) == 4 ? 0x1.fffffep-2 : 0x1.fffffffffffffp-2;
  return Trunc(x + Copysign(kJustUnderHalf, x));
}

template <typename T>
SYCLEMU_INLINE T Rsqrt(T x) {
  return 1 / Sqrt(x);
}

template <typename T>
inline constexpr T kPi = 3.14159265358979323846;

template <typename T>
SYCLEMU_INLINE T Sinpi(T x) {
  const T turn = x - 2 * Rint(x / 2);
  const T magnitude = Fabs(turn);
  const T sine = Sin(kPi<T> * (magnitude > T{0.5} ? 1 - magnitude : magnitude));
  return Copysign(sine, sine == 0 ? x : turn);
}

template <typename T>
SYCLEMU_INLINE T Cospi(T x) {
  return Sin(kPi<T> * (T{0.5} - Fabs(x - 2 * Rint(x / 2))));
}

template <typename T>
SYCLEMU_INLINE T Tanpi(T x) {
  return Sinpi(x) / Cospi(x);
}

template <typename T>
SYCLEMU_INLINE T Acospi(T x) {
  return Acos(x) / kPi<T>;
}

template <typename T>
SYCLEMU_INLINE T Asinpi(T x) {
  return Asin(x) / kPi<T>;
}

template <typename T>
SYCLEMU_INLINE T Atanpi(T x) {
  return Atan(x) / kPi<T>;
}

template <typename T>
SYCLEMU_INLINE T Atan2pi(T y, T x) {
  return Atan2(y, x) / kPi<T>;
}

// The reciprocal's rounding error is magnified by log(x), hence the wider type.
template <typename T>
T Rootn(T x, int n) {
  const bool odd = n % 2 != 0;
  if (n == 0 || (x < 0 && !odd)) return __builtin_nanf("");
  const T root = static_cast<T>(sizeof(T) == 4 ? Pow<double>(Fabs(x), 1.0 / n)
                                               : __builtin_powl(Fabs(x), 1.0L / n));
  return odd ? Copysign(root, x) : root;
}

// OpenCL gives seven bits of the quotient, where C promises three.
template <typename T>
T Remquo(T x, T y, int* quotient) {
  const T remainder = Remainder(x, y);
  *quotient = 0;
  if (remainder != remainder) return remainder;
  const T divisor = Fabs(y);
  const T reduced = Fmod(Fabs(x), 128 * divisor);
  const int low_bits =
      static_cast<int>(Rint(reduced / divisor - Remainder(reduced, divisor) / divisor)) % 128;
  *quotient = (x < 0) == (y < 0) ? low_bits : -low_bits;
  return remainder;
}

// The upper half of the 128-bit product.
SYCLEMU_INLINE int64_t MulHi(int64_t x, int64_t y) {
  return static_cast<int64_t>((static_cast<__int128_t>(x) * y) >> 64);
}
SYCLEMU_INLINE uint64_t MulHi(uint64_t x, uint64_t y) {
  return static_cast<uint64_t>((static_cast<__uint128_t>(x) * y) >> 64);
}

// The host has nothing quicker than the accurate functions.
namespace native {
using intrinsics::Cos;
using intrinsics::Exp;
using intrinsics::Exp10;
using intrinsics::Exp2;
using intrinsics::Log;
using intrinsics::Log10;
using intrinsics::Log2;
using intrinsics::Powr;
using intrinsics::Rsqrt;
using intrinsics::Sin;
using intrinsics::Sqrt;
using intrinsics::Tan;
}  // namespace native

}  // namespace syclemu::intrinsics
