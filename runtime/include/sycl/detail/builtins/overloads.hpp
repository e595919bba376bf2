#pragma once

// Turns a scalar function into a built-in function's set of overloads.

#include <cstddef>
#include <sycl/detail/shape.hpp>
#include <sycl/half_type.hpp>
#include <sycl/marray.hpp>
#include <sycl/vector.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl::detail {

template <typename T>
inline constexpr bool kIsInteger = std::is_integral_v<T> && !std::is_same_v<T, bool>;

// The value type of `Count` arguments that share one, and otherwise a substitution failure.
template <size_t Count, typename... Arguments>
struct Shared {};
template <size_t Count, typename First, typename... Rest>
struct Shared<Count, First, Rest...>
    : std::enable_if<Count == 1 + sizeof...(Rest) && (kHasShapeOf<ValueOf<First>, Rest> && ...),
                     ValueOf<First>> {};
template <size_t Count, typename... Arguments>
using SharedValue = typename Shared<Count, Arguments...>::type;

// Each of these is `T` if `T` is of that kind, and otherwise a substitution failure.
template <typename T>
using IfArray = std::enable_if_t<!kIsScalar<T>, T>;
template <typename T>
using IfFloats = std::enable_if_t<kIsFloat<ElementOf<T>>, T>;
template <typename T>
using IfFloatArray = IfArray<IfFloats<T>>;
template <typename T>
using IfIntegers = std::enable_if_t<kIsInteger<ElementOf<T>>, T>;
template <typename T>
using IfNumbers = std::enable_if_t<kIsInteger<ElementOf<T>> || kIsFloat<ElementOf<T>>, T>;

// g++ would vectorise a short loop by itself, and so never the kernel's loop around it.
#ifdef __clang__
#define SYCLEMU_UNROLL_LANES
#else
#define SYCLEMU_UNROLL_LANES _Pragma("GCC unroll 4")
#endif

// Bodies for a function that returns `Result`; `lane` is an expression in the element index `i`.
#define SYCLEMU_RETURN_LANES(Result, lane)                                              \
  Result result{};                                                                      \
  SYCLEMU_UNROLL_LANES for (int i = 0; i < ::sycl::detail::Shape<Result>::kSize; ++i) { \
    result[i] = ::sycl::detail::ToLane<Result>(lane);                                   \
  }                                                                                     \
  return result

// Defines `name` for `count` arguments of one shape, as `function` of each element. `ResultFor`
// maps their value type to the result's, or rejects it.
#define SYCLEMU_ELEMENTWISE(name, count, ResultFor, function)                                     \
  template <typename... A, typename Result = ResultFor<::sycl::detail::SharedValue<count, A...>>> \
  SYCLEMU_INLINE Result name(A... arguments) {                                                    \
    if constexpr (::sycl::detail::kIsScalar<Result>) {                                            \
      return static_cast<Result>(function(arguments...));                                         \
    } else {                                                                                      \
      SYCLEMU_RETURN_LANES(Result, function(arguments[i]...));                                    \
    }                                                                                             \
  }

// Adds `name`(array, scalar) to an elementwise function.
#define SYCLEMU_WITH_SCALAR_SECOND(name, ResultFor)                                           \
  template <typename A,                                                                       \
            typename Result = ::sycl::detail::IfArray<ResultFor<::sycl::detail::ValueOf<A>>>> \
  SYCLEMU_INLINE Result name(A x, ::sycl::detail::ElementOf<A> y) {                           \
    return name(Result(x), Result(y));                                                        \
  }

// Expands `Define`(T, Promoted, ...) for each floating type and the type that it computes in.
#define SYCLEMU_FOR_FLOAT_TYPES(Define, ...)                            \
  Define(float, float, __VA_ARGS__) Define(double, double, __VA_ARGS__) \
      Define(half, float, __VA_ARGS__)

// Scalar overloads whose parameters are not deduced, so arguments convert as for a plain function.
#define SYCLEMU_SCALAR_1(T, Wide, name, function) \
  template <typename = void>                      \
  SYCLEMU_INLINE T name(T x) {                    \
    return function(static_cast<Wide>(x));        \
  }
#define SYCLEMU_SCALAR_2(T, Wide, name, function)                \
  template <typename = void>                                     \
  SYCLEMU_INLINE T name(T x, T y) {                              \
    return function(static_cast<Wide>(x), static_cast<Wide>(y)); \
  }

}  // namespace sycl::detail
