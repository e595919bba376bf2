#pragma once

#include <cstdint>
#include <limits>
#include <sycl/detail/small_float.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

// Unlike half, bfloat16 gives its own type to the result of any mixed arithmetic.
template <typename T>
struct sycl::detail::MixedArithmetic<
    sycl::ext::oneapi::bfloat16, T,
    std::enable_if_t<std::is_floating_point_v<T> || sycl::detail::kIsIntegerLike<T> ||
                     std::is_same_v<T, sycl::half>>> {
  using Operand = float;
  using Compared = float;
  using Result = sycl::ext::oneapi::bfloat16;
};

namespace sycl::ext::oneapi {

// The upper half of a float. Conversions round to nearest, ties to even.
class bfloat16 : sycl::detail::SmallFloat<bfloat16> {
 public:
  bfloat16() = default;
  SYCLEMU_INLINE constexpr bfloat16(float value)
      : SmallFloat(Round(__builtin_bit_cast(uint32_t, value))) {}
  template <typename T, std::enable_if_t<std::is_same_v<T, half>, int> = 0>
  SYCLEMU_INLINE constexpr bfloat16(T value) : bfloat16(static_cast<float>(value)) {}

  SYCLEMU_INLINE constexpr operator float() const {
    return __builtin_bit_cast(float, static_cast<uint32_t>(bits_) << 16);
  }

 private:
  SYCLEMU_INLINE static constexpr uint16_t Round(uint32_t bits) {
    const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    return static_cast<uint16_t>((is_nan ? bits | 0x400000 : bits + 0x7fff + ((bits >> 16) & 1)) >>
                                 16);
  }
};

}  // namespace sycl::ext::oneapi

template <>
struct std::hash<sycl::ext::oneapi::bfloat16>
    : sycl::detail::SmallFloatHash<sycl::ext::oneapi::bfloat16> {};

template <>
class std::numeric_limits<sycl::ext::oneapi::bfloat16>
    : public sycl::detail::SmallFloatLimits<sycl::ext::oneapi::bfloat16, 8> {};
