// The host form of runtime/intrinsics/math.h.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"

// The C library is quicker than the polynomials unless they are optimised and have an fma to use.
// Under -ffast-math the compiler would break their range reductions.
#if defined(__OPTIMIZE__) && !defined(__FAST_MATH__) && \
    ((defined(__AVX2__) && defined(__FMA__)) || defined(__aarch64__))
#include "runtime/intrinsics/math/polynomial.h"
#include "runtime/intrinsics/math/polynomial_double.h"
#define SYCLEMU_VECTORISABLE(Name, name) polynomial::Name
#else
#define SYCLEMU_VECTORISABLE(Name, name) __builtin_##name
#endif

namespace syclemu::intrinsics {

#define SYCLEMU_FROM(Name, for_float, for_double)             \
  SYCLEMU_INLINE float Name(float x) { return for_float(x); } \
  SYCLEMU_INLINE double Name(double x) { return for_double(x); }
#define SYCLEMU_FROM_2(Name, for_float, for_double)                       \
  SYCLEMU_INLINE float Name(float x, float y) { return for_float(x, y); } \
  SYCLEMU_INLINE double Name(double x, double y) { return for_double(x, y); }
#define SYCLEMU_LIBM(Name, name) SYCLEMU_FROM(Name, __builtin_##name##f, __builtin_##name)
#define SYCLEMU_LIBM_2(Name, name) SYCLEMU_FROM_2(Name, __builtin_##name##f, __builtin_##name)
#define SYCLEMU_POLYNOMIAL(Name, name) \
  SYCLEMU_FROM(Name, SYCLEMU_VECTORISABLE(Name, name##f), __builtin_##name)
#define SYCLEMU_POLYNOMIAL_2(Name, name) \
  SYCLEMU_FROM_2(Name, SYCLEMU_VECTORISABLE(Name, name##f), __builtin_##name)

SYCLEMU_FROM(Exp, SYCLEMU_VECTORISABLE(Exp, expf), SYCLEMU_VECTORISABLE(Exp, exp))
SYCLEMU_FROM(Log, SYCLEMU_VECTORISABLE(Log, logf), SYCLEMU_VECTORISABLE(Log, log))
SYCLEMU_POLYNOMIAL(Acos, acos)
SYCLEMU_POLYNOMIAL(Asin, asin)
SYCLEMU_POLYNOMIAL(Atan, atan)
SYCLEMU_POLYNOMIAL(Cos, cos)
SYCLEMU_POLYNOMIAL(Cosh, cosh)
SYCLEMU_POLYNOMIAL(Erf, erf)
SYCLEMU_POLYNOMIAL(Exp10, exp10)
SYCLEMU_POLYNOMIAL(Exp2, exp2)
SYCLEMU_POLYNOMIAL(Expm1, expm1)
SYCLEMU_POLYNOMIAL(Log10, log10)
SYCLEMU_POLYNOMIAL(Log1p, log1p)
SYCLEMU_POLYNOMIAL(Log2, log2)
SYCLEMU_POLYNOMIAL(Sin, sin)
SYCLEMU_POLYNOMIAL(Sinh, sinh)
SYCLEMU_POLYNOMIAL(Tan, tan)
SYCLEMU_POLYNOMIAL(Tanh, tanh)
SYCLEMU_POLYNOMIAL_2(Atan2, atan2)
SYCLEMU_POLYNOMIAL_2(Hypot, hypot)
SYCLEMU_POLYNOMIAL_2(Pow, pow)
SYCLEMU_LIBM(Acosh, acosh)
SYCLEMU_LIBM(Asinh, asinh)
SYCLEMU_LIBM(Atanh, atanh)
SYCLEMU_LIBM(Ceil, ceil)
SYCLEMU_LIBM(Erfc, erfc)
SYCLEMU_LIBM(Fabs, fabs)
SYCLEMU_LIBM(Floor, floor)
SYCLEMU_LIBM(Logb, logb)
SYCLEMU_LIBM(Rint, rint)
SYCLEMU_LIBM(Sqrt, sqrt)
SYCLEMU_LIBM(Tgamma, tgamma)
SYCLEMU_LIBM(Trunc, trunc)
SYCLEMU_LIBM_2(Copysign, copysign)
SYCLEMU_LIBM_2(Fmod, fmod)
SYCLEMU_LIBM_2(Nextafter, nextafter)
SYCLEMU_LIBM_2(Remainder, remainder)
// glibc's cbrt for double is up to 4 ulp off, and OpenCL allows 2.
SYCLEMU_FROM(Cbrt, __builtin_cbrtf, __builtin_cbrtl)

#undef SYCLEMU_POLYNOMIAL_2
#undef SYCLEMU_POLYNOMIAL
#undef SYCLEMU_LIBM_2
#undef SYCLEMU_LIBM
#undef SYCLEMU_FROM_2
#undef SYCLEMU_FROM
#undef SYCLEMU_VECTORISABLE

SYCLEMU_INLINE float Fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SYCLEMU_INLINE double Fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
inline int Ilogb(float x) { return __builtin_ilogbf(x); }
inline int Ilogb(double x) { return __builtin_ilogb(x); }
inline float Ldexp(float x, int k) { return __builtin_ldexpf(x, k); }
inline double Ldexp(double x, int k) { return __builtin_ldexp(x, k); }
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
T Sinpi(T x) {
  const T turn = x - 2 * Rint(x / 2);
  const T magnitude = Fabs(turn);
  const T sine = Sin(kPi<T> * (magnitude > T{0.5} ? 1 - magnitude : magnitude));
  return Copysign(sine, sine == 0 ? x : turn);
}

template <typename T>
T Cospi(T x) {
  return Sin(kPi<T> * (T{0.5} - Fabs(x - 2 * Rint(x / 2))));
}

template <typename T>
T Tanpi(T x) {
  return Sinpi(x) / Cospi(x);
}

template <typename T>
T Acospi(T x) {
  return Acos(x) / kPi<T>;
}

template <typename T>
T Asinpi(T x) {
  return Asin(x) / kPi<T>;
}

template <typename T>
T Atanpi(T x) {
  return Atan(x) / kPi<T>;
}

template <typename T>
T Atan2pi(T y, T x) {
  return Atan2(y, x) / kPi<T>;
}

// A double holds every int.
template <typename T>
T Pown(T x, int n) {
  return static_cast<T>(__builtin_pow(x, n));
}

template <typename T>
SYCLEMU_INLINE T Powr(T x, T y) {
  // The result is NaN where y * log(x) is. The factor here is zero, infinite or NaN where log(x)
  // is.
  const T root = Sqrt(x);
  const T exponent = y * (x == 1 ? 0 : root + 1 / root);
  const T power = Pow(Fabs(x), y);
  return exponent != exponent ? exponent : power;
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
