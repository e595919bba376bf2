#pragma once

#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/builtins/scalar_math.hpp>
#include <sycl/detail/shape.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>
#include <utility>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math.h"

namespace sycl {
namespace detail {

template <typename T>
using IlogbResult = WithElement<IfFloatArray<T>, int>;

// Holds if `Pointer`, a raw pointer or a multi_ptr, gives access to a writable `T`.
template <typename Pointer, typename T>
using IfPointerTo = std::enable_if_t<std::is_same_v<decltype(*std::declval<Pointer>()), T&>>;

}  // namespace detail

#define SYCLEMU_MATH(count, name, function)                       \
  SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_SCALAR_##count, name, function) \
  SYCLEMU_ELEMENTWISE(name, count, detail::IfFloatArray, sycl::name)
// For functions that treat half themselves.
#define SYCLEMU_SCALAR_OWN_2(T, Wide, name, function) SYCLEMU_SCALAR_2(T, T, name, function)
#define SYCLEMU_SCALAR_3(T, Wide, name, function) \
  template <typename = void>                      \
  SYCLEMU_INLINE T name(T a, T b, T c) {          \
    return function(a, b, c);                     \
  }

SYCLEMU_MATH(1, acos, syclemu::intrinsics::Acos)
SYCLEMU_MATH(1, acosh, syclemu::intrinsics::Acosh)
SYCLEMU_MATH(1, acospi, syclemu::intrinsics::Acospi)
SYCLEMU_MATH(1, asin, syclemu::intrinsics::Asin)
SYCLEMU_MATH(1, asinh, syclemu::intrinsics::Asinh)
SYCLEMU_MATH(1, asinpi, syclemu::intrinsics::Asinpi)
SYCLEMU_MATH(1, atan, syclemu::intrinsics::Atan)
SYCLEMU_MATH(1, atanh, syclemu::intrinsics::Atanh)
SYCLEMU_MATH(1, atanpi, syclemu::intrinsics::Atanpi)
SYCLEMU_MATH(1, cbrt, syclemu::intrinsics::Cbrt)
SYCLEMU_MATH(1, ceil, syclemu::intrinsics::Ceil)
SYCLEMU_MATH(1, cos, syclemu::intrinsics::Cos)
SYCLEMU_MATH(1, cosh, syclemu::intrinsics::Cosh)
SYCLEMU_MATH(1, cospi, syclemu::intrinsics::Cospi)
SYCLEMU_MATH(1, erf, syclemu::intrinsics::Erf)
SYCLEMU_MATH(1, erfc, syclemu::intrinsics::Erfc)
SYCLEMU_MATH(1, exp, syclemu::intrinsics::Exp)
SYCLEMU_MATH(1, exp10, syclemu::intrinsics::Exp10)
SYCLEMU_MATH(1, exp2, syclemu::intrinsics::Exp2)
SYCLEMU_MATH(1, expm1, syclemu::intrinsics::Expm1)
SYCLEMU_MATH(1, fabs, syclemu::intrinsics::Fabs)
SYCLEMU_MATH(1, floor, syclemu::intrinsics::Floor)
SYCLEMU_MATH(1, log, syclemu::intrinsics::Log)
SYCLEMU_MATH(1, log10, syclemu::intrinsics::Log10)
SYCLEMU_MATH(1, log1p, syclemu::intrinsics::Log1p)
SYCLEMU_MATH(1, log2, syclemu::intrinsics::Log2)
SYCLEMU_MATH(1, logb, syclemu::intrinsics::Logb)
SYCLEMU_MATH(1, rint, syclemu::intrinsics::Rint)
SYCLEMU_MATH(1, round, syclemu::intrinsics::Round)
SYCLEMU_MATH(1, rsqrt, syclemu::intrinsics::Rsqrt)
SYCLEMU_MATH(1, sin, syclemu::intrinsics::Sin)
SYCLEMU_MATH(1, sinh, syclemu::intrinsics::Sinh)
SYCLEMU_MATH(1, sinpi, syclemu::intrinsics::Sinpi)
SYCLEMU_MATH(1, sqrt, syclemu::intrinsics::Sqrt)
SYCLEMU_MATH(1, tan, syclemu::intrinsics::Tan)
SYCLEMU_MATH(1, tanh, syclemu::intrinsics::Tanh)
SYCLEMU_MATH(1, tanpi, syclemu::intrinsics::Tanpi)
SYCLEMU_MATH(1, tgamma, syclemu::intrinsics::Tgamma)
SYCLEMU_MATH(1, trunc, syclemu::intrinsics::Trunc)
SYCLEMU_MATH(1, lgamma, detail::Lgamma)
SYCLEMU_MATH(2, atan2, syclemu::intrinsics::Atan2)
SYCLEMU_MATH(2, atan2pi, syclemu::intrinsics::Atan2pi)
SYCLEMU_MATH(2, copysign, syclemu::intrinsics::Copysign)
SYCLEMU_MATH(2, fmax, syclemu::intrinsics::Fmax)
SYCLEMU_MATH(2, fmin, syclemu::intrinsics::Fmin)
SYCLEMU_MATH(2, fmod, syclemu::intrinsics::Fmod)
SYCLEMU_MATH(2, hypot, syclemu::intrinsics::Hypot)
SYCLEMU_MATH(2, pow, syclemu::intrinsics::Pow)
SYCLEMU_MATH(2, powr, syclemu::intrinsics::Powr)
SYCLEMU_MATH(2, remainder, syclemu::intrinsics::Remainder)
SYCLEMU_MATH(2, fdim, detail::Fdim)
SYCLEMU_MATH(2, maxmag, detail::Maxmag)
SYCLEMU_MATH(2, minmag, detail::Minmag)
SYCLEMU_MATH(3, fma, detail::Fma)
SYCLEMU_MATH(3, mad, detail::Mad)
SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_SCALAR_OWN_2, nextafter, detail::Nextafter)
SYCLEMU_ELEMENTWISE(nextafter, 2, detail::IfFloatArray, sycl::nextafter)
SYCLEMU_WITH_SCALAR_SECOND(fmax, detail::IfFloats)
SYCLEMU_WITH_SCALAR_SECOND(fmin, detail::IfFloats)

