// Float functions as straight-line code, which a compiler can vectorise along with the kernel's
// loop. Each keeps to OpenCL's accuracy for every argument. They are quick only with a hardware
// fma. The coefficients are minimax fits of the relative error, over the range named beside them.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"

namespace syclemu::intrinsics::polynomial {

inline constexpr float kInfinity = __builtin_inff();
inline constexpr float kNan = __builtin_nanf("");
inline constexpr float kHalfPi = 1.57079632679f;
inline constexpr float kLn2 = 0x1.62e43p-1f;
inline constexpr float kLn2Rest = -0x1.05c61p-29f;
inline constexpr float kLog10Of2 = 0x1.344136p-2f;
inline constexpr float kLog10Of2Rest = -0x1.ec10cp-27f;
inline constexpr float kLog2E = 1.44269504089f;

SYCLEMU_INLINE float Fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
SYCLEMU_INLINE double Fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
SYCLEMU_INLINE uint32_t Bits(float x) { return __builtin_bit_cast(uint32_t, x); }
SYCLEMU_INLINE float FromBits(uint32_t bits) { return __builtin_bit_cast(float, bits); }
SYCLEMU_INLINE float TimesSignOf(float x, float sign) {
  return FromBits(Bits(x) ^ (Bits(sign) & 0x80000000));
}

// A choice made of bits. From related conditions g++ makes branches, which it cannot vectorise.
SYCLEMU_INLINE uint32_t Mask(bool condition) { return -static_cast<uint32_t>(condition); }
SYCLEMU_INLINE float Blend(uint32_t mask, float set, float clear) {
  return FromBits((Bits(set) & mask) | (Bits(clear) & ~mask));
}

// A NaN passes through.
template <typename T>
SYCLEMU_INLINE T Clamp(T x, T low, T high) {
  const T raised = x < low ? low : x;
  return raised > high ? high : raised;
}

// Coefficients go from the constant term up.
template <typename T, typename... Higher>
SYCLEMU_INLINE T Horner([[maybe_unused]] T x, T constant, Higher... higher) {
  if constexpr (sizeof...(Higher) == 0) {
    return constant;
  } else {
    return Fma(Horner(x, higher...), x, constant);
  }
}

// A small integer in both forms.
struct Whole {
  float value;
  int32_t integer;
};

// Adding 1.5 * 2^23 rounds, and leaves the integer in the low bits. Unlike a cast, it is defined
// for NaN.
SYCLEMU_INLINE Whole RoundProduct(float x, float factor) {
  constexpr float kShift = 0x1.8p23f;
  const float shifted = Fma(x, factor, kShift);
  return {shifted - kShift, static_cast<int32_t>(Bits(shifted) - Bits(kShift))};
}

SYCLEMU_INLINE float PowerOf2(int32_t k) { return FromBits(static_cast<uint32_t>(k + 127) << 23); }

// For |r| <= ln(2) / 2.
SYCLEMU_INLINE float Expm1Near0(float r) {
  return Fma(r * r,
             Horner(r, 4.999999815e-01f, 1.666654317e-01f, 4.166719964e-02f, 8.366581414e-03f,
                    1.388270671e-03f),
             r);
}

// exp(r) * 2^k, scaled in two steps so that it overflows and becomes subnormal where it should.
SYCLEMU_INLINE float ScaledExp(float r, int32_t k) {
  const float first = PowerOf2(k >> 1);
  return Fma(Expm1Near0(r), first, first) * PowerOf2(k - (k >> 1));
}

SYCLEMU_INLINE float MinusLn2Times(float x, Whole k) {
  return Fma(k.value, -kLn2Rest, Fma(k.value, -kLn2, x));
}

SYCLEMU_INLINE float Exp(float x) {
  x = Clamp(x, -105.0f, 89.0f);
  const Whole k = RoundProduct(x, kLog2E);
  return ScaledExp(MinusLn2Times(x, k), k.integer);
}

SYCLEMU_INLINE float Exp2(float x) {
  x = Clamp(x, -152.0f, 129.0f);
  const Whole k = RoundProduct(x, 1.0f);
  return ScaledExp((x - k.value) * kLn2, k.integer);
}

SYCLEMU_INLINE float Exp10(float x) {
  x = Clamp(x, -46.0f, 39.0f);
  const Whole k = RoundProduct(x, 3.32192809489f);
  return ScaledExp(Fma(k.value, -kLog10Of2Rest, Fma(k.value, -kLog10Of2, x)) * 2.30258509299f,
                   k.integer);
}

// Finite for the last ln(2) of arguments, where exp(|x|) is not.
SYCLEMU_INLINE float HalfOfExpAbs(float x) {
  const float magnitude = Clamp(__builtin_fabsf(x), 0.0f, 90.0f);
  const Whole k = RoundProduct(magnitude, kLog2E);
  return ScaledExp(MinusLn2Times(magnitude, k), k.integer - 1);
}

SYCLEMU_INLINE float Cosh(float x) {
  const float half = HalfOfExpAbs(x);
  return half + 0.25f / half;
}

SYCLEMU_INLINE float Sinh(float x) {
  const float half = HalfOfExpAbs(x);
  const float z = x * x;
  const float series = Fma(x * z, Horner(z, 1.0f / 6, 1.0f / 120, 1.0f / 5040, 1.0f / 362880), x);
  return __builtin_copysignf(z < 1.0f ? series : half - 0.25f / half, x);
}

// (exp(x) - 1) / 2, for -18 <= x <= 90.
SYCLEMU_INLINE float HalfOfExpm1(float x) {
  const Whole k = RoundProduct(x, kLog2E);
  const float scale = PowerOf2(k.integer - 1);
  return Fma(Expm1Near0(MinusLn2Times(x, k)), scale, scale - 0.5f);
}

SYCLEMU_INLINE float Expm1(float x) {
  return __builtin_copysignf(2.0f * HalfOfExpm1(Clamp(x, -18.0f, 89.0f)), x);
}

SYCLEMU_INLINE float Tanh(float x) {
  const float magnitude = __builtin_fabsf(x);
  const float half = HalfOfExpm1(2.0f * (magnitude > 10.0f ? 10.0f : magnitude));
  return __builtin_copysignf(half / (half + 1.0f), x);
}

// The polynomial fits atanh(erf(x)) / x for |x| <= 4.
SYCLEMU_INLINE float Erf(float x) {
  x = Clamp(x, -4.0f, 4.0f);
  return Tanh(x * Horner(x * x, 1.128379276e+00f, 1.027690382e-01f, -1.917939463e-04f,
                         -6.198138788e-04f, 8.764755940e-05f, -5.670057097e-06f, 1.419390990e-07f));
}

// A positive finite value as (1 + fraction) * 2^exponent, with 1 + fraction between sqrt(1/2) and
// sqrt(2).
struct Split {
  float fraction;
  float exponent;
};

SYCLEMU_INLINE Split SplitNear1(float x) {
  constexpr uint32_t kSqrtHalf = 0x3f3504f3;
  const bool subnormal = x < 0x1p-126f;
  const uint32_t offset = Bits(subnormal ? x * 0x1p23f : x) - kSqrtHalf;
  return {FromBits((offset & 0x7fffff) + kSqrtHalf) - 1.0f,
          static_cast<float>(static_cast<int32_t>(offset) >> 23) - (subnormal ? 23.0f : 0.0f)};
}

// log(1 + f) - f, for a Split's fraction.
SYCLEMU_INLINE float Log1pRest(float f) {
  return f * f *
         Horner(f, -4.999998831e-01f, 3.333332555e-01f, -2.500158515e-01f, 2.000198127e-01f,
                -1.660904837e-01f, 1.418170747e-01f, -1.324311862e-01f, 1.290502695e-01f,
                -7.622096077e-02f);
}

// `logarithm` if x is positive and finite, and otherwise what any logarithm of x is.
template <typename T>
SYCLEMU_INLINE T WithLogEdges(T x, T logarithm) {
  const T unbounded = x < kInfinity ? logarithm : x;
  const T signed_result = x < 0.0f ? kNan : unbounded;
  return x == 0.0f ? -kInfinity : signed_result;
}

SYCLEMU_INLINE float Log(float x) {
  const Split s = SplitNear1(x);
  return WithLogEdges(x, Fma(s.exponent, kLn2, s.fraction + Log1pRest(s.fraction)));
}

SYCLEMU_INLINE float Log2(float x) {
  const Split s = SplitNear1(x);
  return WithLogEdges(x, Fma(s.fraction, kLog2E, Log1pRest(s.fraction) * kLog2E) + s.exponent);
}

SYCLEMU_INLINE float Log10(float x) {
  constexpr float kLog10E = 0.434294481903f;
  const Split s = SplitNear1(x);
  const float rest = Fma(s.exponent, kLog10Of2Rest, Log1pRest(s.fraction) * kLog10E);
  return WithLogEdges(x, Fma(s.exponent, kLog10Of2, Fma(s.fraction, kLog10E, rest)));
}

SYCLEMU_INLINE float Log1p(float x) {
  const float sum = 1.0f + x;
  const Split s = SplitNear1(sum);
  const float rest = Log1pRest(s.fraction) + (x - (sum - 1.0f)) / sum;
  return __builtin_copysignf(WithLogEdges(sum, Fma(s.exponent, kLn2, s.fraction + rest)), x);
}

// The product y * log2|x| needs more than a float's precision.
SYCLEMU_INLINE float Pow(float x, float y) {
  if (__builtin_constant_p(y) && y == 2.0f) return x * x;
  const float magnitude = __builtin_fabsf(x);
  const Split s = SplitNear1(magnitude);
  const double f = s.fraction;
  const double log2 = Fma(f,
                          Horner(f, 1.4426950409154e+00, -7.2134752546738e-01, 4.8089833273740e-01,
                                 -3.6067276463833e-01, 2.8853965661703e-01, -2.4050514129098e-01,
                                 2.0612543899222e-01, -1.7905163868800e-01, 1.5864037484420e-01,
                                 -1.5664305339156e-01, 1.5645372816227e-01, -8.8739313147160e-02),
                          static_cast<double>(WithLogEdges(magnitude, s.exponent)));
  const double product = log2 * y;
  const float rounded = static_cast<float>(product);
  const float bounded = Clamp(rounded, -152.0f, 129.0f);
  const Whole k = RoundProduct(bounded, 1.0f);
  const float rest = static_cast<float>(product - k.value);
  float result = ScaledExp(bounded == rounded ? rest * kLn2 : 0.0f * bounded, k.integer);

  const bool whole = __builtin_rintf(y) == y;
  const bool even = __builtin_rintf(0.5f * y) == 0.5f * y;
  const uint32_t minus = Bits(x) & Mask(whole) & ~Mask(even) & 0x80000000;
  const uint32_t undefined = Mask(x < 0.0f) & Mask(magnitude < kInfinity) & ~Mask(whole);
  result = Blend(Mask(magnitude == 1.0f) & Mask(y == y), 1.0f, result);
  result = Blend(undefined, kNan, FromBits(Bits(result) ^ minus));
  return Blend(Mask(x == 1.0f) | Mask(y == 0.0f), 1.0f, result);
}

SYCLEMU_INLINE double Wrap(double turns) { return turns - __builtin_rint(turns); }

// |x| / 2pi, less the nearest integer. The pieces of 1 / 2pi have 28 bits, so their products with a
// float are exact, and whole turns drop out without loss however large x is.
SYCLEMU_INLINE double Turns(float x) {
  const double angle = __builtin_fabsf(x);
  double turns = Wrap(angle * 0x28be60dp-28);
  turns = Wrap(Fma(angle, 0xb939105p-56, turns));
  turns = Wrap(Fma(angle, 0x4a7f09dp-84, turns));
  turns = Wrap(Fma(angle, 0x5f47d4dp-112, turns));
  turns = Wrap(Fma(angle, 0x377036dp-140, turns));
  return Fma(angle, 0x1.14acc9e21c821p-141, turns);
}

// For |turns| <= 1/4.
SYCLEMU_INLINE float SinOfTurns(double turns) {
  const float r = static_cast<float>(turns * 6.283185307179586);
  const float z = r * r;
  return Fma(r * z,
             Horner(z, -1.666665955e-01f, 8.333066207e-03f, -1.980960011e-04f, 2.605774533e-06f),
             r);
}

SYCLEMU_INLINE float Sin(float x) {
  const double turns = Turns(x);
  const double mirrored = __builtin_copysign(0.5, turns) - turns;
  const float sine = SinOfTurns(__builtin_fabs(turns) > 0.25 ? mirrored : turns);
  return TimesSignOf(Clamp(sine, -1.0f, 1.0f), x);
}

SYCLEMU_INLINE float Cos(float x) {
  return Clamp(SinOfTurns(0.25 - __builtin_fabs(Turns(x))), -1.0f, 1.0f);
}

SYCLEMU_INLINE float Tan(float x) { return Sin(x) / Cos(x); }

// The angle of a point in the first quadrant, from r, its smaller coordinate over its larger.
SYCLEMU_INLINE float QuadrantAngle(float r, bool steep) {
  const float z = r * r;
  const float angle =
      Fma(r * z,
          Horner(z, -3.333315264e-01f, 1.999377040e-01f, -1.421103441e-01f, 1.066591867e-01f,
                 -7.552024206e-02f, 4.320954506e-02f, -1.636646352e-02f, 2.920316770e-03f),
          r);
  return steep ? kHalfPi - angle : angle;
}

SYCLEMU_INLINE float Atan(float x) {
  const float magnitude = __builtin_fabsf(x);
  const bool steep = magnitude > 1.0f;
  return __builtin_copysignf(QuadrantAngle(steep ? 1.0f / magnitude : magnitude, steep), x);
}

SYCLEMU_INLINE float Atan2(float y, float x) {
  const float rise = __builtin_fabsf(y);
  const float run = __builtin_fabsf(x);
  const bool steep = rise > run;
  const float ratio = (steep ? run : rise) / (steep ? rise : run);
  const float diagonal = run == 0.0f ? 0.0f : 1.0f;  // For 0 / 0 and infinity / infinity.
  const float angle = QuadrantAngle(rise == run ? diagonal : ratio, steep);
  return __builtin_copysignf(Bits(x) >= 0x80000000 ? 2.0f * kHalfPi - angle : angle, y);
}

SYCLEMU_INLINE float Hypot(float x, float y) {
  const double wide_x = x;
  const double wide_y = y;
  const auto length = static_cast<float>(__builtin_sqrt(Fma(wide_x, wide_x, wide_y * wide_y)));
  const float unless_x_is_infinite = __builtin_fabsf(y) == kInfinity ? kInfinity : length;
  return __builtin_fabsf(x) == kInfinity ? kInfinity : unless_x_is_infinite;
}

// asin(|x|) for |x| <= 1/2, which is the polynomial's range, and acos(|x|) / 2 beyond.
SYCLEMU_INLINE float FoldedAsin(float magnitude) {
  const float z = magnitude > 0.5f ? Fma(magnitude, -0.5f, 0.5f) : magnitude * magnitude;
  const float root = __builtin_sqrtf(z);
  const float r = magnitude > 0.5f ? root : magnitude;
  return Fma(r * z,
             Horner(z, 1.666675394e-01f, 7.495241301e-02f, 4.547715871e-02f, 2.414729177e-02f,
                    4.221912187e-02f),
             r);
}

SYCLEMU_INLINE float Asin(float x) {
  const float magnitude = __builtin_fabsf(x);
  const float angle = FoldedAsin(magnitude);
  return __builtin_copysignf(magnitude > 0.5f ? kHalfPi - 2.0f * angle : angle, x);
}

SYCLEMU_INLINE float Acos(float x) {
  const float magnitude = __builtin_fabsf(x);
  const float angle = __builtin_copysignf(FoldedAsin(magnitude), x);
  return magnitude > 0.5f ? 2.0f * angle + (x < 0.0f ? 2.0f * kHalfPi : 0.0f) : kHalfPi - angle;
}

}  // namespace syclemu::intrinsics::polynomial
