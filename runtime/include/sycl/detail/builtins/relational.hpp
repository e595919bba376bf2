#pragma once

#include <limits>
#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/shape.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl {
namespace detail {

template <typename T>
using FloatArrayMask = MaskOf<IfFloatArray<T>>;

template <typename T>
SYCLEMU_INLINE bool TopBit(T x) {
  return __builtin_bit_cast(SignedOfSize<T>, x) < 0;
}

// The bits without the sign. They are ordered as magnitudes are, with NaNs above infinity.
template <typename T>
SYCLEMU_INLINE constexpr SignedOfSize<T> Magnitude(T x) {
  return __builtin_bit_cast(SignedOfSize<T>, x) & std::numeric_limits<SignedOfSize<T>>::max();
}
template <typename T>
inline constexpr auto kInfiniteMagnitude = Magnitude(std::numeric_limits<T>::infinity());
template <typename T>
inline constexpr auto kLeastNormalMagnitude = Magnitude(std::numeric_limits<T>::min());

// Whether a condition's element is true: a bool by its value, and an integer by its top bit.
template <typename T>
SYCLEMU_INLINE bool Holds(T x) {
  if constexpr (std::is_same_v<T, bool>) {
    return x;
  } else {
    return TopBit(x);
  }
}

template <typename Conditions>
int CountHolding(const Conditions& x) {
  int count = 0;
  for (int i = 0; i < Shape<Conditions>::kSize; ++i)
    count += Holds(Lane<ValueOf<Conditions>>(x, i)) ? 1 : 0;
  return count;
}

template <typename Conditions, typename T = ElementOf<Conditions>>
using Verdict =
    std::enable_if_t<(kIsInteger<T> && (std::is_signed_v<T> || std::is_same_v<T, char>)) ||
                         (std::is_same_v<T, bool> && Shape<Conditions>::kForm == Form::kMarray),
                     std::conditional_t<Shape<Conditions>::kForm == Form::kVec, int, bool>>;

template <typename T>
T Bitselect(T a, T b, T c) {
  using Bits = UnsignedOfSize<T>;
  const auto mask = __builtin_bit_cast(Bits, c);
  return __builtin_bit_cast(T, static_cast<Bits>((__builtin_bit_cast(Bits, a) & ~mask) |
                                                 (__builtin_bit_cast(Bits, b) & mask)));
}

// Whether `Conditions` can choose between the elements of two of `Array`.
template <typename Array, typename Conditions, typename C = ElementOf<Conditions>>
inline constexpr bool kCanSelect =
    kHasShapeOf<WithElement<Array, C>, Conditions> &&
    (Shape<Array>::kForm == Form::kVec ? kIsInteger<C> && sizeof(C) == sizeof(ElementOf<Array>)
                                       : std::is_same_v<C, bool>);

}  // namespace detail

#define SYCLEMU_TEST_1(Type, Wide, name, ...) \
  template <typename T = Type>                \
  SYCLEMU_INLINE bool name(Type x) {          \
    return __VA_ARGS__;                       \
  }
#define SYCLEMU_TEST_2(Type, Wide, name, ...) \
  template <typename = void>                  \
  SYCLEMU_INLINE bool name(Type x, Type y) {  \
    return __VA_ARGS__;                       \
  }
#define SYCLEMU_RELATIONAL(count, name, ...)                       \
  SYCLEMU_FOR_FLOAT_TYPES(SYCLEMU_TEST_##count, name, __VA_ARGS__) \
  SYCLEMU_ELEMENTWISE(name, count, detail::FloatArrayMask, sycl::name)

SYCLEMU_RELATIONAL(1, isfinite, detail::Magnitude<T>(x) < detail::kInfiniteMagnitude<T>)
SYCLEMU_RELATIONAL(1, isinf, detail::Magnitude<T>(x) == detail::kInfiniteMagnitude<T>)
SYCLEMU_RELATIONAL(1, isnan, detail::Magnitude<T>(x) > detail::kInfiniteMagnitude<T>)
SYCLEMU_RELATIONAL(1, isnormal,
                   detail::Magnitude<T>(x) >= detail::kLeastNormalMagnitude<T> && sycl::isfinite(x))
SYCLEMU_RELATIONAL(1, signbit, detail::TopBit<T>(x))
SYCLEMU_RELATIONAL(2, isequal, x == y)
SYCLEMU_RELATIONAL(2, isnotequal, x != y)
SYCLEMU_RELATIONAL(2, isgreater, x > y)
SYCLEMU_RELATIONAL(2, isgreaterequal, x >= y)
SYCLEMU_RELATIONAL(2, isless, x < y)
SYCLEMU_RELATIONAL(2, islessequal, x <= y)
SYCLEMU_RELATIONAL(2, islessgreater, x<y || x> y)
SYCLEMU_RELATIONAL(2, isordered, x == x && y == y)
SYCLEMU_RELATIONAL(2, isunordered, x != x || y != y)

#undef SYCLEMU_RELATIONAL
#undef SYCLEMU_TEST_2
#undef SYCLEMU_TEST_1

template <typename A>
SYCLEMU_INLINE detail::Verdict<A> any(A x) {
  return detail::CountHolding(x) > 0;
}

template <typename A>
SYCLEMU_INLINE detail::Verdict<A> all(A x) {
  return detail::CountHolding(x) == detail::Shape<A>::kSize;
}

SYCLEMU_ELEMENTWISE(bitselect, 3, detail::IfNumbers, detail::Bitselect)

template <typename T, typename = std::enable_if_t<detail::kIsScalar<T>, detail::IfNumbers<T>>>
SYCLEMU_INLINE T select(T a, T b, bool condition) {
  return condition ? b : a;
}

template <typename A, typename B, typename C,
          typename Result = detail::IfArray<detail::IfNumbers<detail::SharedValue<2, A, B>>>,
          typename = std::enable_if_t<detail::kCanSelect<Result, C>>>
SYCLEMU_INLINE Result select(A a, B b, C conditions) {
  SYCLEMU_RETURN_LANES(Result, detail::Holds(conditions[i]) ? b[i] : a[i]);
}

}  // namespace sycl
