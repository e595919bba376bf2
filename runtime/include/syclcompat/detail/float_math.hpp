#pragma once

#include <functional>
#include <limits>
#include <sycl/builtins.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/ext/oneapi/experimental/bfloat16_math.hpp>
#include <type_traits>

namespace syclcompat {
namespace detail {

using sycl::detail::ElementOf;
using sycl::detail::kIsAnyFloat;
using sycl::detail::kIsScalar;
using sycl::detail::Promoted;

// The type in which two scalars meet: that of their sum, unless they are alike.
template <typename T, typename U>
using Common =
    std::conditional_t<std::is_same_v<T, U>, T, decltype(std::declval<T>() + std::declval<U>())>;
template <typename T, typename U>
using CommonOfOneKind = std::enable_if_t<(std::is_integral_v<T> && std::is_integral_v<U>) ||
                                             (kIsAnyFloat<T> && kIsAnyFloat<U>),
                                         Common<T, U>>;
template <typename T, typename U>
using CommonShape = sycl::detail::WithElement<T, Common<ElementOf<T>, ElementOf<U>>>;

// `Result`, if `T` is a vec or marray of two.
template <typename T, typename Result = T>
using IfPair = std::enable_if_t<sycl::detail::Shape<T>::kSize == 2, Result>;
template <typename T, typename Result = T>
using IfScalar = std::enable_if_t<kIsScalar<T>, Result>;

template <typename T>
bool IsNan(T x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}

inline unsigned HalfWordMask(bool low, bool high) {
  return (low ? 0xffffU : 0) | (high ? 0xffff0000U : 0);
}

}  // namespace detail

template <typename T>
T length(const T* values, int count) {
  detail::Promoted<T> sum = 0;
  for (int i = 0; i < count; ++i)
    sum = sycl::hypot(sum, static_cast<detail::Promoted<T>>(values[i]));
  return sum;
}

inline float fast_length(const float* values, int count) {
  float sum_of_squares = 0;
  for (int i = 0; i < count; ++i) sum_of_squares += values[i] * values[i];
  return sycl::sqrt(sum_of_squares);
}

// With a NaN, compare is false even for std::not_equal_to<>, and unordered_compare is true.
template <typename T, typename Op>
detail::IfScalar<T, bool> compare(T a, T b, Op op) {
  if constexpr (std::is_same_v<Op, std::not_equal_to<>>) return a < b || b < a;
  return op(a, b);
}

template <typename T, typename Op>
detail::IfScalar<T, bool> unordered_compare(T a, T b, Op op) {
  return detail::IsNan(a) || detail::IsNan(b) || op(a, b);
}

// Over pairs: an answer of 1 or 0 for each, whether both hold, and 16 mask bits for each.
#define SYCLEMU_PAIR_COMPARISONS(name)                                            \
  template <typename T, typename Op>                                              \
  detail::IfPair<T> name(T a, T b, Op op) {                                       \
    return T(syclcompat::name(a[0], b[0], op), syclcompat::name(a[1], b[1], op)); \
  }                                                                               \
  template <typename T, typename Op>                                              \
  detail::IfPair<T, unsigned> name##_mask(T a, T b, Op op) {                      \
    const T holds = syclcompat::name(a, b, op);                                   \
    return detail::HalfWordMask(holds[0] != 0, holds[1] != 0);                    \
  }                                                                               \
  template <typename T, typename Op>                                              \
  detail::IfPair<T, bool> name##_both(T a, T b, Op op) {                          \
    return syclcompat::name##_mask(a, b, op) == ~0U;                              \
  }
SYCLEMU_PAIR_COMPARISONS(compare)
SYCLEMU_PAIR_COMPARISONS(unordered_compare)
#undef SYCLEMU_PAIR_COMPARISONS

template <typename T>
detail::IfPair<T> isnan(T a) {
  return T(detail::IsNan(a[0]), detail::IsNan(a[1]));
}

