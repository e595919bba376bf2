// The host form of runtime/intrinsics/math.h.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"

// A function takes one of three forms:
//   LIBM        the C library's;
//   POLYNOMIAL  inline code, which is vectorised wherever it stands;
//   VECTOR      a call that g++ vectorises unless it is conditional. Without that, the form named.
// The C library is quickest unless the others are optimised and have an fma to use. Under
// -ffast-math the compiler would break their range reductions.
#define SYCLEMU_LIBM(Name, name) __builtin_##name
#if defined(__OPTIMIZE__) && !defined(__FAST_MATH__) && \
    ((defined(__AVX2__) && defined(__FMA__)) || defined(__aarch64__))
#include "runtime/intrinsics/math/polynomial/exponential.h"
#include "runtime/intrinsics/math/polynomial/logarithm.h"
#include "runtime/intrinsics/math/polynomial/trigonometric.h"
#include "runtime/intrinsics/math/vector_library.h"
#define SYCLEMU_HAS_POLYNOMIALS
#define SYCLEMU_POLYNOMIAL(Name, name) polynomial::Name
#else
#define SYCLEMU_POLYNOMIAL SYCLEMU_LIBM
#endif
#ifdef SYCLEMU_HAS_VECTOR_LIBRARY
#define SYCLEMU_VECTOR(Name, name) vector_library::Name
#define SYCLEMU_VECTOR_OR(form) SYCLEMU_VECTOR
#else
#define SYCLEMU_VECTOR_OR(form) SYCLEMU_##form
#endif

namespace syclemu::intrinsics {

#define SYCLEMU_UNARY(Name, name, for_float, for_double) \
  template <typename T>                                  \
  SYCLEMU_INLINE T Name(T x) {                           \
    if constexpr (sizeof(T) == sizeof(float)) {          \
      return SYCLEMU_##for_float(Name, name##f)(x);      \
    } else {                                             \
      return SYCLEMU_##for_double(Name, name)(x);        \
    }                                                    \
  }
#define SYCLEMU_BINARY(Name, name, for_float, for_double) \
  template <typename T>                                   \
  SYCLEMU_INLINE T Name(T x, T y) {                       \
    if constexpr (sizeof(T) == sizeof(float)) {           \
      return SYCLEMU_##for_float(Name, name##f)(x, y);    \
    } else {                                              \
      return SYCLEMU_##for_double(Name, name)(x, y);      \
    }                                                     \
  }

SYCLEMU_UNARY(Acos, acos, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Acosh, acosh, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Asin, asin, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Asinh, asinh, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Atan, atan, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_BINARY(Atan2, atan2, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Atanh, atanh, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Cos, cos, POLYNOMIAL, VECTOR_OR(POLYNOMIAL))
SYCLEMU_UNARY(Cosh, cosh, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Erf, erf, POLYNOMIAL, VECTOR_OR(LIBM))
SYCLEMU_UNARY(Erfc, erfc, POLYNOMIAL, VECTOR_OR(LIBM))
SYCLEMU_UNARY(Exp, exp, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Exp10, exp10, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Exp2, exp2, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Expm1, expm1, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_BINARY(Hypot, hypot, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Log, log, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Log10, log10, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Log1p, log1p, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Log2, log2, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_BINARY(Pow, pow, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Sin, sin, POLYNOMIAL, VECTOR_OR(POLYNOMIAL))
SYCLEMU_UNARY(Sinh, sinh, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Tan, tan, POLYNOMIAL, VECTOR_OR(POLYNOMIAL))
SYCLEMU_UNARY(Tanh, tanh, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_BINARY(Fmod, fmod, POLYNOMIAL, POLYNOMIAL)
SYCLEMU_UNARY(Ceil, ceil, LIBM, LIBM)
SYCLEMU_UNARY(Fabs, fabs, LIBM, LIBM)
SYCLEMU_UNARY(Floor, floor, LIBM, LIBM)
SYCLEMU_UNARY(Logb, logb, LIBM, LIBM)
SYCLEMU_UNARY(Rint, rint, LIBM, LIBM)
SYCLEMU_UNARY(Sqrt, sqrt, LIBM, LIBM)
SYCLEMU_UNARY(Tgamma, tgamma, LIBM, LIBM)
SYCLEMU_UNARY(Trunc, trunc, LIBM, LIBM)
SYCLEMU_BINARY(Copysign, copysign, LIBM, LIBM)
SYCLEMU_BINARY(Nextafter, nextafter, LIBM, LIBM)
SYCLEMU_BINARY(Remainder, remainder, LIBM, LIBM)

#ifdef SYCLEMU_HAS_POLYNOMIALS
using polynomial::Cbrt;
using polynomial::Ldexp;
using polynomial::Pown;
using polynomial::Powr;
#else
inline float Cbrt(float x) { return __builtin_cbrtf(x); }
// glibc's is up to 4 ulp off, and OpenCL allows 2.
inline double Cbrt(double x) {
  const double root = __builtin_cbrt(x);
  return x + x == x ? x : root + (x / (root * root) - root) / 3;
}

inline float Ldexp(float x, int k) { return __builtin_ldexpf(x, k); }
inline double Ldexp(double x, int k) { return __builtin_ldexp(x, k); }

// A double holds every int.
template <typename T>
SYCLEMU_INLINE T Pown(T x, int n) {
  return static_cast<T>(__builtin_pow(x, n));
}

// The result is NaN where y * log(x) is.
template <typename T>
SYCLEMU_INLINE T Powr(T x, T y) {
  const T like_log = x == 1 ? 0 : x == 0 ? __builtin_inff() : x;
  return x < 0 || __builtin_isnan(y * like_log) ? __builtin_nanf("") : Pow(Fabs(x), y);
}
#endif

#undef SYCLEMU_BINARY
#undef SYCLEMU_UNARY
#undef SYCLEMU_VECTOR_OR
#undef SYCLEMU_VECTOR
#undef SYCLEMU_POLYNOMIAL
#undef SYCLEMU_HAS_POLYNOMIALS
#undef SYCLEMU_LIBM

SYCLEMU_INLINE float Fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SYCLEMU_INLINE double Fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
inline int Ilogb(float x) { return __builtin_ilogbf(x); }
inline int Ilogb(double x) { return __builtin_ilogb(x); }
inline float Frexp(float x, int* exponent) { return __builtin_frexpf(x, exponent); }
inline double Frexp(double x, int* exponent) { return __builtin_frexp(x, exponent); }

// Plain lgamma writes a global. These names spare us <cmath>.
float LgammaR(float x, int* sign) noexcept __asm__("lgammaf_r");
double LgammaR(double x, int* sign) noexcept __asm__("lgamma_r");

// g++ vectorises none of the next three as library calls.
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
  const T root = static_cast<T>(sizeof(T) == 4 ? __builtin_pow(Fabs(x), 1.0 / n)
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
