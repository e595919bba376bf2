// The types that a lane can hold, and how one converts to another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <sycl/ext/intel/experimental/esimd/tfloat32.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>

#include "simd/lanes/attributes.h"

namespace syclemu::lanes {

using Half = sycl::half;
using Bfloat16 = sycl::ext::oneapi::bfloat16;
using Tfloat32 = sycl::ext::intel::experimental::esimd::tfloat32;

// The floating-point formats that compute in float and round afterwards.
template <class T>
inline constexpr bool kIsNarrowFloat =
    std::is_same_v<T, Half> || std::is_same_v<T, Bfloat16> || std::is_same_v<T, Tfloat32>;

template <class T>
inline constexpr bool kIsFloat = std::is_floating_point_v<T> || kIsNarrowFloat<T>;

// The built-in type in which operations on T are done.
template <class T>
using Wide = std::conditional_t<kIsNarrowFloat<T>, float, T>;

template <size_t kBytes>
using UnsignedOfSize = std::conditional_t<
    kBytes == 1, uint8_t,
    std::conditional_t<kBytes == 2, uint16_t,
                       std::conditional_t<kBytes == 4, uint32_t,
                                          std::conditional_t<kBytes == 8, uint64_t, void>>>>;

// As static_cast, but for floating point to integer, which C++ leaves undefined out of range: that
// saturates and turns NaN into zero, as the GPU does.
template <class To, class From>
SYCLEMU_INLINE constexpr To ConvertLane(From value) {
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (kIsNarrowFloat<From> ||
                       (kIsNarrowFloat<To> && !std::is_floating_point_v<From>)) {
    return ConvertLane<To>(static_cast<float>(value));
  } else if constexpr (kIsFloat<From> && !kIsFloat<To> && !std::is_same_v<To, bool>) {
    constexpr To kMin = std::numeric_limits<To>::min();
    constexpr To kMax = std::numeric_limits<To>::max();
    if (value >= static_cast<From>(kMax)) return kMax;
    if (value > static_cast<From>(kMin)) return static_cast<To>(value);
    return __builtin_isnan(value) ? 0 : kMin;
  } else {
    return static_cast<To>(value);
  }
}

// Stands for a pointer to lanes that all hold `value`.
template <class T>
struct Splat {
  SYCLEMU_INLINE const T& operator[](int /*lane*/) const { return value; }
  SYCLEMU_INLINE Splat operator+(int /*lanes*/) const { return *this; }

  T value;
};

// The element type behind a pointer or a Splat.
template <class Source>
using ElementOf = std::decay_t<decltype(std::declval<Source>()[0])>;

}  // namespace syclemu::lanes
