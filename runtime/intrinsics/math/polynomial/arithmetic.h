// This folder has math functions that the vectorizer can run on all lanes at once. They branch only
// for rare arguments. Each keeps to OpenCL's accuracy for every argument, and is quick only with a
// hardware fma. `T` is float or double. Coefficients are fits over the range named beside them.
//
// This file has what they are built from.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace syclemu::intrinsics::polynomial {

template <typename T>
inline constexpr bool kIsFloat = std::is_same_v<T, float>;
template <typename T>
using Word = std::conditional_t<kIsFloat<T>, uint32_t, uint64_t>;

template <typename T>
inline constexpr int kFractionBits = kIsFloat<T> ? 23 : 52;
template <typename T>
inline constexpr int kBias = kIsFloat<T> ? 127 : 1023;
// From here on every value is an integer, and up to its double the low bits count in ones.
template <typename T>
inline constexpr T kIntegersOnly = Word<T>{1} << kFractionBits<T>;
template <typename T>
inline constexpr T kInfinity = __builtin_inff();
template <typename T>
inline constexpr T kNan = __builtin_nanf("");

// A constant, and what rounding took from it.
template <typename T>
inline constexpr T kLn2 = 0x1.62e42fefa39efp-1;
template <typename T>
inline constexpr T kLn2Rest = kIsFloat<T> ? -0x1.05c61p-29 : 0x1.abc9e3b39803fp-56;
template <typename T>
inline constexpr T kLog2E = 0x1.71547652b82fep0;
template <typename T>
inline constexpr T kLog2ERest = kIsFloat<T> ? 0x1.4ae0cp-26 : 0x1.777d0ffda0d24p-56;
template <typename T>
inline constexpr T kLog10Of2 = 0x1.34413509f79ffp-2;
template <typename T>
inline constexpr T kLog10Of2Rest = kIsFloat<T> ? -0x1.ec10cp-27 : -0x1.9dc1da994fd21p-59;

SYCLEMU_INLINE float Fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SYCLEMU_INLINE double Fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
SYCLEMU_INLINE float Abs(float x) { return __builtin_fabsf(x); }
SYCLEMU_INLINE double Abs(double x) { return __builtin_fabs(x); }
SYCLEMU_INLINE float Sqrt(float x) { return __builtin_sqrtf(x); }
SYCLEMU_INLINE double Sqrt(double x) { return __builtin_sqrt(x); }
SYCLEMU_INLINE float Rint(float x) { return __builtin_rintf(x); }
SYCLEMU_INLINE double Rint(double x) { return __builtin_rint(x); }
SYCLEMU_INLINE float Copysign(float x, float sign) { return __builtin_copysignf(x, sign); }
SYCLEMU_INLINE double Copysign(double x, double sign) { return __builtin_copysign(x, sign); }
SYCLEMU_INLINE uint32_t Bits(float x) { return __builtin_bit_cast(uint32_t, x); }
SYCLEMU_INLINE uint64_t Bits(double x) { return __builtin_bit_cast(uint64_t, x); }
SYCLEMU_INLINE float FromBits(uint32_t bits) { return __builtin_bit_cast(float, bits); }
SYCLEMU_INLINE double FromBits(uint64_t bits) { return __builtin_bit_cast(double, bits); }

template <typename T>
SYCLEMU_INLINE Word<T> SignBit(T x) {
  return Bits(x) & Bits(-T{0});
}

// A choice made of bits, which stays free of branches.
template <typename T>
SYCLEMU_INLINE Word<T> Mask(bool condition) {
  return -static_cast<Word<T>>(condition);
}
template <typename T>
SYCLEMU_INLINE T Blend(Word<T> mask, T set, T clear) {
  return FromBits((Bits(set) & mask) | (Bits(clear) & ~mask));
}

// A NaN passes through.
template <typename T>
SYCLEMU_INLINE T Clamp(T x, T low, T high) {
  const T raised = x < low ? low : x;
  return raised > high ? high : raised;
}

template <typename T>
SYCLEMU_INLINE T Limit(T x, T limit) {
  return Clamp(x, -limit, limit);
}

// Coefficients go from the constant term up.
template <typename T, typename... Higher>
SYCLEMU_INLINE T Horner([[maybe_unused]] T x, T constant, Higher... higher) {
  if constexpr (sizeof...(Higher) == 0) {
    return constant;
  } else {
    return Fma(Horner<T>(x, higher...), x, constant);
  }
}

// Takes the exponent with its bias added, and ignores the bits above those of an exponent.
template <typename Unsigned>
SYCLEMU_INLINE auto PowerOf2(Unsigned biased) {
  return FromBits(biased << kFractionBits<decltype(FromBits(biased))>);
}

// The largest factor comes last, so that only a result of zero is rounded twice.
template <typename T>
SYCLEMU_INLINE T Ldexp(T x, int k) {
  const int last = Clamp(k, 1 - kBias<T>, kBias<T>);
  const int middle = Clamp(k - last, 1 - kBias<T>, kBias<T>);
  const int first = Clamp(k - last - middle, 1 - kBias<T>, kBias<T>);
  return x * PowerOf2<Word<T>>(first + kBias<T>) * PowerOf2<Word<T>>(middle + kBias<T>) *
         PowerOf2<Word<T>>(last + kBias<T>);
}

// The scale keeps the squares in range.
template <typename T>
SYCLEMU_INLINE T Hypot(T x, T y) {
  constexpr T kLarge = kIsFloat<T> ? 0x1p50 : 0x1p500;
  constexpr T kStep = kIsFloat<T> ? 0x1p90 : 0x1p600;
  const T size = Abs(x) + Abs(y);
  const Word<T> large = Mask<T>(size > kLarge);
  const Word<T> small = Mask<T>(size < 1 / kLarge);
  const T scale = Blend(large, 1 / kStep, Blend(small, kStep, T{1}));
  const T length = Sqrt(Fma(x * scale, x * scale, (y * scale) * (y * scale))) *
                   FromBits(2 * Bits(T{1}) - Bits(scale));
  return Blend(Mask<T>(Abs(x) == kInfinity<T>) | Mask<T>(Abs(y) == kInfinity<T>), kInfinity<T>,
               length);
}

// The C library's functions, under names that the compiler does not take for its own. It would call
// those for every argument, and choose afterwards.
namespace libm {
float Fmod(float x, float y) noexcept __asm__("fmodf");
double Fmod(double x, double y) noexcept __asm__("fmod");
double Sin(double x) noexcept __asm__("sin");
double Cos(double x) noexcept __asm__("cos");
}  // namespace libm

// Only a vast quotient or a special value needs the slow C library.
template <typename T>
SYCLEMU_INLINE T Fmod(T x, T y) {
  const T divisor = Abs(y);
  const T quotient = Abs(x) / divisor;
  if (!(quotient < kIntegersOnly<T> && divisor < kInfinity<T>)) return libm::Fmod(x, y);
  const T nearest = Fma(Rint(quotient), -divisor, Abs(x));
  return Copysign(nearest + Blend(Mask<T>(nearest < 0), divisor, T{0}), x);
}

}  // namespace syclemu::intrinsics::polynomial
