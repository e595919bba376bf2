// The function objects of group algorithms and reductions.
#pragma once

#include <cstddef>
#include <functional>
#include <sycl/detail/shape.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/commutes.h"

namespace sycl {

// The standard's own, so that std::plus has an identity too, and `plus` is not ambiguous in a
// program that uses both namespaces.
using std::bit_and;
using std::bit_or;
using std::bit_xor;
using std::multiplies;
using std::plus;

// Unlike the standard's, these two give a T.
template <class T = void>
struct logical_and {
  SYCLEMU_INLINE constexpr T operator()(const T& x, const T& y) const { return x && y; }
};
template <>
struct logical_and<void> : std::logical_and<> {};

template <class T = void>
struct logical_or {
  SYCLEMU_INLINE constexpr T operator()(const T& x, const T& y) const { return x || y; }
};
template <>
struct logical_or<void> : std::logical_or<> {};

namespace detail {

// Gives `x` unless `y` beats it. Vectors are compared element by element.
template <bool Smaller>
struct Extreme {
  using is_transparent = void;

  template <class T, class U>
  SYCLEMU_INLINE constexpr std::common_type_t<T, U> operator()(const T& x, const U& y) const {
    using Common = std::common_type_t<T, U>;
    const Common& a = x;
    const Common& b = y;
    if constexpr (!kIsScalar<Common>) {
      Common result = a;
      for (size_t i = 0; i < Common::size(); ++i) result[i] = (*this)(a[i], b[i]);
      return result;
    } else if constexpr (Smaller) {
      return b < a ? b : a;
    } else {
      return a < b ? b : a;
    }
  }
};

}  // namespace detail

template <class T = void>
struct minimum {
  SYCLEMU_INLINE constexpr T operator()(const T& x, const T& y) const {
    return detail::Extreme<true>()(x, y);
  }
};
template <>
struct minimum<void> : detail::Extreme<true> {};

template <class T = void>
struct maximum {
  SYCLEMU_INLINE constexpr T operator()(const T& x, const T& y) const {
    return detail::Extreme<false>()(x, y);
  }
};
template <>
struct maximum<void> : detail::Extreme<false> {};

namespace detail {

enum class Operation {
  kOther,
  kPlus,
  kMultiplies,
  kBitAnd,
  kBitOr,
  kBitXor,
  kLogicalAnd,
  kLogicalOr,
  kMinimum,
  kMaximum,
};

template <class Op>
inline constexpr Operation kOperationOf = Operation::kOther;
template <class T>
inline constexpr Operation kOperationOf<plus<T>> = Operation::kPlus;
template <class T>
inline constexpr Operation kOperationOf<multiplies<T>> = Operation::kMultiplies;
template <class T>
inline constexpr Operation kOperationOf<bit_and<T>> = Operation::kBitAnd;
template <class T>
inline constexpr Operation kOperationOf<bit_or<T>> = Operation::kBitOr;
template <class T>
inline constexpr Operation kOperationOf<bit_xor<T>> = Operation::kBitXor;
template <class T>
inline constexpr Operation kOperationOf<logical_and<T>> = Operation::kLogicalAnd;
template <class T>
inline constexpr Operation kOperationOf<std::logical_and<T>> = Operation::kLogicalAnd;
template <class T>
inline constexpr Operation kOperationOf<logical_or<T>> = Operation::kLogicalOr;
template <class T>
inline constexpr Operation kOperationOf<std::logical_or<T>> = Operation::kLogicalOr;
template <class T>
inline constexpr Operation kOperationOf<minimum<T>> = Operation::kMinimum;
template <class T>
inline constexpr Operation kOperationOf<maximum<T>> = Operation::kMaximum;

}  // namespace detail

namespace ext::oneapi {
using sycl::bit_and;
using sycl::bit_or;
using sycl::bit_xor;
using sycl::maximum;
using sycl::minimum;
using sycl::multiplies;
using sycl::plus;
}  // namespace ext::oneapi

}  // namespace sycl

#define SYCLEMU_COMMUTES(name) \
  template <class T>           \
  inline constexpr bool syclemu::intrinsics::kCommutes<sycl::name<T>> = true
SYCLEMU_COMMUTES(bit_and);
SYCLEMU_COMMUTES(bit_or);
SYCLEMU_COMMUTES(bit_xor);
SYCLEMU_COMMUTES(logical_and);
SYCLEMU_COMMUTES(logical_or);
SYCLEMU_COMMUTES(maximum);
SYCLEMU_COMMUTES(minimum);
SYCLEMU_COMMUTES(multiplies);
SYCLEMU_COMMUTES(plus);
#undef SYCLEMU_COMMUTES
