// Exponentials, and the functions that are made of them. See arithmetic.h.
#pragma once

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math/polynomial/arithmetic.h"

namespace syclemu::intrinsics::polynomial {

// Beyond this power of 2 and its inverse lie only infinity and zero.
template <typename T>
inline constexpr T kLastPower = kBias<T> + kFractionBits<T> + 2;

// A small integer. The low bits of `biased` are the integer plus twice the exponent's bias.
template <typename T>
struct Whole {
  T value;
  Word<T> biased;
};

// The sum rounds, and leaves the integer in its low bits. Unlike a cast, it is defined for NaN.
template <typename T>
SYCLEMU_INLINE Whole<T> RoundProduct(T x, T factor) {
  constexpr T kShift = kIntegersOnly<T> * 3 / 2 + 2 * kBias<T>;
  const T shifted = Fma(x, factor, kShift);
  return {shifted - kShift, Bits(shifted)};
}

// For |r| <= ln(2) / 2.
SYCLEMU_INLINE float Expm1Near0(float r) {
  return Fma(r * r,
             Horner(r, 4.999999815e-01f, 1.666654317e-01f, 4.166719964e-02f, 8.366581414e-03f,
                    1.388270671e-03f),
             r);
}
SYCLEMU_INLINE double Expm1Near0(double r) {
  return Fma(r * r,
             Horner(r, 5.0000000000000000e-01, 1.6666666666666671e-01, 4.1666666666666671e-02,
                    8.3333333333261358e-03, 1.3888888888883750e-03, 1.9841269874815834e-04,
                    2.4801587325544365e-05, 2.7557255406285027e-06, 2.7557273647403256e-07,
                    2.5105214474759006e-08, 2.0914685179115890e-09),
             r);
}

// exp(r) times a Whole's power of 2, in two steps so that it overflows and becomes subnormal where
// it should.
template <typename T>
SYCLEMU_INLINE T ScaledExp(T r, Word<T> biased) {
  const T first = PowerOf2(biased >> 1);
  return Fma(Expm1Near0(r), first, first) * PowerOf2(biased - (biased >> 1));
}

template <typename T>
SYCLEMU_INLINE T MinusLn2Times(T x, Whole<T> k) {
  return Fma(k.value, -kLn2Rest<T>, Fma(k.value, -kLn2<T>, x));
}

template <typename T>
SYCLEMU_INLINE T Exp(T x) {
  x = Limit(x, kLastPower<T> * kLn2<T>);
  const Whole<T> k = RoundProduct(x, kLog2E<T>);
  return ScaledExp(MinusLn2Times(x, k), k.biased);
}

template <typename T>
SYCLEMU_INLINE T Exp2(T x) {
  x = Limit(x, kLastPower<T>);
  const Whole<T> k = RoundProduct(x, T{1});
  return ScaledExp((x - k.value) * kLn2<T>, k.biased);
}

template <typename T>
SYCLEMU_INLINE T Exp10(T x) {
  constexpr T kLn10 = 2.30258509299404568402;
  x = Limit(x, kLastPower<T> * kLog10Of2<T>);
  const Whole<T> k = RoundProduct(x, 1 / kLog10Of2<T>);
  return ScaledExp(Fma(k.value, -kLog10Of2Rest<T>, Fma(k.value, -kLog10Of2<T>, x)) * kLn10,
                   k.biased);
}

// Finite for the last ln(2) of arguments, where exp(|x|) is not.
template <typename T>
SYCLEMU_INLINE T HalfOfExpAbs(T x) {
  const T magnitude = Abs(Limit(x, kLastPower<T> * kLn2<T>));
  const Whole<T> k = RoundProduct(magnitude, kLog2E<T>);
  return ScaledExp(MinusLn2Times(magnitude, k), k.biased - 1);
}

template <typename T>
SYCLEMU_INLINE T Cosh(T x) {
  const T half = HalfOfExpAbs(x);
  return half + T{0.25} / half;
}

// (sinh(x) - x) / x^3, for z = x^2 <= 1.
SYCLEMU_INLINE float SinhRest(float z) {
  return Horner(z, 1.0f / 6, 1.0f / 120, 1.0f / 5040, 1.0f / 362880);
}
SYCLEMU_INLINE double SinhRest(double z) {
  return Horner(z, 1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880, 1.0 / 39916800, 1.0 / 6227020800,
                1.0 / 1307674368000, 1.0 / 355687428096000);
}

template <typename T>
SYCLEMU_INLINE T Sinh(T x) {
  const T half = HalfOfExpAbs(x);
  const T z = x * x;
  const T series = Fma(x * z, SinhRest(z), x);
  return Copysign(z < 1 ? series : half - T{0.25} / half, x);
}

// Below this, exp(x) is lost beside 1.
template <typename T>
inline constexpr T kNegligible = -(kFractionBits<T> + 4) * kLn2<T>;

// (exp(x) - 1) / 2, from kNegligible to where exp(x) has just overflowed.
template <typename T>
SYCLEMU_INLINE T HalfOfExpm1(T x) {
  const Whole<T> k = RoundProduct(x, kLog2E<T>);
  const T scale = PowerOf2(k.biased - kBias<T> - 1);
  return Fma(Expm1Near0(MinusLn2Times(x, k)), scale, scale - T{0.5});
}

template <typename T>
SYCLEMU_INLINE T Expm1(T x) {
  constexpr T kOverflowed = (kBias<T> + T{1.25}) * kLn2<T>;
  return Copysign(2 * HalfOfExpm1(Clamp(x, kNegligible<T>, kOverflowed)), x);
}

template <typename T>
SYCLEMU_INLINE T Tanh(T x) {
  const T twice = 2 * Abs(x);
  const T half = HalfOfExpm1(twice > -kNegligible<T> ? -kNegligible<T> : twice);
  return Copysign(half / (half + 1), x);
}

// The polynomial fits atanh(erf(x)) / x for |x| <= 4.
SYCLEMU_INLINE float Erf(float x) {
  x = Limit(x, 4.0f);
  return Tanh(x * Horner(x * x, 1.128379276e+00f, 1.027690382e-01f, -1.917939463e-04f,
                         -6.198138788e-04f, 8.764755940e-05f, -5.670057097e-06f, 1.419390990e-07f));
}

// The polynomial fits erfc(a) * exp(a^2) / t for 0 <= a <= 10.5.
SYCLEMU_INLINE float Erfc(float x) {
  const float a = Abs(Limit(x, 10.25f));
  const float t = 2 / (2 + a);
  const float factor =
      t * Horner(Fma(t, -2.0f, 1.0f), 5.107913777e-01f, -3.435804157e-01f, 1.397345857e-01f,
                 -1.821875613e-02f, -1.074083234e-02f, 3.223668793e-03f, 1.490042124e-03f,
                 -3.837053331e-04f, -2.344250202e-04f);
  const float square = a * a;
  const Whole<float> k = RoundProduct(square, -kLog2E<float>);
  const float tail = factor * ScaledExp(MinusLn2Times(-square, k) + Fma(-a, a, square), k.biased);
  return Blend(Mask<float>(x < 0), 2 - tail, tail);
}

}  // namespace syclemu::intrinsics::polynomial
