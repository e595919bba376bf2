// The functions for every element type: saturation, extremes and reductions.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <type_traits>

#include "simd/lanes/lanes.h"

namespace sycl::ext::intel::esimd {

// Clamps to the range of an integer `To`, or to [0, 1] for floating point. NaN gives zero.
template <class To, class From, int N>
SYCLEMU_SIMD_INLINE simd<To, N> saturate(const simd<From, N>& x) {
  namespace lanes = detail::lanes;
  static_assert(!lanes::kIsFloat<To> || std::is_same_v<To, From>,
                "saturate cannot convert to a floating-point type");
  if constexpr (lanes::kIsFloat<From> && !lanes::kIsFloat<To>) {
    return x;
  } else {
    From low = 0;
    From high = 1;
    if constexpr (!lanes::kIsFloat<To>) {
      using Narrower =
          std::conditional_t<(std::numeric_limits<To>::digits < std::numeric_limits<From>::digits),
                             To, From>;
      high = std::numeric_limits<Narrower>::max();
      if (std::is_signed_v<To> && std::is_signed_v<From>) low = static_cast<From>(-high - 1);
    }
    const auto raised = detail::Map<simd<From, N>>(lanes::Maximum{}, low, x);
    return detail::Map<simd<From, N>>(lanes::Minimum{}, raised, high);
  }
}

namespace detail {

template <bool kCondition>
using If = std::enable_if_t<kCondition, int>;

template <class... T>
using IfScalars = If<(is_valid_simd_elem_type_v<T> && ...)>;

// Keeps a parameter out of deduction, so that scalars and views convert to it.
template <class T>
using Converted = std::enable_if_t<true, T>;

// The last step of a function that takes a saturation tag.
template <class To, class Sat, class From, int N>
SYCLEMU_SIMD_INLINE simd<To, N> Finish(const simd<From, N>& x) {
  static_assert(std::is_same_v<Sat, saturation_on_tag> || std::is_same_v<Sat, saturation_off_tag>,
                "expected saturation_on or saturation_off");
  if constexpr (Sat::value) {
    return esimd::saturate<To>(x);
  } else {
    return x;
  }
}

// Folds the upper part onto the lower until one element is left.
template <class Operation, class T, int N>
SYCLEMU_SIMD_INLINE T Fold(const simd<T, N>& x) {
  if constexpr (N == 1) {
    return x[0];
  } else {
    constexpr int kLower = static_cast<int>(getNextPowerOf2<N>()) / 2;
    simd<T, kLower> lower = x.template replicate_w<1, kLower>(0);
    lanes::Map<N - kLower>(Operation{}, Lanes(lower), Lanes(lower), Lanes(x) + kLower);
    return detail::Fold<Operation>(lower);
  }
}

}  // namespace detail

template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> abs(const simd<T, N>& x) {
  if constexpr (detail::lanes::kIsFloat<T>) {
    return detail::Map<simd<T, N>>(detail::lanes::FloatAbsolute{}, x);
  } else if constexpr (std::is_signed_v<T>) {
    return detail::Map<simd<T, N>>(detail::lanes::Maximum{}, x, -x);
  } else {
    return x;
  }
}
template <class To, class T, int N, detail::If<!std::is_same_v<To, T>> = 0>
SYCLEMU_SIMD_INLINE simd<To, N> abs(const simd<T, N>& x) {
  return esimd::abs(x);
}
template <class T, detail::If<std::is_arithmetic_v<T>> = 0>
SYCLEMU_SIMD_INLINE T abs(T x) {
  return esimd::abs(simd<T, 1>(x))[0];
}
template <
    class To, class T,
    detail::If<!std::is_same_v<To, T> && std::is_arithmetic_v<To> && std::is_arithmetic_v<T>> = 0>
SYCLEMU_SIMD_INLINE To abs(T x) {
  return detail::lanes::ConvertLane<To>(esimd::abs(x));
}

// min and max of two vectors or scalars, and hmin and hmax of one vector. They pass over a NaN.
#define SYCLEMU_EXTREME(name, Operation)                                                      \
  template <class T, int N, class Sat = saturation_off_tag>                                   \
  SYCLEMU_SIMD_INLINE simd<T, N> name(simd<T, N> a, simd<T, N> b, Sat /*sat*/ = {}) {         \
    return detail::Finish<T, Sat>(detail::Map<simd<T, N>>(detail::lanes::Operation{}, a, b)); \
  }                                                                                           \
  template <class T, int N, class Sat = saturation_off_tag>                                   \
  SYCLEMU_SIMD_INLINE simd<T, N> name(simd<T, N> a, T b, Sat sat = {}) {                      \
    return esimd::name(a, simd<T, N>(b), sat);                                                \
  }                                                                                           \
  template <class T, int N, class Sat = saturation_off_tag>                                   \
  SYCLEMU_SIMD_INLINE simd<T, N> name(T a, simd<T, N> b, Sat sat = {}) {                      \
    return esimd::name(simd<T, N>(a), b, sat);                                                \
  }                                                                                           \
  template <class T, class Sat = saturation_off_tag, detail::If<std::is_arithmetic_v<T>> = 0> \
  SYCLEMU_SIMD_INLINE T name(T a, T b, Sat sat = {}) {                                        \
    return esimd::name(simd<T, 1>(a), b, sat)[0];                                             \
  }                                                                                           \
  template <class To, class T, int N>                                                         \
  SYCLEMU_SIMD_INLINE To h##name(const simd<T, N>& x) {                                       \
    return detail::lanes::ConvertLane<To>(detail::Fold<detail::lanes::Operation>(x));         \
  }
SYCLEMU_EXTREME(min, Minimum)
SYCLEMU_EXTREME(max, Maximum)
#undef SYCLEMU_EXTREME

template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> clamp(const simd<T, N>& x, const detail::Converted<simd<T, N>>& low,
                                     const detail::Converted<simd<T, N>>& high) {
  simd<T, N> result = x;
  result.merge(low, x < low);
  result.merge(high, x > high);
  return result;
}

// The sum or the product of the elements, computed in their promoted type.
template <class To, class T, int N, class Operation>
SYCLEMU_SIMD_INLINE To reduce(const simd<T, N>& x, Operation /*operation*/) {
  constexpr bool kIsSum = std::is_same_v<Operation, std::plus<>>;
  static_assert(kIsSum || std::is_same_v<Operation, std::multiplies<>>,
                "reduce takes std::plus<>() or std::multiplies<>()");
  using Step = std::conditional_t<kIsSum, detail::lanes::Add, detail::lanes::Multiply>;
  return detail::lanes::ConvertLane<To>(
      detail::Fold<Step>(simd<detail::computation_type_t<T>, N>(x)));
}

// DPC++'s names for the two, which XeTLA calls.
namespace detail {

template <class To, class T, int N>
SYCLEMU_SIMD_INLINE To sum(const simd<T, N>& x) {
  return esimd::reduce<To>(x, std::plus<>());
}

template <class To, class T, int N>
SYCLEMU_SIMD_INLINE To prod(const simd<T, N>& x) {
  return esimd::reduce<To>(x, std::multiplies<>());
}

}  // namespace detail
}  // namespace sycl::ext::intel::esimd
