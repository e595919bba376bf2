#pragma once

// Operations on the narrow values packed in a word. `Vec` is the vec type to view the word as.

#include <cstdint>
#include <sycl/bit_cast.hpp>
#include <sycl/builtins.hpp>
#include <syclcompat/detail/float_math.hpp>
#include <type_traits>

namespace syclcompat {

struct abs {
  template <typename T>
  auto operator()(T x) const {
    return sycl::abs(x);
  }
};

#define SYCLEMU_FUNCTOR(name)         \
  struct name {                       \
    template <typename T>             \
    auto operator()(T x, T y) const { \
      return sycl::name(x, y);        \
    }                                 \
  };
SYCLEMU_FUNCTOR(abs_diff)
SYCLEMU_FUNCTOR(add_sat)
SYCLEMU_FUNCTOR(hadd)
SYCLEMU_FUNCTOR(rhadd)
SYCLEMU_FUNCTOR(sub_sat)
#undef SYCLEMU_FUNCTOR

// `chose_first` tells whether the result is `x`, which wins a tie.
#define SYCLEMU_CHOOSER(name, function, wins)         \
  struct name {                                       \
    template <typename T>                             \
    auto operator()(T x, T y) const {                 \
      return sycl::function(x, y);                    \
    }                                                 \
    template <typename T>                             \
    T operator()(T x, T y, bool* chose_first) const { \
      *chose_first = x wins y;                        \
      return *chose_first ? x : y;                    \
    }                                                 \
  };
SYCLEMU_CHOOSER(maximum, max, >=)
SYCLEMU_CHOOSER(minimum, min, <=)
#undef SYCLEMU_CHOOSER

template <typename T, typename U>
using dot_product_acc_t =
    std::conditional_t<std::is_unsigned_v<T> && std::is_unsigned_v<U>, uint32_t, int32_t>;

namespace detail {

// One of the `Count` parts of a 32-bit integer, which have its signedness.
template <int Count, typename Word>
using Part =
    std::conditional_t<std::is_signed_v<Word>, std::conditional_t<Count == 2, int16_t, int8_t>,
                       std::conditional_t<Count == 2, uint16_t, uint8_t>>;

template <int Count, typename Word>
int32_t PartOf(Word word, int index) {
  static_assert(std::is_integral_v<Word> && sizeof(Word) == 4,
                "packed operands are 32-bit integers");
  return static_cast<Part<Count, Word>>(word >> (32 / Count * index));
}

// `sum` plus the products of the parts of `a` with as many bytes of `b`, from `first_byte` on.
template <int Count, typename T, typename U>
dot_product_acc_t<T, U> PackedDot(T a, U b, int first_byte, uint32_t sum) {
  for (int i = 0; i < Count; ++i) sum += PartOf<Count>(a, i) * PartOf<4>(b, first_byte + i);
  return sum;
}

// An operation that takes whole vectors is given them, so its true is -1 and not 1.
template <typename Vec, typename Op>
Vec Combine(const Vec& a, const Vec& b, Op op) {
  if constexpr (std::is_invocable_v<Op, Vec, Vec>) {
    return sycl::bit_cast<Vec>(op(a, b));
  } else {
    SYCLEMU_RETURN_LANES(Vec, static_cast<ElementOf<Vec>>(op(a[i], b[i])));
  }
}

}  // namespace detail

template <typename Vec, typename Op>
unsigned vectorized_unary(unsigned a, Op op) {
  return sycl::bit_cast<unsigned>(op(sycl::bit_cast<Vec>(a)));
}

template <typename Vec, typename Op>
unsigned vectorized_binary(unsigned a, unsigned b, Op op, bool need_relu = false) {
  const Vec result = detail::Combine(sycl::bit_cast<Vec>(a), sycl::bit_cast<Vec>(b), op);
  return sycl::bit_cast<unsigned>(need_relu ? syclcompat::relu(result) : result);
}

template <typename Vec, typename FirstOp, typename SecondOp>
unsigned vectorized_ternary(unsigned a, unsigned b, unsigned c, FirstOp first, SecondOp second,
                            bool need_relu = false) {
  return syclcompat::vectorized_binary<Vec>(syclcompat::vectorized_binary<Vec>(a, b, first), c,
                                            second, need_relu);
}

template <typename Vec, typename Op>
unsigned vectorized_binary_with_pred(unsigned a, unsigned b, Op op, bool* pred_hi, bool* pred_lo) {
  const auto x = sycl::bit_cast<Vec>(a);
  const auto y = sycl::bit_cast<Vec>(b);
  return sycl::bit_cast<unsigned>(Vec{op(x[0], y[0], pred_lo), op(x[1], y[1], pred_hi)});
}

template <typename Vec, typename Word>
Word vectorized_max(Word a, Word b) {
  return sycl::bit_cast<Word>(sycl::max(sycl::bit_cast<Vec>(a), sycl::bit_cast<Vec>(b)));
}

template <typename Vec, typename Word>
Word vectorized_min(Word a, Word b) {
  return sycl::bit_cast<Word>(sycl::min(sycl::bit_cast<Vec>(a), sycl::bit_cast<Vec>(b)));
}

// True is -1 for floating elements and 1 for integers.
template <typename Vec, typename Word>
Word vectorized_isgreater(Word a, Word b) {
  const auto greater = sycl::bit_cast<Vec>(a) > sycl::bit_cast<Vec>(b);
  return sycl::bit_cast<Word>(std::is_integral_v<detail::ElementOf<Vec>> ? -greater : greater);
}

template <typename Vec>
unsigned vectorized_sum_abs_diff(unsigned a, unsigned b) {
  const Vec distances = sycl::abs_diff(sycl::bit_cast<Vec>(a), sycl::bit_cast<Vec>(b));
  unsigned sum = 0;
  for (int i = 0; i < static_cast<int>(Vec::size()); ++i)
    sum += sycl::detail::Unsigned(distances[i]);
  return sum;
}

template <typename T, typename U>
dot_product_acc_t<T, U> dp2a_lo(T a, U b, dot_product_acc_t<T, U> c) {
  return detail::PackedDot<2>(a, b, 0, c);
}

template <typename T, typename U>
dot_product_acc_t<T, U> dp2a_hi(T a, U b, dot_product_acc_t<T, U> c) {
  return detail::PackedDot<2>(a, b, 2, c);
}

template <typename T, typename U>
dot_product_acc_t<T, U> dp4a(T a, U b, dot_product_acc_t<T, U> c) {
  return detail::PackedDot<4>(a, b, 0, c);
}

}  // namespace syclcompat
