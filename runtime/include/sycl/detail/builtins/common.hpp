#pragma once

#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/shape.hpp>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math.h"

namespace sycl {
namespace detail {

template <typename T>
SYCLEMU_INLINE T Max(T x, T y) {
  return x < y ? y : x;
}

template <typename T>
SYCLEMU_INLINE T Min(T x, T y) {
  return y < x ? y : x;
}

// A NaN becomes `low`.
template <typename T>
SYCLEMU_INLINE T Clamp(T x, T low, T high) {
  if constexpr (kIsFloat<T>) {
    return syclemu::intrinsics::Fmin(syclemu::intrinsics::Fmax(+x, +low), +high);
  } else {
    return Min(Max(x, low), high);
  }
}

template <typename T>
T Degrees(T radians) {
  constexpr Promoted<T> kDegreesInARadian = 57.295779513082320877;
  return radians * kDegreesInARadian;
}

template <typename T>
T Radians(T degrees) {
  constexpr Promoted<T> kRadiansInADegree = 0.017453292519943295769;
  return degrees * kRadiansInADegree;
}

// This and Smoothstep are specified as formulas in `T`, so a half rounds at each step.
template <typename T>
T Mix(T x, T y, T a) {
  return x + (y - x) * a;
}

template <typename T>
T Step(T edge, T x) {
  return x < edge ? 0.0f : 1.0f;
}

template <typename T>
T Smoothstep(T edge0, T edge1, T x) {
  const T t = Clamp<T>((x - edge0) / (edge1 - edge0), 0, 1);
  return t * t * (3 - 2 * t);
}

template <typename T>
T Sign(T x) {
  if (x == 0) return x;
  return static_cast<float>(x > 0) - static_cast<float>(x < 0);
}

}  // namespace detail

SYCLEMU_ELEMENTWISE(max, 2, detail::IfNumbers, detail::Max)
SYCLEMU_ELEMENTWISE(min, 2, detail::IfNumbers, detail::Min)
SYCLEMU_ELEMENTWISE(clamp, 3, detail::IfNumbers, detail::Clamp)
SYCLEMU_ELEMENTWISE(degrees, 1, detail::IfFloats, detail::Degrees)
SYCLEMU_ELEMENTWISE(radians, 1, detail::IfFloats, detail::Radians)
SYCLEMU_ELEMENTWISE(mix, 3, detail::IfFloats, detail::Mix)
SYCLEMU_ELEMENTWISE(step, 2, detail::IfFloats, detail::Step)
SYCLEMU_ELEMENTWISE(smoothstep, 3, detail::IfFloats, detail::Smoothstep)
SYCLEMU_ELEMENTWISE(sign, 1, detail::IfFloats, detail::Sign)
SYCLEMU_WITH_SCALAR_SECOND(max, detail::IfNumbers)
SYCLEMU_WITH_SCALAR_SECOND(min, detail::IfNumbers)

template <typename A, typename Result = detail::IfArray<detail::IfNumbers<detail::ValueOf<A>>>>
SYCLEMU_INLINE Result clamp(A x, detail::ElementOf<A> low, detail::ElementOf<A> high) {
  return sycl::clamp(x, Result(low), Result(high));
}

template <typename A, typename B,
          typename Result = detail::IfFloatArray<detail::SharedValue<2, A, B>>>
SYCLEMU_INLINE Result mix(A x, B y, detail::ElementOf<A> a) {
  return sycl::mix(x, y, Result(a));
}

template <typename A, typename Result = detail::IfFloatArray<detail::ValueOf<A>>>
SYCLEMU_INLINE Result step(detail::ElementOf<A> edge, A x) {
  return sycl::step(Result(edge), x);
}

template <typename A, typename Result = detail::IfFloatArray<detail::ValueOf<A>>>
SYCLEMU_INLINE Result smoothstep(detail::ElementOf<A> edge0, detail::ElementOf<A> edge1, A x) {
  return sycl::smoothstep(Result(edge0), Result(edge1), x);
}

}  // namespace sycl
