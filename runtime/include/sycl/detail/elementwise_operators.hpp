#pragma once

#include <sycl/detail/shape.hpp>
#include <type_traits>
#include <utility>

namespace sycl::detail {

template <typename Array, typename T>
inline constexpr bool kHasShapeOf = std::is_same_v<ValueOf<T>, Array>;

template <typename Array, typename T>
inline constexpr bool kIsOperandOf =
    kHasShapeOf<Array, T> || std::is_convertible_v<const T&, ElementOf<Array>>;

// The element type, if one operand has the shape of `Array` and the other has too or is a scalar.
template <typename Array, typename A, typename B>
using OperandElement = std::enable_if_t<(kHasShapeOf<Array, A> && kIsOperandOf<Array, B>) ||
                                            (kHasShapeOf<Array, B> && kIsOperandOf<Array, A>),
                                        ElementOf<Array>>;

// The result of assigning an `Array` to an `A`, if that has the same shape and can be written.
template <typename Array, typename A, typename Plain = std::remove_cv_t<std::remove_reference_t<A>>>
using Assigned = decltype(std::declval<std::enable_if_t<kHasShapeOf<Array, Plain>, A&>>() =
                              std::declval<ValueOf<Plain>>());

// The operators of `Array`, a vec or marray, and of the swizzles of its shape. Each exists where
// the elements have it. The `Array*` parameters keep different instantiations' friends distinct.
template <typename Array>
class ElementwiseOperators {
#define SYCLEMU_BINARY(op, Result)                                                           \
  template <typename A, typename B, typename T = OperandElement<Array, A, B>,                \
            typename = decltype(std::declval<T&>() op std::declval<T&>()), Array* = nullptr> \
  friend constexpr Result operator op(const A& a, const B& b) {                              \
    Result result{};                                                                         \
    for (int i = 0; i < Shape<Array>::kSize; ++i) {                                          \
      result[i] = ToLane<Result>(Lane<Array>(a, i) op Lane<Array>(b, i));                    \
    }                                                                                        \
    return result;                                                                           \
  }
#define SYCLEMU_ASSIGNING(op)                                                \
  SYCLEMU_BINARY(op, Array)                                                  \
  template <typename A, typename B = Array,                                  \
            typename T = OperandElement<Array, std::decay_t<A>, B>,          \
            typename = decltype(std::declval<T&>() op std::declval<T&>())>   \
  friend constexpr Assigned<Array, A> operator op## = (A && a, const B& b) { \
    return a = a op b;                                                       \
  }
#define SYCLEMU_UNARY(op, Result)                                         \
  template <typename A, typename T = OperandElement<Array, A, A>,         \
            typename = decltype(op std::declval<T&>()), Array* = nullptr> \
  friend constexpr Result operator op(const A& a) {                       \
    Result result{};                                                      \
    for (int i = 0; i < Shape<Array>::kSize; ++i)                         \
      result[i] = ToLane<Result>(op Lane<Array>(a, i));                   \
    return result;                                                        \
  }
#define SYCLEMU_STEP(op)                                                                           \
  template <typename A, typename T = ElementOf<Array>, typename = decltype(op std::declval<T&>())> \
  friend constexpr Assigned<Array, A> operator op(A&& a) {                                         \
    for (int i = 0; i < Shape<Array>::kSize; ++i) op a[i];                                         \
    return a;                                                                                      \
  }                                                                                                \
  template <typename A, typename T = ElementOf<Array>, typename = decltype(op std::declval<T&>()), \
            typename = Assigned<Array, A>>                                                         \
  friend constexpr Array operator op(A&& a, int) {                                                 \
    const Array old = a;                                                                           \
    op a;                                                                                          \
    return old;                                                                                    \
  }

  SYCLEMU_ASSIGNING(+)
  SYCLEMU_ASSIGNING(-)
  SYCLEMU_ASSIGNING(*)
  SYCLEMU_ASSIGNING(/)
  SYCLEMU_ASSIGNING(%)
  SYCLEMU_ASSIGNING(&)
  SYCLEMU_ASSIGNING(|)
  SYCLEMU_ASSIGNING(^)
  SYCLEMU_ASSIGNING(<<)
  SYCLEMU_ASSIGNING(>>)
  SYCLEMU_BINARY(==, MaskOf<Array>)
  SYCLEMU_BINARY(!=, MaskOf<Array>)
  SYCLEMU_BINARY(<, MaskOf<Array>)
  SYCLEMU_BINARY(>, MaskOf<Array>)
  SYCLEMU_BINARY(<=, MaskOf<Array>)
  SYCLEMU_BINARY(>=, MaskOf<Array>)
  SYCLEMU_BINARY(&&, MaskOf<Array>)
  SYCLEMU_BINARY(||, MaskOf<Array>)
  SYCLEMU_UNARY(+, Array)
  SYCLEMU_UNARY(-, Array)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wbool-operation"
  SYCLEMU_UNARY(~, Array)
#pragma GCC diagnostic pop
  SYCLEMU_UNARY(!, MaskOf<Array>)
  SYCLEMU_STEP(++)
  SYCLEMU_STEP(--)

#undef SYCLEMU_STEP
#undef SYCLEMU_UNARY
#undef SYCLEMU_ASSIGNING
#undef SYCLEMU_BINARY
};

}  // namespace sycl::detail
