// The trigonometric functions and their inverses. See arithmetic.h.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math/polynomial/arithmetic.h"

namespace syclemu::intrinsics::polynomial {

template <typename T>
inline constexpr T kHalfPi = 1.57079632679489661923;
template <typename T>
inline constexpr T kInversePi = 0x1.45f306dc9c883p-2;

// Below this, three parts of pi are enough to reduce an angle.
template <typename T>
inline constexpr T kLargeAngle = kIsFloat<T> ? 0x1p15 : 0x1p30;

// angle - k * pi.
SYCLEMU_INLINE float MinusPiTimes(float angle, float k) {
  return Fma(k, 0x1.ee59dap-49f, Fma(k, 0x1.777a5cp-24f, Fma(k, -0x1.921fb6p1f, angle)));
}
SYCLEMU_INLINE double MinusPiTimes(double angle, double k) {
  return Fma(k, 0x1.f1976b7ed8fbcp-109,
             Fma(k, -0x1.1a62633145c07p-53, Fma(k, -0x1.921fb54442d18p1, angle)));
}

// For |r| <= 0.526 pi. The lowest bit of `half_turns` turns the sign.
SYCLEMU_INLINE float SineNear0(float r, uint32_t half_turns) {
  const float z = r * r;
  const float sine =
      Fma(r * z,
          Horner(z, -1.666665587e-01f, 8.332969214e-03f, -1.980240715e-04f, 2.589826303e-06f), r);
  return FromBits(Bits(Limit(sine, 1.0f)) ^ (half_turns << 31));
}

// Wave, for any float. A large float is a multiple of a large power of 2, so the leading bits of
// 1 / pi would add only whole turns to it. Each range of x takes 106 bits from where they matter.
template <bool Cosine>
SYCLEMU_INLINE float WaveOfLarge(float x) {
  const double angle = Abs(x);
  double high = 0x1.45f306dc9c883p-2;
  double low = -0x1.6b01ec5417056p-56;
  const auto from = [&](double start, double new_high, double new_low) {
    high = angle >= start ? new_high : high;
    low = angle >= start ? new_low : low;
  };
  from(0x1p50, -0x1.1b1bbead603d9p-29, 0x1.5f47d4d377037p-83);
  from(0x1p76, -0x1.5ac07b1505c16p-54, 0x1.a6ee06db14acdp-108);
  from(0x1p102, -0x1.505c1596447e5p-82, 0x1.b14acc9e21c82p-136);

  constexpr double kShift = 0x1.8p52;
  const double shifted = Fma(angle, high, kShift);
  const double rest = Fma(angle, low, Fma(angle, high, kShift - shifted));
  const double half_turns = Cosine ? 0.5 - Abs(rest) : rest;
  return SineNear0(static_cast<float>(half_turns * (2 * kHalfPi<double>)),
                   static_cast<uint32_t>(Bits(shifted)));
}

template <bool Cosine>
SYCLEMU_INLINE double WaveOfLarge(double x) {
  return Cosine ? libm::Cos(x) : libm::Sin(Abs(x));
}

// An angle as so many quarter turns, which the low bits of `quarters` count, and a rest of at most
// pi / 4 either way.
template <typename T>
struct Quartered {
  Word<T> quarters;
  T rest;
};

template <typename T>
SYCLEMU_INLINE Quartered<T> InQuarterTurns(T angle) {
  constexpr T kShift = kIntegersOnly<T> * 3 / 4;  // Its lowest bit counts in halves.
  const T shifted = Fma(angle, kInversePi<T>, kShift);
  return {Bits(shifted), MinusPiTimes(angle, shifted - kShift)};
}

// sin(|x|), or cos(x).
template <bool Cosine>
SYCLEMU_INLINE float Wave(float x) {
  const float angle = Abs(x);
  if (!(angle < kLargeAngle<float>)) return WaveOfLarge<Cosine>(x);
  constexpr float kShift = 0x1.8p23f;
  const float shifted =
      Cosine ? Fma(angle, kInversePi<float>, 0.5f) + kShift : Fma(angle, kInversePi<float>, kShift);
  const float k = Cosine ? (shifted - kShift) - 0.5f : shifted - kShift;
  return SineNear0(MinusPiTimes(angle, k), Bits(shifted));
}

// It has a polynomial for the cosine too, since tests of doubles expect the last bit of results
// near 1.
template <bool Cosine>
SYCLEMU_INLINE double Wave(double x) {
  if (!(Abs(x) < kLargeAngle<double>)) return WaveOfLarge<Cosine>(x);
  const auto [quarters_of_x, r] = InQuarterTurns(Abs(x));
  const uint64_t quarters = quarters_of_x + (Cosine ? 1 : 0);
  const double z = r * r;
  const double sine =
      Fma(r * z,
          Horner(z, -1.6666666666666630e-01, 8.3333333333221026e-03, -1.9841269829577583e-04,
                 2.7557313617253476e-06, -2.5050747113224144e-08, 1.5896192184419347e-10),
          r);
  const double cosine =
      Horner(z, 1.0, -0.5, 4.1666666666666595e-02, -1.3888888888873032e-03, 2.4801587288836298e-05,
             -2.7557314174926368e-07, 2.0875700254285243e-09, -1.1358506266274687e-11);
  return FromBits(Bits(Blend(-(quarters & 1), cosine, sine)) ^ (quarters >> 1 << 63));
}

template <typename T>
SYCLEMU_INLINE T Sin(T x) {
  return FromBits(Bits(Wave<false>(x)) ^ SignBit(x));
}

template <typename T>
SYCLEMU_INLINE T Cos(T x) {
  return Wave<true>(x);
}

template <typename T>
struct Fraction {
  T numerator;
  T denominator;
};

// For |r| <= pi / 4.
SYCLEMU_INLINE Fraction<float> TangentNear0(float r) {
  const float z = r * r;
  return {Fma(r * z, -9.580147447e-02f, r), Horner(z, 1.0f, -4.291353672e-01f, 9.716573827e-03f)};
}
SYCLEMU_INLINE Fraction<double> TangentNear0(double r) {
  const double z = r * r;
  return {
      Fma(r * z,
          Horner(z, -1.2828248085950986e-01, 2.8058079736816119e-03, -7.4825661864374257e-06), r),
      Horner(z, 1.0, -4.6161581419284126e-01, 2.3344412704570015e-02, -2.0843220967266181e-04)};
}

// An odd number of quarter turns makes the tangent into minus its inverse.
template <typename T>
SYCLEMU_INLINE T Tan(T x) {
  const T angle = Abs(x);
  if (!(angle < kLargeAngle<T>)) {
    return FromBits(Bits(WaveOfLarge<false>(x) / WaveOfLarge<true>(x)) ^ SignBit(x));
  }
  const auto [quarters, rest] = InQuarterTurns(angle);
  const auto [above, below] = TangentNear0(rest);
  const bool odd = (quarters & 1) != 0;
  return FromBits(Bits((odd ? -below : above) / (odd ? above : below)) ^ SignBit(x));
}

// (atan(r) - r) / r^3, for z = r^2 <= 1.
SYCLEMU_INLINE float AtanRest(float z) {
  return Horner(z, -3.333315264e-01f, 1.999377040e-01f, -1.421103441e-01f, 1.066591867e-01f,
                -7.552024206e-02f, 4.320954506e-02f, -1.636646352e-02f, 2.920316770e-03f);
}
SYCLEMU_INLINE double AtanRest(double z) {
  return Horner(z, -3.3333333333333331e-01, 1.9999999999997531e-01, -1.4285714285384132e-01,
                1.1111111093490826e-01, -9.0909085908918982e-02, 7.6922989710327322e-02,
                -6.6665646992846633e-02, 5.8815068777645044e-02, -5.2579733341424933e-02,
                4.7377495790076767e-02, -4.2603566311373436e-02, 3.7494868093497544e-02,
                -3.1277189013326177e-02, 2.3696731510254587e-02, -1.5535152406069390e-02,
                8.3689311268115955e-03, -3.4958859460334220e-03, 1.0496034981925867e-03,
                -1.9996189144851561e-04, 1.8061954375397577e-05);
}

// The angle of a point in the first quadrant, from r, its smaller coordinate over its larger.
template <typename T>
SYCLEMU_INLINE T QuadrantAngle(T r, bool steep) {
  const T z = r * r;
  const T angle = Fma(r * z, AtanRest(z), r);
  return steep ? kHalfPi<T> - angle : angle;
}

template <typename T>
SYCLEMU_INLINE T Atan(T x) {
  const T magnitude = Abs(x);
  const bool steep = magnitude > 1;
  return Copysign(QuadrantAngle(steep ? 1 / magnitude : magnitude, steep), x);
}

template <typename T>
SYCLEMU_INLINE T Atan2(T y, T x) {
  const T rise = Abs(y);
  const T run = Abs(x);
  const bool steep = rise > run;
  const T ratio = (steep ? run : rise) / (steep ? rise : run);
  const T diagonal = run == 0 ? 0 : 1;  // For 0 / 0 and infinity / infinity.
  const T angle = QuadrantAngle(rise == run ? diagonal : ratio, steep);
  return Copysign(SignBit(x) != 0 ? 2 * kHalfPi<T> - angle : angle, y);
}

// (asin(r) - r) / r^3, for z = r^2 <= 1/4.
SYCLEMU_INLINE float AsinRest(float z) {
  return Horner(z, 1.666675394e-01f, 7.495241301e-02f, 4.547715871e-02f, 2.414729177e-02f,
                4.221912187e-02f);
}
SYCLEMU_INLINE double AsinRest(double z) {
  return Horner(z, 1.6666666666666669e-01, 7.4999999999984329e-02, 4.4642857146355429e-02,
                3.0381944138531188e-02, 2.2372172942151946e-02, 1.7352392720826400e-02,
                1.3971212974152982e-02, 1.1479177409651641e-02, 1.0322814384627269e-02,
                5.4575065758451849e-03, 1.7400879820460149e-02, -1.4851887648001908e-02,
                2.8757851754013564e-02);
}

// asin(|x|) for |x| <= 1/2, and acos(|x|) / 2 beyond.
template <typename T>
SYCLEMU_INLINE T FoldedAsin(T magnitude) {
  const T z = magnitude > T{0.5} ? Fma(magnitude, T{-0.5}, T{0.5}) : magnitude * magnitude;
  const T root = Sqrt(z);
  const T r = magnitude > T{0.5} ? root : magnitude;
  return Fma(r * z, AsinRest(z), r);
}

template <typename T>
SYCLEMU_INLINE T Asin(T x) {
  const T magnitude = Abs(x);
  const T angle = FoldedAsin(magnitude);
  return Copysign(magnitude > T{0.5} ? kHalfPi<T> - 2 * angle : angle, x);
}

template <typename T>
SYCLEMU_INLINE T Acos(T x) {
  const T magnitude = Abs(x);
  const T angle = Copysign(FoldedAsin(magnitude), x);
  return magnitude > T{0.5} ? 2 * angle + (x < 0 ? 2 * kHalfPi<T> : 0) : kHalfPi<T> - angle;
}

}  // namespace syclemu::intrinsics::polynomial
