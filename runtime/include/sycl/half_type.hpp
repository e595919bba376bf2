#pragma once

#include <cstdint>
#include <limits>
#include <sycl/bit_cast.hpp>
#include <sycl/detail/small_float.hpp>
#include <type_traits>
#include <typeindex>  // The lightest header that declares std::hash.

#include "runtime/intrinsics/attributes.h"

namespace sycl {

namespace ext::oneapi {
class bfloat16;
}  // namespace ext::oneapi

namespace detail {

// Where the compiler turns _Float16 conversions into instructions. The vectorizer replaces the
// other two with the same.
#if defined(SYCLEMU_SPIRV) || (defined(__clang__) && defined(__F16C__))

SYCLEMU_INLINE constexpr uint16_t FloatToHalfBits(float value) {
  return __builtin_bit_cast(uint16_t, static_cast<_Float16>(value));
}

SYCLEMU_INLINE constexpr float HalfBitsToFloat(uint16_t bits) {
  return __builtin_bit_cast(_Float16, bits);
}

#else

// Rounds to nearest, ties to even. Floats next to `anchor` are as far apart as halves next to the
// value, so their sum rounds for us.
SYCLEMU_INLINE constexpr uint16_t FloatToHalfBits(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  const uint32_t magnitude = bits & 0x7fffffff;
  const uint32_t bounded = magnitude < 0x47800000 ? magnitude : 0x47800000;  // 2^16
  const uint32_t normal = bounded > 0x38800000 ? bounded : 0x38800000;       // 2^-14
  const uint32_t anchor = (normal & 0x7f800000) + (13 << 23);
  const uint32_t sum = __builtin_bit_cast(
      uint32_t, __builtin_bit_cast(float, bounded) + __builtin_bit_cast(float, anchor));
  const uint32_t payload = -((0x7f800000 - magnitude) >> 31) & (0x200 | ((bits >> 13) & 0x3ff));
  return static_cast<uint16_t>((sum - anchor + ((anchor - 0x3f000000) >> 13)) | payload |
                               ((bits >> 16) & 0x8000));
}

// Of the readings as a normal and as a subnormal number, the smaller is the right one.
SYCLEMU_INLINE constexpr float HalfBitsToFloat(uint16_t bits) {
  const uint32_t normal = ((bits & 0x7fffU) << 13) + 0x38000000;
  const uint32_t subnormal =
      __builtin_bit_cast(uint32_t, __builtin_bit_cast(float, normal + (1 << 23)) - 0x1p-14f);
  const uint32_t unbounded = -((0x477fffff - normal) >> 31) & 0x7f800000;
  return __builtin_bit_cast(
      float, (normal < subnormal ? normal : subnormal) | unbounded | ((bits & 0x8000U) << 16));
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

// IEEE 754 binary16.
class half_impl::half : SmallFloat<half> {
 public:
  half() = default;
  SYCLEMU_INLINE constexpr half(float value) : SmallFloat(FloatToHalfBits(value)) {}
  // A template, so that integers choose the constructor above.
  template <typename T, std::enable_if_t<std::is_same_v<T, double>, int> = 0>
  SYCLEMU_INLINE constexpr half(T value) : half(RoundToOdd(value)) {}
  template <typename T, std::enable_if_t<std::is_same_v<T, ext::oneapi::bfloat16>, int> = 0>
  SYCLEMU_INLINE constexpr half(T value) : half(static_cast<float>(value)) {}

  SYCLEMU_INLINE constexpr operator float() const { return HalfBitsToFloat(bits_); }
};

}  // namespace detail
}  // namespace sycl

template <>
struct std::hash<sycl::half> : sycl::detail::SmallFloatHash<sycl::half> {};

template <>
class std::numeric_limits<sycl::half> : public sycl::detail::SmallFloatLimits<sycl::half, 11> {};
