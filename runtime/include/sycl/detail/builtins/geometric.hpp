#pragma once

#include <limits>
#include <sycl/detail/builtins/native.hpp>
#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/shape.hpp>
#include <type_traits>

#include "runtime/intrinsics/math.h"

namespace sycl {
namespace detail {

// The value type of points that share one, if it has at most four floating elements.
template <typename... Points>
using Point = std::enable_if_t<((Shape<Points>::kSize <= 4) && ...),
                               IfFloats<SharedValue<sizeof...(Points), Points...>>>;

// A point's coordinates in the type that its arithmetic is done in.
template <typename P>
using PromotedPoint = marray<Promoted<ElementOf<P>>, Shape<P>::kSize>;

template <typename P>
PromotedPoint<P> Promote(const P& p) {
  SYCLEMU_RETURN_LANES(PromotedPoint<P>, Lane<ValueOf<P>>(p, i));
}

template <typename P>
P Demote(const PromotedPoint<P>& p) {
  if constexpr (kIsScalar<P>) {
    return p[0];
  } else {
    SYCLEMU_RETURN_LANES(P, p[i]);
  }
}

template <typename T, size_t N>
T Dot(const marray<T, N>& p, const marray<T, N>& q) {
  T sum = p[0] * q[0];
  for (size_t i = 1; i < N; ++i) sum += p[i] * q[i];
  return sum;
}

// A power of two by which to scale a point so that its squares neither overflow nor underflow.
template <typename T>
T SafeScale(T sum_of_squares) {
  using Limits = std::numeric_limits<T>;
  constexpr T kLarge = sizeof(T) == 4 ? 0x1p90 : 0x1p600;
  if (sum_of_squares > Limits::max()) return 1 / kLarge;
  return sum_of_squares < Limits::min() / Limits::epsilon() ? kLarge : 1;
}

template <typename T, size_t N>
T Length(marray<T, N> p) {
  const T scale = SafeScale(Dot(p, p));
  if (scale != 1) p *= scale;
  return syclemu::intrinsics::Sqrt(Dot(p, p)) / scale;
}

template <typename T, size_t N>
marray<T, N> Normalize(marray<T, N> p) {
  constexpr T kInfinity = std::numeric_limits<T>::infinity();
  p *= SafeScale(Dot(p, p));
  if (Dot(p, p) == kInfinity) {  // Only the infinite coordinates count.
    for (T& x : p)
      x = syclemu::intrinsics::Copysign(syclemu::intrinsics::Fabs(x) == kInfinity ? T{1} : T{0}, x);
  }
  const T length = syclemu::intrinsics::Sqrt(Dot(p, p));
  return length == 0 ? p : p / length;
}

}  // namespace detail

template <typename A, typename B, typename P = detail::Point<A, B>,
          typename = std::enable_if_t<(detail::Shape<P>::kSize >= 3)>>
P cross(A a, B b) {
  const auto p = detail::Promote(a);
  const auto q = detail::Promote(b);
  P result{};
  result[0] = p[1] * q[2] - p[2] * q[1];
  result[1] = p[2] * q[0] - p[0] * q[2];
  result[2] = p[0] * q[1] - p[1] * q[0];
  return result;
}

template <typename A, typename B, typename P = detail::Point<A, B>>
detail::ElementOf<P> dot(A a, B b) {
  return detail::Dot(detail::Promote(a), detail::Promote(b));
}

template <typename A, typename P = detail::Point<A>>
detail::ElementOf<P> length(A p) {
  return detail::Length(detail::Promote(p));
}

template <typename A, typename B, typename P = detail::Point<A, B>>
detail::ElementOf<P> distance(A a, B b) {
  return detail::Length(detail::Promote(a) - detail::Promote(b));
}

template <typename A, typename P = detail::Point<A>>
P normalize(A p) {
  return detail::Demote<P>(detail::Normalize(detail::Promote(p)));
}

template <typename A, typename = detail::IfSingles<detail::Point<A>>>
float fast_length(A p) {
  return half_precision::sqrt(sycl::dot(p, p));
}

template <typename A, typename B, typename = detail::IfSingles<detail::Point<A, B>>>
float fast_distance(A a, B b) {
  return sycl::fast_length(a - b);
}

template <typename A, typename P = detail::IfSingles<detail::Point<A>>>
P fast_normalize(A p) {
  const float sum_of_squares = sycl::dot(p, p);
  return sum_of_squares == 0 ? P(p) : p * half_precision::rsqrt(sum_of_squares);
}

}  // namespace sycl
