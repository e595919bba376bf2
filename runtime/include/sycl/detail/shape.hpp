#pragma once

// One description of scalars, vec, swizzles and marray, so that code over them is written once.

#include <cstddef>
#include <cstdint>
#include <sycl/half_type.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl {

template <typename DataT, int NumElements>
class vec;
template <typename DataT, size_t NumElements>
class marray;

namespace detail {

template <typename Stored, int... Indexes>
class Swizzle;

template <typename T>
inline constexpr bool kIsFloat =
    std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, half>;

template <typename T>
using SignedOfSize =
    std::conditional_t<sizeof(T) == 1, int8_t,
                       std::conditional_t<sizeof(T) == 2, int16_t,
                                          std::conditional_t<sizeof(T) == 4, int32_t, int64_t>>>;
template <typename T>
using UnsignedOfSize = std::make_unsigned_t<SignedOfSize<T>>;

enum class Form : uint8_t { kScalar, kVec, kMarray };

// `Value` is the type that holds a copy, and `Of<U>` is the same shape with other elements.
template <typename T>
struct Shape {
  static constexpr Form kForm = Form::kScalar;
  static constexpr int kSize = 1;
  using Element = T;
  using Value = T;
  template <typename U>
  using Of = U;
};

template <typename T, int N>
struct Shape<vec<T, N>> {
  static constexpr Form kForm = Form::kVec;
  static constexpr int kSize = N;
  using Element = T;
  using Value = vec<T, N>;
  template <typename U>
  using Of = vec<U, N>;
};

template <typename Stored, int... Indexes>
struct Shape<Swizzle<Stored, Indexes...>>
    : Shape<vec<std::remove_const_t<Stored>, sizeof...(Indexes)>> {};

template <typename T, size_t N>
struct Shape<marray<T, N>> {
  static constexpr Form kForm = Form::kMarray;
  static constexpr int kSize = N;
  using Element = T;
  using Value = marray<T, N>;
  template <typename U>
  using Of = marray<U, N>;
};

template <typename T>
using ElementOf = typename Shape<T>::Element;
template <typename T>
using ValueOf = typename Shape<T>::Value;
template <typename T, typename U>
using WithElement = typename Shape<T>::template Of<U>;
template <typename T>
inline constexpr bool kIsScalar = Shape<T>::kForm == Form::kScalar;

// What comparing two `T` gives.
template <typename T>
using MaskOf = WithElement<
    T, std::conditional_t<Shape<T>::kForm == Form::kVec, SignedOfSize<ElementOf<T>>, bool>>;

// Element `i` of `x` when that has the shape of `Array`; otherwise `x`, a scalar for every element.
template <typename Array, typename T>
SYCLEMU_INLINE constexpr ElementOf<Array> Lane(const T& x, [[maybe_unused]] int i) {
  if constexpr (!kIsScalar<T> && std::is_same_v<ValueOf<T>, Array>) {
    return x[i];
  } else {
    return static_cast<ElementOf<Array>>(x);
  }
}

// Makes an operation's result into an element of `Array`. In a vec, true has every bit set.
template <typename Array, typename T>
SYCLEMU_INLINE constexpr ElementOf<Array> ToLane(T value) {
  if constexpr (std::is_same_v<T, bool> && Shape<Array>::kForm == Form::kVec) {
    return static_cast<ElementOf<Array>>(-static_cast<int>(value));
  } else {
    return static_cast<ElementOf<Array>>(value);
  }
}

// How many elements `Piece` gives to the constructor of `Array`: none if it is unsuitable.
template <typename Array, typename Piece>
inline constexpr int kPieceSize = std::is_convertible_v<const Piece&, ElementOf<Array>> ? 1
                                  : Shape<Piece>::kForm == Shape<Array>::kForm &&
                                          std::is_convertible_v<ElementOf<Piece>, ElementOf<Array>>
                                      ? Shape<Piece>::kSize
                                      : 0;

template <typename Array, typename... Pieces>
inline constexpr bool kPiecesFill = ((kPieceSize<Array, Pieces> > 0) && ...) &&
                                    (kPieceSize<Array, Pieces> + ... + 0) == Shape<Array>::kSize;

// Writes a constructor's argument at `next`, and returns the place after it.
template <typename T, typename Piece>
SYCLEMU_INLINE constexpr T* AppendPiece(T* next, const Piece& piece) {
  if constexpr (std::is_convertible_v<const Piece&, T>) {
    *next++ = static_cast<T>(piece);
  } else {
    for (int i = 0; i < Shape<Piece>::kSize; ++i) *next++ = static_cast<T>(piece[i]);
  }
  return next;
}

// An array of one element converts to that element. Others convert to this, which nothing accepts.
struct NotAScalar;
template <typename T, size_t N>
using ScalarIfSingle = std::conditional_t<N == 1, T, const NotAScalar&>;

}  // namespace detail
}  // namespace sycl
