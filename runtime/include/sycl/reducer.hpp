// A kernel's view of a reduction variable.
#pragma once

#include <cstddef>
#include <sycl/detail/internal.hpp>
#include <sycl/functional.hpp>
#include <type_traits>

namespace sycl {
namespace detail {

// An operation on Cells, which hold partial results, and the Cell that it ignores.
template <class T, class Op, bool HasIdentity>
struct Monoid {
  using Cell = T;

  SYCLEMU_INLINE Cell operator()(const Cell& a, const Cell& b) const {
    return static_cast<T>(op(a, b));
  }
  static void Extract(const Cell& cell, T& to) { to = cell; }

  Op op;
  Cell identity;
};

// Without an identity, an empty Cell serves as one.
template <class T, class Op>
struct Monoid<T, Op, false> {
  struct Cell {
    Cell() : none(0), full(false) {}
    Cell(const T& held) : value(held), full(true) {}

    union {
      char none;
      T value;
    };
    bool full;
  };

  Cell operator()(const Cell& a, const Cell& b) const {
    if (!a.full || !b.full) return a.full ? a : b;
    return static_cast<T>(op(a.value, b.value));
  }
  static void Extract(const Cell& cell, T& to) {
    if (cell.full) to = cell.value;
  }

  Op op;
  Cell identity = {};
};

}  // namespace detail

// The operators are members, so that they apply to the temporary that a subscript gives.
template <class T, class BinaryOperation, int Dimensions, bool HasIdentity>
class reducer {
  using Monoid = detail::Monoid<T, BinaryOperation, HasIdentity>;
  using Operation = detail::Operation;

  template <class Op, Operation Wanted, bool Also = true>
  using If = std::enable_if_t<Dimensions == 0 && detail::kOperationOf<Op> == Wanted && Also, int>;
  static constexpr bool kBits = std::is_integral_v<detail::ElementOf<T>>;
  static constexpr bool kCounts = std::is_integral_v<T> && !std::is_same_v<T, bool>;

 public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer&) = delete;
  reducer& operator=(const reducer&) = delete;

  template <int D = Dimensions, std::enable_if_t<D == 0, int> = 0>
  SYCLEMU_INLINE reducer& combine(const T& partial) {
    *cells_ = monoid_(*cells_, partial);
    return *this;
  }

  template <int D = Dimensions, std::enable_if_t<(D > 0), int> = 0>
  SYCLEMU_INLINE reducer<T, BinaryOperation, 0, HasIdentity> operator[](size_t index) {
    return detail::Internal::Make<reducer<T, BinaryOperation, 0, HasIdentity>>(monoid_,
                                                                               cells_ + index);
  }

  template <bool Known = HasIdentity, std::enable_if_t<Known, int> = 0>
  T identity() const {
    return monoid_.identity;
  }

#define SYCLEMU_SHORTHAND(op, operation, available)                                  \
  template <class Op = BinaryOperation, If<Op, Operation::operation, available> = 0> \
  SYCLEMU_INLINE reducer& operator op(const T& partial) {                            \
    return combine(partial);                                                         \
  }
  SYCLEMU_SHORTHAND(+=, kPlus, true)
  SYCLEMU_SHORTHAND(*=, kMultiplies, true)
  SYCLEMU_SHORTHAND(&=, kBitAnd, kBits)
  SYCLEMU_SHORTHAND(|=, kBitOr, kBits)
  SYCLEMU_SHORTHAND(^=, kBitXor, kBits)
#undef SYCLEMU_SHORTHAND

  template <class Op = BinaryOperation, If<Op, Operation::kPlus, kCounts> = 0>
  reducer& operator++() {
    return combine(1);
  }
  template <class Op = BinaryOperation, If<Op, Operation::kPlus, kCounts> = 0>
  void operator++(int) {
    combine(1);
  }

 private:
  friend struct detail::Internal;
  SYCLEMU_INLINE reducer(const Monoid& monoid, typename Monoid::Cell* cells)
      : monoid_(monoid), cells_(cells) {}

  const Monoid& monoid_;
  typename Monoid::Cell* cells_;
};

}  // namespace sycl

template <class T, class Op>
inline constexpr bool syclemu::intrinsics::kCommutes<sycl::detail::Monoid<T, Op, true>> =
    syclemu::intrinsics::kCommutes<Op>;
