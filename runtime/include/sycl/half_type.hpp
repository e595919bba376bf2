#pragma once

#include <cstdint>
#include <limits>
#include <sycl/bit_cast.hpp>
#include <sycl/detail/small_float.hpp>
#include <type_traits>
#include <typeindex>  // The lightest header that declares std::hash.

#include "runtime/intrinsics/attributes.h"

namespace sycl {

class half;

namespace ext::oneapi {
class bfloat16;
}  // namespace ext::oneapi

namespace detail {

// Where the compiler turns _Float16 conversions into instructions, in vectorised loops too.
#if defined(__SYCL_DEVICE_ONLY__) || \
    (defined(__clang__) && (defined(__F16C__) || defined(__aarch64__)))

SYCLEMU_INLINE constexpr uint16_t FloatToHalfBits(float value) {
  return __builtin_bit_cast(uint16_t, static_cast<_Float16>(value));
}

SYCLEMU_INLINE constexpr float HalfBitsToFloat(uint16_t bits) {
  return __builtin_bit_cast(_Float16, bits);
}

#else

// Rounds to nearest, ties to even.
SYCLEMU_INLINE constexpr uint16_t FloatToHalfBits(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  const uint32_t magnitude = bits & 0x7fffffff;
  uint32_t result = 0;
  if (magnitude >= 0x47800000) {  // 2^16
    result = magnitude > 0x7f800000 ? 0x7e00 | ((magnitude >> 13) & 0x3ff) : 0x7c00;
  } else if (magnitude >= 0x38800000) {  // 2^-14
    result = (magnitude - 0x38000000 + 0xfff + ((magnitude >> 13) & 1)) >> 13;
  } else {  // Floats next to 0.5 are as far apart as subnormal halves, so the sum rounds for us.
    result = __builtin_bit_cast(uint32_t, __builtin_bit_cast(float, magnitude) + 0.5f) - 0x3f000000;
  }
  return static_cast<uint16_t>(result | ((bits >> 16) & 0x8000));
}

SYCLEMU_INLINE constexpr float HalfBitsToFloat(uint16_t bits) {
  const int32_t magnitude = bits & 0x7fff;
  const uint32_t result =
      magnitude < 0x400 ? __builtin_bit_cast(uint32_t, static_cast<float>(magnitude) * 0x1p-24f)
                        : static_cast<uint32_t>((magnitude << 13) +
                                                (magnitude < 0x7c00 ? 0x38000000 : 0x70000000));
  return __builtin_bit_cast(float, result | ((bits & 0x8000U) << 16));
}

#endif

// Narrows so that a second rounding, to at most 22 bits, gives what one rounding would have.
SYCLEMU_INLINE constexpr float RoundToOdd(double value) {
  constexpr uint64_t kDropped = (uint64_t{1} << 29) - 1;
  const uint64_t bits = __builtin_bit_cast(uint64_t, value);
  return static_cast<float>(
      __builtin_bit_cast(double, (bits | ((bits & kDropped) + kDropped)) & ~kDropped));
}

// As for the built-in types: an integer becomes a half, and a wider floating type wins.
template <typename T>
struct MixedArithmetic<half, T,
                       std::enable_if_t<std::is_floating_point_v<T> || kIsIntegerLike<T>>> {
  using Operand = std::conditional_t<kIsIntegerLike<T>, half, T>;
  using Compared = std::conditional_t<kIsIntegerLike<T>, float, T>;
  using Result = Operand;
};

}  // namespace detail

// IEEE 754 binary16.
class half : detail::SmallFloatOperators<half> {
 public:
  half() = default;
  SYCLEMU_INLINE constexpr half(float value) : bits_(detail::FloatToHalfBits(value)) {}
  // A template, so that integers choose the constructor above.
  template <typename T, std::enable_if_t<std::is_same_v<T, double>, int> = 0>
  SYCLEMU_INLINE constexpr half(T value) : half(detail::RoundToOdd(value)) {}
  template <typename T, std::enable_if_t<std::is_same_v<T, ext::oneapi::bfloat16>, int> = 0>
  SYCLEMU_INLINE constexpr half(T value) : half(static_cast<float>(value)) {}

  SYCLEMU_INLINE constexpr operator float() const { return detail::HalfBitsToFloat(bits_); }

 private:
  uint16_t bits_;
};

}  // namespace sycl

template <>
struct std::hash<sycl::half> : sycl::detail::SmallFloatHash<sycl::half> {};

template <>
class std::numeric_limits<sycl::half> : public sycl::detail::SmallFloatLimits<sycl::half, 11> {};
