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
             Horner(r, 5.0000000000000056e-01, 1.6666666666666594e-01, 4.1666666666575376e-02,
                    8.3333333333864314e-03, 1.3888888931972681e-03, 1.9841269726366241e-04,
                    2.4801504807072884e-05, 2.7557400481597743e-06, 2.7626219083195186e-07,
                    2.5056160649185080e-08),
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

// erfc(a) * exp(a^2) / t, with t = 2 / (2 + a) and u = 1 - 2t, up to where erfc(a) is zero.
SYCLEMU_INLINE float ErfcFactor(float u) {
  return Horner(u, 5.107913777e-01f, -3.435804157e-01f, 1.397345857e-01f, -1.821875613e-02f,
                -1.074083234e-02f, 3.223668793e-03f, 1.490042124e-03f, -3.837053331e-04f,
                -2.344250202e-04f);
}
SYCLEMU_INLINE double ErfcFactor(double u) {
  return Horner(u, 5.1079135262101150e-01, -3.4358034220690697e-01, 1.3973604627803091e-01,
                -1.8221115753248310e-02, -1.0755330944888477e-02, 3.2395925275140081e-03,
                1.5453060313305688e-03, -4.1864793326592083e-04, -3.3153675199456520e-04,
                1.7184874805398436e-05, 7.2235202890581128e-05, 1.7078902675270907e-05,
                -1.0846507016687302e-05, -8.0756201247407574e-06, -5.7033146242740124e-07,
                1.8557576894384404e-06, 1.0223579711956238e-06, -4.8105562262377826e-08,
                -3.2377892045022327e-07, -1.1814287172618346e-07, 4.0910449242248870e-08,
                3.4031144885805432e-08, 8.0610600718260053e-10, -2.4383417088942143e-09);
}

template <typename T>
SYCLEMU_INLINE T Erfc(T x) {
  const T a = Abs(Limit<T>(x, kIsFloat<T> ? 10.25 : 27.3));
  const T t = 2 / (2 + a);
  const T square = a * a;
  const Whole<T> k = RoundProduct(square, -kLog2E<T>);
  const T tail = t * ErfcFactor(Fma(t, T{-2}, T{1})) *
                 ScaledExp(MinusLn2Times(-square, k) + Fma(-a, a, square), k.biased);
  return Blend(Mask<T>(x < 0), 2 - tail, tail);
}

// The polynomial fits -log(erfc(x)) / x for 0 <= x <= 6, as closely as the result needs.
SYCLEMU_INLINE double Erf(double x) {
  const double a = Abs(x) > 6 ? 6 : Abs(x);
  const double exponent =
      -a * Horner(a, 1.1283791670955123e+00, 6.3661977236768352e-01, 1.0277260329600284e-01,
                  -1.9128446873252471e-02, -2.0919626957446508e-04, 1.6962177999711456e-03,
                  -5.9018035641485850e-04, 2.6063299111758105e-05, 6.4036899215873117e-05,
                  -2.8880502739664919e-05, 2.2042907519600045e-06, 4.1760176354989939e-06,
                  -2.9234640697519400e-06, 1.1669486458485396e-06, -3.3050620386863663e-07,
                  6.9685896785414939e-08, -1.0951570689368360e-08, 1.2499946070845124e-09,
                  -9.7948783371480645e-11, 4.7062787731639382e-12, -1.0427575929702077e-13);
  return Copysign(2 * HalfOfExpm1(exponent), x);
}

}  // namespace syclemu::intrinsics::polynomial
