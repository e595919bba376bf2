#pragma once

// Scalar conversions under a rounding mode. None touches the floating-point environment.

#include <cstdint>
#include <limits>
#include <sycl/detail/shape.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math.h"

namespace sycl {

enum class rounding_mode : uint8_t { automatic, rte, rtz, rtp, rtn };

namespace detail {

template <typename T>
inline constexpr bool kIsAnyFloat = kIsFloat<T> || std::is_same_v<T, ext::oneapi::bfloat16>;

// The type in which a floating type's arithmetic is done.
template <typename T>
using Promoted = std::conditional_t<std::is_same_v<T, double>, double, float>;

// Unlike a cast, `automatic` rounds to the nearest integer too, as DPC++ and the conformance tests
// do.
template <rounding_mode Mode>
inline constexpr bool kRoundsToNearest =
    Mode == rounding_mode::automatic || Mode == rounding_mode::rte;

// The sign of `rounded - exact`, without rounding either.
template <typename To, typename From>
int RoundingDirection(To rounded, From exact) {
  const Promoted<To> wide = rounded;
  if constexpr (kIsAnyFloat<From>) {
    return static_cast<int>(wide > exact) - static_cast<int>(wide < exact);
  } else {
    using Limits = std::numeric_limits<From>;
    constexpr float kPastMax = 2.0f * (From{1} << (Limits::digits - 1));
    if (wide >= kPastMax) return 1;
    if (wide < static_cast<float>(Limits::min())) return -1;
    const auto whole = static_cast<From>(wide);
    return static_cast<int>(whole > exact) - static_cast<int>(whole < exact);
  }
}

template <typename To, rounding_mode Mode, typename From>
SYCLEMU_INLINE To RoundToInteger(From x) {
  const Promoted<From> wide = x;
  if constexpr (kRoundsToNearest<Mode>) return static_cast<To>(syclemu::intrinsics::Rint(wide));
  if constexpr (Mode == rounding_mode::rtp) return static_cast<To>(syclemu::intrinsics::Ceil(wide));
  if constexpr (Mode == rounding_mode::rtn)
    return static_cast<To>(syclemu::intrinsics::Floor(wide));
  return static_cast<To>(wide);
}

// Rounds to nearest, then steps to the neighbour if that went the wrong way.
template <typename To, rounding_mode Mode, typename From>
To RoundDirected(From x) {
  const auto nearest = static_cast<To>(x);
  const int direction = RoundingDirection(nearest, x);
  const bool negative = __builtin_bit_cast(SignedOfSize<To>, nearest) < 0;
  const bool upwards = Mode == rounding_mode::rtp || (Mode == rounding_mode::rtz && negative);
  if (upwards ? direction >= 0 : direction <= 0) return nearest;
  const auto bits = __builtin_bit_cast(UnsignedOfSize<To>, nearest);
  return __builtin_bit_cast(
      To, static_cast<UnsignedOfSize<To>>(upwards == negative ? bits - 1 : bits + 1));
}

template <typename To, rounding_mode Mode, typename From>
SYCLEMU_INLINE To Convert(From x) {
  if constexpr (std::is_enum_v<From>) {
    return Convert<To, Mode>(static_cast<std::underlying_type_t<From>>(x));
  } else if constexpr (kIsAnyFloat<From> && !kIsAnyFloat<To>) {
    return RoundToInteger<To, Mode>(x);
  } else if constexpr (std::is_same_v<To, ext::oneapi::bfloat16> && !std::is_same_v<From, float> &&
                       sizeof(From) >= 4) {
    // The way to bfloat16 leads through float. An odd last bit records what that step dropped.
    const float cut = RoundDirected<float, rounding_mode::rtz>(x);
    const uint32_t inexact = RoundingDirection(cut, x) != 0 ? 1 : 0;
    return Convert<To, Mode>(
        __builtin_bit_cast(float, __builtin_bit_cast(uint32_t, cut) | inexact));
  } else if constexpr (kIsAnyFloat<To> && !kRoundsToNearest<Mode>) {
    return RoundDirected<To, Mode>(x);
  } else {
    return static_cast<To>(x);
  }
}

}  // namespace detail
}  // namespace sycl
