// The operators of simd, simd_mask and simd_view, each written once for all three.
#pragma once

#include <sycl/ext/intel/esimd/detail/vector_traits.hpp>
#include <type_traits>

#include "simd/lanes/lanes.h"

namespace sycl::ext::intel::esimd::detail {

// Gives `operand` as N elements of type T, without a copy if it already is that.
template <class T, int N, class X>
SYCLEMU_SIMD_INLINE decltype(auto) As(const X& operand) {
  if constexpr (kLengthOf<X> == 0) {
    return lanes::Splat<T>{lanes::ConvertLane<T>(operand)};
  } else if constexpr (kLengthOf<X> != N) {
    static_assert(kLengthOf<X> == 1, "the operands have different lengths");
    return lanes::Splat<T>{lanes::ConvertLane<T>(Lanes(operand.read())[0])};
  } else if constexpr (!std::is_same_v<typename X::element_type, T>) {
    return simd<T, N>(operand);
  } else if constexpr (is_any_simd_view_type_v<X>) {
    return operand.read();
  } else {
    return operand;
  }
}

template <class X>
SYCLEMU_INLINE auto Source(const X& operand) {
  if constexpr (kIsVector<X>) {
    return Lanes(operand);
  } else {
    return operand;
  }
}

// Converts the operands, vectors or scalars, to T and applies `operation` to each lane of them.
template <class Result, class T = typename Result::element_type, class Operation, class... Operands>
SYCLEMU_SIMD_INLINE Result Map(Operation operation, const Operands&... operands) {
  Result result;
  lanes::Map<Result::length>(operation, Lanes(result),
                             detail::Source(detail::As<T, Result::length>(operands))...);
  return result;
}

// Which operators a pair of types has. Masks mix only with masks and scalars.
template <class A, class B>
struct OperandPair {
  using ElementA = typename Operand<A>::Element;
  using ElementB = typename Operand<B>::Element;
  static constexpr bool kHasMask = Operand<A>::kIsMask || Operand<B>::kIsMask;
  static constexpr bool kAny = is_valid_simd_elem_type_v<ElementA> &&
                               is_valid_simd_elem_type_v<ElementB> &&
                               (kIsVector<A> != kIsVector<B> ||
                                (kIsVector<A> && Operand<A>::kIsMask == Operand<B>::kIsMask));
  static constexpr bool kMasks = kAny && kHasMask;
  static constexpr bool kNumbers = kAny && !kHasMask;
  static constexpr bool kBits =
      kAny && std::is_integral_v<ElementA> && std::is_integral_v<ElementB>;
  static constexpr bool kIntegers = kBits && kNumbers;
};

template <class Operation, class A, class B>
SYCLEMU_SIMD_INLINE auto Binary(const A& a, const B& b) {
  static_assert(kLengthOf<A> == kLengthOf<B> || !kIsVector<A> || !kIsVector<B> ||
                    (is_any_simd_view_type_v<A> && is_any_simd_view_type_v<B>),
                "the operands have different lengths");
  using Computation = computation_type<A, B>;
  using Mask = simd_mask<Computation::kLength>;
  if constexpr (OperandPair<A, B>::kMasks) {
    return detail::Map<Mask>(Operation{}, a, b);
  } else if constexpr (std::is_base_of_v<lanes::Predicate, Operation>) {
    return detail::Map<Mask, typename Computation::Element>(Operation{}, a, b);
  } else {
    return detail::Map<typename Computation::type>(Operation{}, a, b);
  }
}

// Scalars come by value: a reference would oblige a lambda to capture a constant.
#define SYCLEMU_BINARY_FORM(op, Operation, kAllowed, IfA, IfB, ...) \
  template <class A, class B, IfA<A> = 0, IfB<B> = 0,               \
            std::enable_if_t<OperandPair<A, B>::kAllowed, int> = 0> \
  SYCLEMU_SIMD_INLINE auto operator op(__VA_ARGS__) {               \
    return detail::Binary<lanes::Operation>(a, b);                  \
  }
#define SYCLEMU_BINARY_OPERATOR(op, Operation, kAllowed)                                   \
  SYCLEMU_BINARY_FORM(op, Operation, kAllowed, IfVector, IfVector, const A& a, const B& b) \
  SYCLEMU_BINARY_FORM(op, Operation, kAllowed, IfVector, IfNoVector, const A& a, B b)      \
  SYCLEMU_BINARY_FORM(op, Operation, kAllowed, IfNoVector, IfVector, A a, const B& b)

// The left side of an assignment may be a temporary, since views usually are.
#define SYCLEMU_ASSIGNING_FORM(op, Operation, kAllowed, IfB, Right)                            \
  template <class A, class B, class Target = std::remove_reference_t<A>, IfVector<Target> = 0, \
            IfB<B> = 0, std::enable_if_t<OperandPair<Target, B>::kAllowed, int> = 0>           \
  SYCLEMU_SIMD_INLINE Target& operator op(A&& a, Right b) {                                    \
    a.write(detail::Binary<lanes::Operation>(a, b));                                           \
    return a;                                                                                  \
  }
#define SYCLEMU_ASSIGNING_OPERATOR(op, Operation, kAllowed)               \
  SYCLEMU_BINARY_OPERATOR(op, Operation, kAllowed)                        \
  SYCLEMU_ASSIGNING_FORM(op## =, Operation, kAllowed, IfVector, const B&) \
  SYCLEMU_ASSIGNING_FORM(op## =, Operation, kAllowed, IfNoVector, B)

SYCLEMU_ASSIGNING_OPERATOR(+, Add, kNumbers)
SYCLEMU_ASSIGNING_OPERATOR(-, Subtract, kNumbers)
SYCLEMU_ASSIGNING_OPERATOR(*, Multiply, kNumbers)
SYCLEMU_ASSIGNING_OPERATOR(/, Divide, kNumbers)
SYCLEMU_ASSIGNING_OPERATOR(%, Remainder, kIntegers)
SYCLEMU_ASSIGNING_OPERATOR(<<, ShiftLeft, kIntegers)
SYCLEMU_ASSIGNING_OPERATOR(>>, ShiftRight, kIntegers)
SYCLEMU_ASSIGNING_OPERATOR(&, BitAnd, kBits)
SYCLEMU_ASSIGNING_OPERATOR(|, BitOr, kBits)
SYCLEMU_ASSIGNING_OPERATOR(^, BitXor, kBits)
SYCLEMU_BINARY_OPERATOR(==, Equal, kAny)
SYCLEMU_BINARY_OPERATOR(!=, NotEqual, kAny)
SYCLEMU_BINARY_OPERATOR(<, Less, kNumbers)
SYCLEMU_BINARY_OPERATOR(<=, LessOrEqual, kNumbers)
SYCLEMU_BINARY_OPERATOR(>, Greater, kNumbers)
SYCLEMU_BINARY_OPERATOR(>=, GreaterOrEqual, kNumbers)
SYCLEMU_BINARY_OPERATOR(&&, BothSet, kMasks)
SYCLEMU_BINARY_OPERATOR(||, EitherSet, kMasks)
#undef SYCLEMU_ASSIGNING_OPERATOR
#undef SYCLEMU_ASSIGNING_FORM
#undef SYCLEMU_BINARY_OPERATOR
#undef SYCLEMU_BINARY_FORM

template <class A>
using IfNumbers = std::enable_if_t<OperandPair<std::remove_reference_t<A>, int>::kNumbers, int>;
template <class A>
using IfBits = std::enable_if_t<OperandPair<A, int>::kBits, int>;

// Unary operators do not promote.
template <class A, IfNumbers<A> = 0>
SYCLEMU_SIMD_INLINE typename A::value_type operator+(const A& a) {
  return a.read();
}

template <class A, IfNumbers<A> = 0>
SYCLEMU_SIMD_INLINE typename A::value_type operator-(const A& a) {
  static_assert(!std::is_unsigned_v<typename A::element_type> || is_any_simd_view_type_v<A>,
                "a simd of unsigned elements cannot be negated");
  return detail::Map<typename A::value_type>(lanes::Negate{}, a);
}

template <class A, IfBits<A> = 0>
SYCLEMU_SIMD_INLINE typename A::value_type operator~(const A& a) {
  return detail::Map<typename A::value_type>(lanes::BitNot{}, a);
}

template <class A, IfBits<A> = 0>
SYCLEMU_SIMD_INLINE auto operator!(const A& a) {
  return detail::Map<simd_mask<A::length>, typename A::element_type>(lanes::Equal{}, a, 0);
}

template <class A, IfNumbers<A> = 0>
SYCLEMU_SIMD_INLINE std::remove_reference_t<A>& operator++(A&& a) {
  return a += 1;
}

template <class A, IfNumbers<A> = 0>
SYCLEMU_SIMD_INLINE std::remove_reference_t<A>& operator--(A&& a) {
  return a -= 1;
}

template <class A, IfNumbers<A> = 0>
SYCLEMU_SIMD_INLINE auto operator++(A&& a, int) {
  auto before = a.read();
  a += 1;
  return before;
}

template <class A, IfNumbers<A> = 0>
SYCLEMU_SIMD_INLINE auto operator--(A&& a, int) {
  auto before = a.read();
  a -= 1;
  return before;
}

}  // namespace sycl::ext::intel::esimd::detail
