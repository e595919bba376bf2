#pragma once

// The float functions that may trade accuracy for speed.

#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/shape.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math.h"

namespace sycl {
namespace detail {

template <typename T>
using IfSingles = std::enable_if_t<std::is_same_v<ElementOf<T>, float>, T>;
template <typename T>
using IfSingleArray = IfArray<IfSingles<T>>;

SYCLEMU_INLINE float Divide(float x, float y) { return x / y; }
SYCLEMU_INLINE float Recip(float x) { return 1 / x; }

}  // namespace detail

#define SYCLEMU_SINGLE(count, name, function)          \
  SYCLEMU_SCALAR_##count(float, float, name, function) \
      SYCLEMU_ELEMENTWISE(name, count, detail::IfSingleArray, function)
#define SYCLEMU_FUNCTIONS_FROM(space)     \
  SYCLEMU_SINGLE(1, cos, space::Cos)      \
  SYCLEMU_SINGLE(1, exp, space::Exp)      \
  SYCLEMU_SINGLE(1, exp10, space::Exp10)  \
  SYCLEMU_SINGLE(1, exp2, space::Exp2)    \
  SYCLEMU_SINGLE(1, log, space::Log)      \
  SYCLEMU_SINGLE(1, log10, space::Log10)  \
  SYCLEMU_SINGLE(1, log2, space::Log2)    \
  SYCLEMU_SINGLE(1, rsqrt, space::Rsqrt)  \
  SYCLEMU_SINGLE(1, sin, space::Sin)      \
  SYCLEMU_SINGLE(1, sqrt, space::Sqrt)    \
  SYCLEMU_SINGLE(1, tan, space::Tan)      \
  SYCLEMU_SINGLE(2, powr, space::Powr)    \
  SYCLEMU_SINGLE(1, recip, detail::Recip) \
  SYCLEMU_SINGLE(2, divide, detail::Divide)

namespace native {
SYCLEMU_FUNCTIONS_FROM(syclemu::intrinsics::native)
}  // namespace native

namespace half_precision {
SYCLEMU_FUNCTIONS_FROM(syclemu::intrinsics)
}  // namespace half_precision

#undef SYCLEMU_FUNCTIONS_FROM
#undef SYCLEMU_SINGLE

}  // namespace sycl