template <typename T>
T clamp(T value, T low, T high) {
  if constexpr (!std::is_same_v<detail::ElementOf<T>, sycl::ext::oneapi::bfloat16>) {
    return sycl::clamp(value, low, high);
  } else if constexpr (detail::kIsScalar<T>) {
    return sycl::detail::Clamp(value, low, high);
  } else {
    SYCLEMU_RETURN_LANES(T, syclcompat::clamp(value[i], low[i], high[i]));
  }
}

// Negative values become zero. A NaN stays.
template <typename T>
T relu(T a) {
  if constexpr (detail::kIsScalar<T>) {
    return a < T(0) ? T(0) : a;
  } else {
    SYCLEMU_RETURN_LANES(T, syclcompat::relu(a[i]));
  }
}

template <typename T>
std::enable_if_t<sycl::detail::kIsFloat<T>, T> cbrt(T x) {
  return sycl::cbrt(x);
}

// The plain form ignores a NaN, and the _nan form returns it.
#define SYCLEMU_EXTREMUM(name)                                                                   \
  template <typename T, typename U, typename Result = detail::CommonOfOneKind<T, U>>             \
  Result name(T a, U b) {                                                                        \
    if constexpr (std::is_integral_v<Result>) {                                                  \
      return sycl::name(static_cast<Result>(a), static_cast<Result>(b));                         \
    } else {                                                                                     \
      using Wide = detail::Promoted<Result>;                                                     \
      return sycl::f##name(static_cast<Wide>(a), static_cast<Wide>(b));                          \
    }                                                                                            \
  }                                                                                              \
  template <typename T, typename U, typename Result = detail::CommonShape<T, U>>                 \
  Result f##name##_nan(T a, U b) {                                                               \
    if constexpr (detail::kIsScalar<T>) {                                                        \
      if (detail::IsNan(a) || detail::IsNan(b)) return std::numeric_limits<Result>::quiet_NaN(); \
      return syclcompat::name(a, b);                                                             \
    } else {                                                                                     \
      SYCLEMU_RETURN_LANES(Result, syclcompat::f##name##_nan(a[i], b[i]));                       \
    }                                                                                            \
  }
SYCLEMU_EXTREMUM(max)
SYCLEMU_EXTREMUM(min)
#undef SYCLEMU_EXTREMUM

// The result has the base's type if that is float, and is otherwise a double.
template <typename T, typename U,
          typename Result = std::conditional_t<std::is_same_v<T, float>, float, double>>
Result pow(T base, U exponent) {
  if constexpr (std::is_same_v<U, int>) {
    return sycl::pown(static_cast<Result>(base), exponent);
  } else {
    return sycl::pow(static_cast<Result>(base), static_cast<Result>(exponent));
  }
}

// Complex numbers are pairs, the real part first.
template <typename T>
detail::IfPair<T> cmul_add(T x, T y, T z) {
  return T(x[0] * y[0] - x[1] * y[1] + z[0], x[0] * y[1] + x[1] * y[0] + z[1]);
}

template <typename T>
sycl::vec<T, 2> cmul(sycl::vec<T, 2> x, sycl::vec<T, 2> y) {
  return syclcompat::cmul_add(x, y, -sycl::vec<T, 2>(0));
}

template <typename T>
sycl::vec<T, 2> conj(sycl::vec<T, 2> x) {
  return {x[0], -x[1]};
}

template <typename T>
T cabs(sycl::vec<T, 2> x) {
  return sycl::hypot(x[0], x[1]);
}

// The divisor is scaled by a power of two first, so that its square stays in range.
template <typename T>
sycl::vec<T, 2> cdiv(sycl::vec<T, 2> x, sycl::vec<T, 2> y) {
  const T larger = sycl::fmax(sycl::fabs(y[0]), sycl::fabs(y[1]));
  if (larger == 0) return x / larger;
  const int exponent = sycl::isfinite(larger) ? sycl::ilogb(larger) + 1 : 0;
  const sycl::vec<T, 2> scaled = sycl::ldexp(y, -exponent);
  return sycl::ldexp(syclcompat::cmul(x, syclcompat::conj(scaled)) / sycl::dot(scaled, scaled),
                     -exponent);
}

}  // namespace syclcompat
