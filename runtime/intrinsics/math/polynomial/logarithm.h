// Logarithms, and the functions that are made of them. See arithmetic.h.
#pragma once

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math/polynomial/arithmetic.h"
#include "runtime/intrinsics/math/polynomial/exponential.h"

namespace syclemu::intrinsics::polynomial {

// A positive finite value as (1 + fraction) * 2^exponent, with 1 + fraction between sqrt(1/2) and
// sqrt(2).
template <typename T>
struct Split {
  T fraction;
  T exponent;
};

template <typename T>
inline constexpr T kSmallestNormal = kIsFloat<T> ? 0x1p-126 : 0x1p-1022;

template <typename T>
SYCLEMU_INLINE bool IsPositiveNormal(T x) {
  return Bits(x) - Bits(kSmallestNormal<T>) < Bits(kInfinity<T>) - Bits(kSmallestNormal<T>);
}

// Splits x / scale, where x is normal and scale is a power of 2. The exponent becomes a number
// through kIntegersOnly, since AVX2 has no 64-bit conversions.
template <typename T>
SYCLEMU_INLINE Split<T> SplitNormal(T x, T scale = 1) {
  constexpr T kSqrtHalf = 0.70710678118654752440;
  constexpr Word<T> kFraction = (Word<T>{1} << kFractionBits<T>)-1;
  const Word<T> offset = Bits(x) - Bits(scale) + (3 * Bits(T{1}) - Bits(kSqrtHalf));
  return {FromBits((offset & kFraction) + Bits(kSqrtHalf)) - 1,
          FromBits((offset >> kFractionBits<T>) | Bits(kIntegersOnly<T>)) -
              (kIntegersOnly<T> + 2 * kBias<T>)};
}

template <typename T>
SYCLEMU_INLINE Split<T> SplitNear1(T x) {
  const T scale = x < kSmallestNormal<T> ? kIntegersOnly<T> : 1;
  return SplitNormal(x * scale, scale);
}

// (log(1 + f) - f) / f, for a Split's fraction.
SYCLEMU_INLINE float Log1pRest(float f) {
  return f * Horner(f, -4.999998831e-01f, 3.333332555e-01f, -2.500158515e-01f, 2.000198127e-01f,
                    -1.660904837e-01f, 1.418170747e-01f, -1.324311862e-01f, 1.290502695e-01f,
                    -7.622096077e-02f);
}
// With s = f / (2 + f), log(1 + f) is 2 atanh(s), and 2s is f - sf.
SYCLEMU_INLINE double Log1pRest(double f) {
  const double inverse = 1 / (2 + f);
  const double z = (f * inverse) * (f * inverse);
  return inverse * Horner(z, -f, 6.6666666666666696e-01, 3.9999999999899449e-01,
                          2.8571428626001460e-01, 2.2222211130556360e-01, 1.8182889434029795e-01,
                          1.5331711338590884e-01, 1.4616576513255827e-01);
}

// `logarithm` if x is positive and finite, and otherwise what any logarithm of x is.
template <typename T>
SYCLEMU_INLINE T WithLogEdges(T x, T logarithm) {
  // Any bit but the sign makes minus infinity into a NaN.
  const T not_positive =
      FromBits(Bits(-kInfinity<T>) | Bits(x) | (Bits(x) >> (sizeof(T) * 8 - 1 - kFractionBits<T>)));
  const T positive = Bits(x) != Bits(kInfinity<T>) ? logarithm : x;
  return x > 0 ? positive : not_positive;
}

template <typename T>
SYCLEMU_INLINE T LogOfSplit(Split<T> s) {
  return Fma(s.exponent, kLn2<T>, Fma(s.fraction, Log1pRest(s.fraction), s.fraction));
}

template <typename T>
SYCLEMU_INLINE T Log(T x) {
  const T usual = LogOfSplit(SplitNormal(x));
  return IsPositiveNormal(x) ? usual : WithLogEdges(x, LogOfSplit(SplitNear1(x)));
}

template <typename T>
SYCLEMU_INLINE T Log2OfSplit(Split<T> s) {
  return Fma(Fma(s.fraction, Log1pRest(s.fraction), s.fraction), kLog2E<T>, s.exponent);
}

template <typename T>
SYCLEMU_INLINE T Log2(T x) {
  return WithLogEdges(x, Log2OfSplit(SplitNear1(x)));
}

template <typename T>
SYCLEMU_INLINE T Log10(T x) {
  constexpr T kLog10E = 0.43429448190325182765;
  const Split<T> s = SplitNear1(x);
  const T rest = Fma(s.exponent, kLog10Of2Rest<T>, Log1pRest(s.fraction) * (s.fraction * kLog10E));
  return WithLogEdges(x, Fma(s.exponent, kLog10Of2<T>, Fma(s.fraction, kLog10E, rest)));
}

template <typename T>
SYCLEMU_INLINE T Log1p(T x) {
  const T sum = 1 + x;
  const Split<T> s = SplitNear1(sum);
  const T rest = Fma(s.fraction, Log1pRest(s.fraction), (x - (sum - 1)) / sum);
  return Copysign(WithLogEdges(sum, Fma(s.exponent, kLn2<T>, s.fraction + rest)), x);
}

// log1p(argument), unless `x` is so large that the argument, about 2x, may have overflowed.
template <typename T>
SYCLEMU_INLINE T Log1pOfAboutTwice(T x, T argument) {
  const Word<T> large = Mask<T>(x > T{0x1p60});
  return Log1p(Blend(large, x, argument)) + Blend(large, kLn2<T>, T{0});
}

template <typename T>
SYCLEMU_INLINE T Asinh(T x) {
  const T a = Abs(x);
  return Copysign(Log1pOfAboutTwice(a, Fma(a, a / (1 + Sqrt(Fma(a, a, T{1}))), a)), x);
}

template <typename T>
SYCLEMU_INLINE T Acosh(T x) {
  const T t = x - 1;
  return Log1pOfAboutTwice(x, Blend(Mask<T>(t < 0), kNan<T>, t + Sqrt(Fma(t, t, 2 * t))));
}

template <typename T>
SYCLEMU_INLINE T Atanh(T x) {
  const T a = Abs(x);
  return Copysign(Log1p(2 * a / (1 - a)) / 2, x);
}

// An estimate within 2e-5, and Newton's steps.
template <typename T>
SYCLEMU_INLINE T Cbrt(T x) {
  const T a = Abs(x);
  const Split<T> s = SplitNear1(a);
  const Whole<T> k = RoundProduct(s.exponent, T{1} / 3);
  // The second polynomial is 2^(n / 3) for n = -1, 0 and 1.
  T root = Horner<T>(s.fraction, 1.000006896e+00f, 3.332432174e-01f, -1.117301808e-01f,
                     6.534506875e-02f, -3.599581480e-02f) *
           Horner<T>(Fma(k.value, T{-3}, s.exponent), 1, 0.233110262f, 0.026810788f) *
           PowerOf2(k.biased - kBias<T>);
  root = Fma(a / (root * root) - root, T{1} / 3, root);
  if constexpr (!kIsFloat<T>) root = Fma(a / (root * root) - root, T{1} / 3, root);
  return Blend(Mask<T>(x + x == x) | Mask<T>(x != x), x, Copysign(root, x));
}

// A number of more than T's precision.
template <typename T>
struct Sum {
  T high;
  T low;
};

// The product is the smaller term, unless `sum` is zero.
template <typename T>
SYCLEMU_INLINE Sum<T> PlusProduct(Sum<T> sum, T a, T b) {
  const T high = Fma(a, b, sum.high);
  return {high, sum.low + Fma(a, b, sum.high - high)};
}

// The series of 2 atanh(u) / ln(2), whose leading terms keep their rounding errors.
template <typename T>
SYCLEMU_INLINE Sum<T> PreciseLog2(Split<T> s) {
  constexpr T kFirst = 2 * kLog2E<T>;
  const T inverse = 1 / (2 + s.fraction);
  const T u = s.fraction * inverse;
  const T u_rest = Fma(-u, s.fraction, Fma(T{-2}, u, s.fraction)) * inverse;
  const T z = u * u;
  const Sum<T> sum = PlusProduct<T>({s.exponent, u_rest * Fma(z, kFirst, kFirst)}, kFirst, u);
  if constexpr (kIsFloat<T>) {
    const T rest = Horner(z, 2 * kLog2ERest<T>, 9.617966923e-01f, 5.770797746e-01f,
                          4.119012192e-01f, 3.365890400e-01f);
    return {sum.high, Fma(u, rest, sum.low)};
  } else {
    constexpr T kThird = 0x1.ec709dc3a03fdp-1;
    const T cube = z * u;
    const T cube_rest = Fma(Fma(u, u, -z), u, Fma(z, u, -cube));
    const T rest = Horner(z, 2 * kLog2ERest<T>, 0x1.d27f05548af0cp-55, 5.7707801635558531e-01,
                          4.1219858311114388e-01, 3.2059889796715502e-01, 2.6230819146807838e-01,
                          2.2195278859301520e-01, 1.9238056559957614e-01, 1.6888530269280286e-01,
                          1.6912959578703185e-01);
    return PlusProduct<T>({sum.high, Fma(u, rest, Fma(cube_rest, kThird, sum.low))}, kThird, cube);
  }
}

// x to the power y.high + y.low.
template <typename T>
SYCLEMU_INLINE T Raise(T x, Sum<T> y) {
  const Sum<T> log2 = PreciseLog2(SplitNear1(x));
  const T power = y.high * WithLogEdges(x, log2.high + log2.low);
  const T bounded = Limit(power, kLastPower<T>);
  const Whole<T> k = RoundProduct(bounded, T{1});
  const T rest = Fma(y.low, log2.high, Fma(y.high, log2.low, Fma(y.high, log2.high, -k.value)));
  return ScaledExp((Abs(power) <= kLastPower<T> ? rest : bounded - k.value) * kLn2<T>, k.biased);
}

template <typename T>
SYCLEMU_INLINE T Powr(T x, T y) {
  return Raise<T>(x, {y, 0});
}

// x^y, or else NaN unless both x and the result are normal and positive.
template <typename T>
SYCLEMU_INLINE T RaiseUsual(T x, T y) {
  const Sum<T> log2 = PreciseLog2(SplitNormal(x));
  const Whole<T> k = RoundProduct(y, log2.high + log2.low);
  const T rest = Fma(y, log2.low, Fma(y, log2.high, -k.value));
  const T scale = PowerOf2(k.biased - kBias<T>);
  const bool is_usual = IsPositiveNormal(x) && Abs(k.value) < kBias<T> - 2;
  return Blend(Mask<T>(is_usual), Fma(Expm1Near0(rest * kLn2<T>), scale, scale), kNan<T>);
}

// For 0 <= n < 16. It is exact wherever the result can be, which programs rely on when they cut a
// power to an integer.
template <typename T>
SYCLEMU_INLINE T SmallPower(T x, int n) {
  const T second = x * x;
  const T fourth = second * second;
  T power = (n & 1) != 0 ? x : 1;
  power = (n & 2) != 0 ? power * second : power;
  power = (n & 4) != 0 ? power * fourth : power;
  return (n & 8) != 0 ? power * (fourth * fourth) : power;
}

template <typename T>
SYCLEMU_INLINE T Pown(T x, int n) {
  const T power = SmallPower(x, static_cast<int>(n < 0 ? 0U - n : n));
  const T usual = n < 0 ? 1 / power : power;
  if (n >= -12 && n <= 12 && IsPositiveNormal(Abs(power))) return usual;
  // A float does not hold every int.
  const auto y = static_cast<T>(n);
  const T magnitude = Raise<T>(Abs(x), {y, static_cast<T>(n & ~127) - y + static_cast<T>(n & 127)});
  return Blend(Mask<T>(n == 0), T{1},
               FromBits(Bits(magnitude) | (SignBit(x) & -static_cast<Word<T>>(n & 1))));
}

template <typename T>
SYCLEMU_INLINE T Pow(T x, T y) {
  if (Rint(Clamp<T>(y, 1, 12)) == y) return SmallPower(x, static_cast<int>(y));
  const T usual = RaiseUsual(x, y);
  if (usual == usual) return usual;  // NOLINT(misc-redundant-expression)
  y = Limit(y, T{0x1p70});           // As good as infinite, except to a base of 1.
  const T parity = Abs(Fma(Rint(y / 2), T{-2}, y));
  const Word<T> odd = Mask<T>(parity == 1);
  const Word<T> finite_negative = Mask<T>(Bits(x) - Bits(-T{0}) - 1 < Bits(kInfinity<T>) - 1);
  const Word<T> nan = finite_negative & ~odd & Mask<T>(parity != 0);
  const T result = FromBits(Bits(Powr(Abs(x), y)) | (SignBit(x) & odd) | nan);
  return Blend(Mask<T>(x == 1) | Mask<T>(y == 0), T{1}, result);
}

}  // namespace syclemu::intrinsics::polynomial
