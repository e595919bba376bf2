// The float formats that only vISA's fcvt has. Each conversion rounds to nearest, ties to even.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace syclemu::xe {

// Drops the low `dropped` bits of a magnitude.
constexpr uint32_t RoundAway(uint32_t bits, int dropped) {
  return (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

// E5M2 is the upper byte of a half.
constexpr uint8_t HalfBitsToE5m2(uint16_t half) {
  const bool is_nan = (half & 0x7fff) > 0x7c00;
  return static_cast<uint8_t>(is_nan ? half >> 8 | 2 : RoundAway(half, 8));
}

// E4M3 has no infinity, so what is too large becomes its NaN.
inline uint8_t FloatToE4m3(float value) {
  constexpr uint32_t kNan = 0x7f;
  constexpr uint32_t kBiasDifference = (127 - 7) << 3;
  const float size = std::fabs(value);
  uint32_t bits = kNan;
  if (size < 0x1p-6F) {
    bits = static_cast<uint32_t>(std::nearbyint(size * 0x1p9F));
  } else if (size < 480) {
    bits = RoundAway(std::bit_cast<uint32_t>(size), 20) - kBiasDifference;
  }
  return static_cast<uint8_t>(bits | (std::signbit(value) ? 0x80 : 0));
}

inline float E4m3ToFloat(uint8_t bits) {
  const int exponent = bits >> 3 & 15;
  const int fraction = bits & 7;
  float size = exponent == 0 ? std::ldexp(static_cast<float>(fraction), -9)
                             : std::ldexp(static_cast<float>(fraction + 8), exponent - 10);
  if ((bits & 0x7f) == 0x7f) size = std::numeric_limits<float>::quiet_NaN();
  return (bits & 0x80) != 0 ? -size : size;
}

// Subnormal numbers become zero.
constexpr uint32_t FloatBitsToTf32(uint32_t bits) {
  const uint32_t size = bits & 0x7fffffff;
  if (size > 0x7f800000) return (bits | 0x400000) & 0xffffe000;
  return size < 0x800000 ? bits & 0x80000000 : RoundAway(bits, 13) << 13;
}

}  // namespace syclemu::xe
