// The identities of the standard operations. As in DPC++, vec, marray and std::complex have them
// too.
#pragma once

#include <limits>
#include <sycl/functional.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>
#include <utility>

namespace sycl {

namespace detail {

// Recognised by shape, which std::complex and the complex extension share.
template <class T, class = void>
inline constexpr bool kIsComplex = false;
template <template <class> class Complex, class T>
inline constexpr bool
    kIsComplex<Complex<T>, std::void_t<decltype(std::declval<Complex<T>&>().imag(T()))>> = true;

template <class T>
constexpr bool HasIdentity(Operation operation) {
  if constexpr (!kIsScalar<T>) {
    return HasIdentity<ElementOf<T>>(operation);
  } else {
    const bool real = std::is_arithmetic_v<T> || std::is_same_v<T, half> ||
                      std::is_same_v<T, ext::oneapi::bfloat16>;
    switch (operation) {
      case Operation::kPlus:
      case Operation::kMultiplies:
        return real || kIsComplex<T>;
      case Operation::kBitAnd:
      case Operation::kBitOr:
      case Operation::kBitXor:
        return std::is_integral_v<T>;
      case Operation::kLogicalAnd:
      case Operation::kLogicalOr:
        return std::is_same_v<T, bool>;
      case Operation::kMinimum:
      case Operation::kMaximum:
        return real;
      default:
        return false;
    }
  }
}

template <class T, Operation Op>
constexpr T Identity() {
  using Limits = std::numeric_limits<T>;
  if constexpr (!kIsScalar<T>) {
    return T(Identity<ElementOf<T>, Op>());
  } else if constexpr (Op == Operation::kMultiplies || Op == Operation::kLogicalAnd) {
    return T(1);
  } else if constexpr (Op == Operation::kBitAnd) {
    return static_cast<T>(-1);
  } else if constexpr (Op == Operation::kMinimum || Op == Operation::kMaximum) {
    if constexpr (std::is_integral_v<T>) {
      return Op == Operation::kMinimum ? Limits::max() : Limits::lowest();
    } else {
      return T(Op == Operation::kMinimum ? __builtin_inff() : -__builtin_inff());
    }
  } else {
    return T(0);
  }
}

template <class T, Operation Op, bool = HasIdentity<T>(Op)>
struct IdentityMember {};
template <class T, Operation Op>
struct IdentityMember<T, Op, true> {
  static constexpr T value = Identity<T, Op>();
};

}  // namespace detail

template <class BinaryOperation, class AccumulatorT>
struct has_known_identity : std::bool_constant<detail::HasIdentity<std::remove_cv_t<AccumulatorT>>(
                                detail::kOperationOf<std::decay_t<BinaryOperation>>)> {};
template <class BinaryOperation, class AccumulatorT>
inline constexpr bool has_known_identity_v =
    has_known_identity<BinaryOperation, AccumulatorT>::value;

template <class BinaryOperation, class AccumulatorT>
struct known_identity
    : detail::IdentityMember<std::remove_cv_t<AccumulatorT>,
                             detail::kOperationOf<std::decay_t<BinaryOperation>>> {};
template <class BinaryOperation, class AccumulatorT>
inline constexpr AccumulatorT known_identity_v =
    known_identity<BinaryOperation, AccumulatorT>::value;

namespace detail {

template <class BinaryOperation, class T>
constexpr T RequiredIdentity() {
  static_assert(has_known_identity_v<BinaryOperation, T>,
                "This operation has no known identity for this type: pass an initial value");
  return known_identity<BinaryOperation, T>::value;
}

}  // namespace detail
}  // namespace sycl