#define SYCLEMU_SCALAR_NAN(T, Wide, name)  \
  template <typename = void>               \
  T name(detail::UnsignedOfSize<T> code) { \
    return detail::Nan(code);              \
  }
SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_SCALAR_NAN, nan)
SYCLEMU_ELEMENTWISE(nan, 1, detail::NanResult, detail::Nan)

#define SYCLEMU_SCALAR_TO_INT(T, Wide, name, function) \
  template <typename = void>                           \
  int name(T x) {                                      \
    return function(static_cast<Wide>(x));             \
  }
SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_SCALAR_TO_INT, ilogb, syclemu::intrinsics::Ilogb)
SYCLEMU_ELEMENTWISE(ilogb, 1, detail::IlogbResult, sycl::ilogb)

#define SYCLEMU_SCALAR_WITH_INT(T, Wide, name, function) \
  template <typename = void>                             \
  SYCLEMU_INLINE T name(T x, int n) {                    \
    return function(static_cast<Wide>(x), n);            \
  }
#define SYCLEMU_MATH_WITH_INT(name, function)                                                   \
  SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_SCALAR_WITH_INT, name, function)                              \
  template <typename A, typename B, typename Result = detail::IfFloatArray<detail::ValueOf<A>>, \
            typename = detail::SharedValue<2, detail::WithElement<A, int>, B>>                  \
  Result name(A x, B n) {                                                                       \
    SYCLEMU_RETURN_LANES(Result, sycl::name(x[i], n[i]));                                       \
  }
SYCLEMU_MATH_WITH_INT(ldexp, syclemu::intrinsics::Ldexp)
SYCLEMU_MATH_WITH_INT(pown, syclemu::intrinsics::Pown)
SYCLEMU_MATH_WITH_INT(rootn, syclemu::intrinsics::Rootn)

template <typename A, typename Result = detail::IfFloatArray<detail::ValueOf<A>>>
Result ldexp(A x, int k) {
  return sycl::ldexp(x, detail::WithElement<A, int>(k));
}

// `Output` is the element type of the second result, in terms of the argument's, `T`.
#define SYCLEMU_SCALAR_WITH_OUTPUT(Type, Wide, name, function, Output)                            \
  template <typename Pointer, typename T = Type, typename = detail::IfPointerTo<Pointer, Output>> \
  SYCLEMU_INLINE Type name(Type x, Pointer output) {                                              \
    return function<T>(x, &*output);                                                              \
  }
#define SYCLEMU_MATH_WITH_OUTPUT(name, function, Output)                             \
  SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_SCALAR_WITH_OUTPUT, name, function, Output)        \
  template <typename A, typename Pointer,                                            \
            typename Result = detail::IfFloatArray<detail::ValueOf<A>>,              \
            typename T = detail::ElementOf<A>,                                       \
            typename = detail::IfPointerTo<Pointer, detail::WithElement<A, Output>>> \
  Result name(A x, Pointer output) {                                                 \
    const Result values = x;                                                         \
    SYCLEMU_RETURN_LANES(Result, function<T>(values[i], &(*output)[i]));             \
  }
SYCLEMU_MATH_WITH_OUTPUT(fract, detail::Fract, T)
SYCLEMU_MATH_WITH_OUTPUT(modf, detail::Modf, T)
SYCLEMU_MATH_WITH_OUTPUT(sincos, detail::Sincos, T)
SYCLEMU_MATH_WITH_OUTPUT(frexp, detail::Frexp, int)
SYCLEMU_MATH_WITH_OUTPUT(lgamma_r, detail::LgammaR, int)

#define SYCLEMU_SCALAR_REMQUO(T, Wide, name)                                                    \
  template <typename Pointer, typename = detail::IfPointerTo<Pointer, int>>                     \
  T name(T x, T y, Pointer quotient) {                                                          \
    return syclemu::intrinsics::Remquo(static_cast<Wide>(x), static_cast<Wide>(y), &*quotient); \
  }
SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_SCALAR_REMQUO, remquo)

template <typename A, typename B, typename Pointer,
          typename Result = detail::IfFloatArray<detail::SharedValue<2, A, B>>,
          typename = detail::IfPointerTo<Pointer, detail::WithElement<A, int>>>
Result remquo(A x, B y, Pointer quotient) {
  SYCLEMU_RETURN_LANES(Result, sycl::remquo(x[i], y[i], &(*quotient)[i]));
}

#undef SYCLEMU_SCALAR_REMQUO
#undef SYCLEMU_SCALAR_WITH_OUTPUT
#undef SYCLEMU_MATH_WITH_OUTPUT
#undef SYCLEMU_MATH_WITH_INT
#undef SYCLEMU_SCALAR_WITH_INT
#undef SYCLEMU_SCALAR_TO_INT
#undef SYCLEMU_SCALAR_NAN
#undef SYCLEMU_SCALAR_3
#undef SYCLEMU_SCALAR_OWN_2
#undef SYCLEMU_MATH

}  // namespace sycl
