// The double functions that are worth vectorising, in the manner of polynomial.h. The coefficients
// are Taylor's.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math/polynomial.h"

namespace syclemu::intrinsics::polynomial {

inline constexpr double kDoubleLn2 = 0x1.62e42fefa39efp-1;
inline constexpr double kDoubleLn2Rest = 0x1.abc9e3b39803fp-56;

// Integers go through the low bits of 2^52 + k, since AVX2 has no 64-bit conversions.
SYCLEMU_INLINE double DoublePowerOf2(double k) {
  return __builtin_bit_cast(double, __builtin_bit_cast(uint64_t, k + (0x1p52 + 1023)) << 52);
}

SYCLEMU_INLINE double Exp(double x) {
  x = Clamp(x, -746.0, 710.0);
  const double k = __builtin_rint(x * (1 / kDoubleLn2));
  const double r = Fma(k, -kDoubleLn2Rest, Fma(k, -kDoubleLn2, x));
  const double expm1 =
      Fma(r * r,
          Horner(r, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320,
                 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800),
          r);
  const double half_k = __builtin_rint(k / 2);
  const double first = DoublePowerOf2(half_k);
  return Fma(expm1, first, first) * DoublePowerOf2(k - half_k);
}

// With s = f / (2 + f), log(1 + f) is 2 atanh(s), and 2s is f - sf.
SYCLEMU_INLINE double Log(double x) {
  constexpr uint64_t kSqrtHalf = 0x3fe6a09e667f3bcd;
  constexpr uint64_t kOne = 0x3ff0000000000000;
  const bool subnormal = x < 0x1p-1022;
  const uint64_t offset =
      __builtin_bit_cast(uint64_t, subnormal ? x * 0x1p52 : x) - kSqrtHalf + kOne;
  const double biased =
      __builtin_bit_cast(double, (offset >> 52) | __builtin_bit_cast(uint64_t, 0x1p52));
  const double exponent = biased - (subnormal ? 0x1p52 + 1023 + 52 : 0x1p52 + 1023);
  const double f = __builtin_bit_cast(double, (offset << 12 >> 12) + kSqrtHalf) - 1;
  const double s = f / (2 + f);
  const double z = s * s;
  const double rest = z * Horner(z, 2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13,
                                 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21);
  return WithLogEdges(x, Fma(exponent, kDoubleLn2, Fma(s, rest - f, f)));
}

}  // namespace syclemu::intrinsics::polynomial
