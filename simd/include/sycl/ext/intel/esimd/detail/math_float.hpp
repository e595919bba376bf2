// Floating-point functions, as accurate as the C library's. A GPU's promise less: 1 ULP for inv,
// 4 ULP for sqrt, rsqrt and exp2, and an absolute error of 0.0008 for sin and cos. On hardware,
// div_ieee and sqrt_ieee rely on the build option that runtime/level_zero/module.cc passes.
#pragma once

#include <sycl/ext/intel/esimd/detail/math_common.hpp>
#include <type_traits>

#include "simd/lanes/lanes.h"
#include "simd/lanes/transcendental.h"

namespace sycl::ext::intel::esimd {
namespace detail {

// The element types of the GPU's math unit, and of its IEEE operations.
template <class T>
inline constexpr bool kIsFloatOrHalf = std::is_same_v<T, float> || std::is_same_v<T, half>;
template <class T>
inline constexpr bool kIsFloatOrDouble = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class Operation, class T, int N, class... Rest>
SYCLEMU_SIMD_INLINE simd<T, N> Apply(const simd<T, N>& x, const Rest&... rest) {
  return detail::Map<simd<T, N>>(Operation{}, x, rest...);
}

// The GPU computes a power through a logarithm, so a negative base gives NaN.
struct PowerOfPositive {
  SYCLEMU_INLINE float operator()(float x, float y) const {
    return x < 0 ? __builtin_nanf("") : lanes::Pow{}(__builtin_fabsf(x), y);
  }
};

}  // namespace detail

#define SYCLEMU_UNARY(name, kAccepts, ...)                                            \
  template <class T, int N, class Sat = saturation_off_tag, detail::If<kAccepts> = 0> \
  SYCLEMU_SIMD_INLINE simd<T, N> name(const simd<T, N>& x, Sat /*sat*/ = {}) {        \
    return detail::Finish<T, Sat>(simd<T, N>(__VA_ARGS__));                           \
  }                                                                                   \
  template <class T, class Sat = saturation_off_tag, detail::If<kAccepts> = 0>        \
  SYCLEMU_SIMD_INLINE T name(T x, Sat sat = {}) {                                     \
    return esimd::name(simd<T, 1>(x), sat)[0];                                        \
  }
SYCLEMU_UNARY(inv, detail::lanes::kIsFloat<T>, 1 / x)
SYCLEMU_UNARY(sqrt, detail::lanes::kIsFloat<T>, detail::Apply<detail::lanes::SquareRoot>(x))
SYCLEMU_UNARY(sqrt_ieee, detail::kIsFloatOrDouble<T>, detail::Apply<detail::lanes::SquareRoot>(x))
SYCLEMU_UNARY(rsqrt, detail::kIsFloatOrHalf<T> || detail::kIsFloatOrDouble<T>,
              1 / detail::Apply<detail::lanes::SquareRoot>(simd<detail::lanes::Wide<T>, N>(x)))
SYCLEMU_UNARY(log, detail::kIsFloatOrHalf<T>, detail::Apply<detail::lanes::Log>(x))
SYCLEMU_UNARY(log2, detail::kIsFloatOrHalf<T>, detail::Apply<detail::lanes::Log2>(x))
SYCLEMU_UNARY(exp, detail::kIsFloatOrHalf<T>, detail::Apply<detail::lanes::Exp>(x))
SYCLEMU_UNARY(exp2, detail::kIsFloatOrHalf<T>, detail::Apply<detail::lanes::Exp2>(x))
SYCLEMU_UNARY(sin, detail::kIsFloatOrHalf<T>, detail::Apply<detail::lanes::Sin>(x))
SYCLEMU_UNARY(cos, detail::kIsFloatOrHalf<T>, detail::Apply<detail::lanes::Cos>(x))
#undef SYCLEMU_UNARY

// The second operand is converted to the type of the first.
#define SYCLEMU_BINARY(name, kAccepts, Operation)                                              \
  template <class T, int N, class U, class Sat = saturation_off_tag, detail::If<kAccepts> = 0> \
  SYCLEMU_SIMD_INLINE simd<T, N> name(const simd<T, N>& x, const simd<U, N>& y,                \
                                      Sat /*sat*/ = {}) {                                      \
    return detail::Finish<T, Sat>(detail::Apply<Operation>(x, y));                             \
  }                                                                                            \
  template <class T, int N, class U, class Sat = saturation_off_tag,                           \
            detail::If<kAccepts && detail::is_valid_simd_elem_type_v<U>> = 0>                  \
  SYCLEMU_SIMD_INLINE simd<T, N> name(const simd<T, N>& x, U y, Sat sat = {}) {                \
    return esimd::name(x, simd<T, N>(y), sat);                                                 \
  }                                                                                            \
  template <class T, class U, class Sat = saturation_off_tag, detail::If<kAccepts> = 0>        \
  SYCLEMU_SIMD_INLINE T name(T x, U y, Sat sat = {}) {                                         \
    return esimd::name(simd<T, 1>(x), simd<T, 1>(y), sat)[0];                                  \
  }
SYCLEMU_BINARY(pow, detail::kIsFloatOrHalf<T>, detail::PowerOfPositive)
SYCLEMU_BINARY(div_ieee, detail::kIsFloatOrDouble<T>, detail::lanes::Divide)
#undef SYCLEMU_BINARY

// Rounding, then conversion to `To`. Saturation clamps to [0, 1] whatever `To` is.
#define SYCLEMU_ROUNDING(name, Operation)                                           \
  template <class To, int N, class Sat = saturation_off_tag>                        \
  SYCLEMU_SIMD_INLINE simd<To, N> name(const simd<float, N>& x, Sat /*sat*/ = {}) { \
    return detail::Finish<float, Sat>(detail::Apply<detail::lanes::Operation>(x));  \
  }                                                                                 \
  template <class To, class Sat = saturation_off_tag>                               \
  SYCLEMU_SIMD_INLINE To name(float x, Sat sat = {}) {                              \
    return esimd::name<To>(simd<float, 1>(x), sat)[0];                              \
  }
SYCLEMU_ROUNDING(rndd, RoundDown)
SYCLEMU_ROUNDING(rndu, RoundUp)
SYCLEMU_ROUNDING(rnde, RoundToEven)
SYCLEMU_ROUNDING(rndz, RoundToZero)
SYCLEMU_ROUNDING(floor, RoundDown)
SYCLEMU_ROUNDING(ceil, RoundUp)
SYCLEMU_ROUNDING(trunc, RoundToZero)
#undef SYCLEMU_ROUNDING

}  // namespace sycl::ext::intel::esimd
