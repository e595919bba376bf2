// The three kinds of vector (simd, simd_mask and simd_view), and how their element types promote.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/basics.hpp>
#include <type_traits>

namespace sycl::ext::intel::esimd {

template <class T, int N>
class simd;
template <class Base, class Region>
class simd_view;

namespace detail {

template <class T, int N>
class simd_mask_impl;

}  // namespace detail

template <int N>
using simd_mask = detail::simd_mask_impl<uint16_t, N>;

namespace detail {

// The base of all three, which also leads argument-dependent lookup to their operators.
struct VectorBase {};

template <class X>
inline constexpr bool kIsVector = std::is_base_of_v<VectorBase, X>;

template <class X>
using IfVector = std::enable_if_t<kIsVector<X>, int>;
template <class X>
using IfNoVector = std::enable_if_t<!kIsVector<X>, int>;

template <class X>
inline constexpr bool is_simd_type_v = false;
template <class T, int N>
inline constexpr bool is_simd_type_v<simd<T, N>> = true;

template <class X>
inline constexpr bool is_simd_mask_type_v = false;
template <int N>
inline constexpr bool is_simd_mask_type_v<simd_mask<N>> = true;

template <class X>
inline constexpr bool is_any_simd_view_type_v = false;
template <class Base, class Region>
inline constexpr bool is_any_simd_view_type_v<simd_view<Base, Region>> = true;

// What operators and constructors need to know of an argument. A scalar has length 0.
template <class X, bool = kIsVector<X>>
struct Operand {
  using Element = X;
  static constexpr int kLength = 0;
  static constexpr bool kIsMask = false;
};
template <class X>
struct Operand<X, true> {
  using Element = typename X::element_type;
  static constexpr int kLength = X::length;
  static constexpr bool kIsMask = is_simd_mask_type_v<typename X::value_type>;
};

template <class X>
inline constexpr int kLengthOf = Operand<X>::kLength;

// Whether X is a view of a simd, rather than of a mask.
template <class X>
inline constexpr bool is_simd_view_type_v =
    is_any_simd_view_type_v<remove_cvref_t<X>> && !Operand<remove_cvref_t<X>>::kIsMask;

// N elements of type T: a mask if `Like` is one and T is a mask's element type, else a simd.
template <class Like, class T, int N>
using VectorLike = std::conditional_t<is_simd_mask_type_v<Like> && std::is_same_v<T, uint16_t>,
                                      simd_mask<N>, simd<T, N>>;

// C++'s usual arithmetic conversions. A narrow float is kept unless it meets another float type.
template <class A, class B>
using Promoted =
    std::conditional_t<lanes::kIsNarrowFloat<A> && (std::is_same_v<A, B> || !lanes::kIsFloat<B>), A,
                       std::conditional_t<lanes::kIsNarrowFloat<B> && !lanes::kIsFloat<A>, B,
                                          decltype(lanes::Wide<A>{} + lanes::Wide<B>{})>>;

template <class A, class B>
struct computation_type {
  using Element = Promoted<typename Operand<A>::Element, typename Operand<B>::Element>;
  static constexpr int kLength = kLengthOf<A> < kLengthOf<B> ? kLengthOf<B> : kLengthOf<A>;
  using type = std::conditional_t<kLength == 0, Element, simd<Element, kLength>>;
};

// The type of A + B, for scalars and vectors alike.
template <class A, class B = A>
using computation_type_t = typename computation_type<remove_cvref_t<A>, remove_cvref_t<B>>::type;

// A vector's storage, and its raw_vector_type.
template <class T, int N>
struct RawVector {
  SYCLEMU_INLINE T& operator[](int index) { return lane[index]; }
  SYCLEMU_INLINE const T& operator[](int index) const { return lane[index]; }

  T lane[N];
};

// The elements of a simd or a simd_mask.
template <class Vector>
SYCLEMU_INLINE auto* Lanes(Vector&& vector) {
  return vector.data_ref().lane;
}

// The target of a conversion function that only vectors of one element should have. The function
// cannot be a template, or g++ would not find it for built-in operators, as in `pointer + v[0]`.
struct NotAScalar;
template <class T, int N>
using ScalarOf = std::conditional_t<N == 1, T, NotAScalar>;

// Converting from or to a narrow float is a user-defined conversion, and C++ applies only one.
template <class To, class T, int N>
using IfNarrowScalar =
    std::enable_if_t<N == 1 && is_valid_simd_elem_type_v<To> && !std::is_same_v<To, T> &&
                         (lanes::kIsNarrowFloat<To> || lanes::kIsNarrowFloat<T>),
                     int>;

}  // namespace detail
}  // namespace sycl::ext::intel::esimd
