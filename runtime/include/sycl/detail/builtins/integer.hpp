#pragma once

// min, max and clamp are with the common functions, since they take floating types too.

#include <cstdint>
#include <limits>
#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/shape.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/math.h"

namespace sycl {
namespace detail {

template <typename T>
inline constexpr int kBitsIn = 8 * sizeof(T);

// The 64-bit type with the signedness of `T`.
template <typename T>
using Widest = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;

// The bits of `x` in an unsigned type that is not promoted to int, so that arithmetic on it wraps.
template <typename T>
SYCLEMU_INLINE auto Unsigned(T x) {
  return static_cast<std::make_unsigned_t<T>>(x) + 0U;
}

template <typename T>
SYCLEMU_INLINE T AbsDiff(T x, T y) {
  return static_cast<T>(x > y ? Unsigned(x) - Unsigned(y) : Unsigned(y) - Unsigned(x));
}

template <typename T>
SYCLEMU_INLINE T Abs(T x) {
  return AbsDiff(x, T{0});
}

template <typename T>
T AddSat(T x, T y) {
  using Limits = std::numeric_limits<T>;
  if (y > 0) return x > Limits::max() - y ? Limits::max() : static_cast<T>(x + y);
  return x < Limits::min() - y ? Limits::min() : static_cast<T>(x + y);
}

template <typename T>
T SubSat(T x, T y) {
  using Limits = std::numeric_limits<T>;
  if (y > 0) return x < Limits::min() + y ? Limits::min() : static_cast<T>(x - y);
  return x > Limits::max() + y ? Limits::max() : static_cast<T>(x - y);
}

template <typename T>
T Hadd(T x, T y) {
  return static_cast<T>((x & y) + ((x ^ y) >> 1));
}

template <typename T>
T Rhadd(T x, T y) {
  return static_cast<T>((x | y) - ((x ^ y) >> 1));
}

template <typename T>
T MulHi(T x, T y) {
  if constexpr (sizeof(T) == 8) {
    return syclemu::intrinsics::MulHi(Widest<T>{x}, Widest<T>{y});
  } else {
    return static_cast<T>((Widest<T>{x} * y) >> kBitsIn<T>);
  }
}

template <typename T>
T MadHi(T a, T b, T c) {
  return static_cast<T>(Unsigned(MulHi(a, b)) + Unsigned(c));
}

// Works out both halves of the exact result. It fits if the upper only extends the lower's sign.
template <typename T>
T MadSat(T a, T b, T c) {
  const auto sign_extension = [](T x) { return std::is_signed_v<T> ? x >> (kBitsIn<T> - 1) : 0; };
  const auto low = static_cast<T>(Unsigned(a) * Unsigned(b) + Unsigned(c));
  const auto high =
      static_cast<T>(MulHi(a, b) + sign_extension(c) + (Unsigned(low) < Unsigned(c) ? 1 : 0));
  if (high == sign_extension(low)) return low;
  return sign_extension(high) != 0 ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
}

template <typename T>
SYCLEMU_INLINE int Clz(T x) {
  if (x == 0) return kBitsIn<T>;
  if constexpr (sizeof(T) == 8) return __builtin_clzll(x);
  return __builtin_clz(Unsigned(x)) - (32 - kBitsIn<T>);
}

template <typename T>
SYCLEMU_INLINE int Ctz(T x) {
  if (x == 0) return kBitsIn<T>;
  return sizeof(T) == 8 ? __builtin_ctzll(x) : __builtin_ctz(x);
}

template <typename T>
SYCLEMU_INLINE int Popcount(T x) {
  return sizeof(T) == 8 ? __builtin_popcountll(x) : __builtin_popcount(Unsigned(x));
}

template <typename T>
SYCLEMU_INLINE T Rotate(T x, T count) {
  constexpr unsigned kMask = kBitsIn<T> - 1;
  return static_cast<T>(Unsigned(x) << (Unsigned(count) & kMask) |
                        Unsigned(x) >> (-Unsigned(count) & kMask));
}

template <typename T>
SYCLEMU_INLINE T Mad24(T x, T y, T z = 0) {
  return static_cast<T>(Unsigned(x) * Unsigned(y) + Unsigned(z));
}

template <typename T>
using If32BitIntegers = std::enable_if_t<sizeof(ElementOf<T>) == 4, IfIntegers<T>>;

template <typename T>
struct TwoOf {
  T low, high;
};
template <typename T>
using Doubled = std::enable_if_t<
    kIsInteger<T> && sizeof(T) <= 4,
    std::conditional_t<std::is_signed_v<T>, SignedOfSize<TwoOf<T>>, UnsignedOfSize<TwoOf<T>>>>;

}  // namespace detail

SYCLEMU_ELEMENTWISE(abs, 1, detail::IfIntegers, detail::Abs)
SYCLEMU_ELEMENTWISE(abs_diff, 2, detail::IfIntegers, detail::AbsDiff)
SYCLEMU_ELEMENTWISE(add_sat, 2, detail::IfIntegers, detail::AddSat)
SYCLEMU_ELEMENTWISE(clz, 1, detail::IfIntegers, detail::Clz)
SYCLEMU_ELEMENTWISE(ctz, 1, detail::IfIntegers, detail::Ctz)
SYCLEMU_ELEMENTWISE(hadd, 2, detail::IfIntegers, detail::Hadd)
SYCLEMU_ELEMENTWISE(mad24, 3, detail::If32BitIntegers, detail::Mad24)
SYCLEMU_ELEMENTWISE(mad_hi, 3, detail::IfIntegers, detail::MadHi)
SYCLEMU_ELEMENTWISE(mad_sat, 3, detail::IfIntegers, detail::MadSat)
SYCLEMU_ELEMENTWISE(mul24, 2, detail::If32BitIntegers, detail::Mad24)
SYCLEMU_ELEMENTWISE(mul_hi, 2, detail::IfIntegers, detail::MulHi)
SYCLEMU_ELEMENTWISE(popcount, 1, detail::IfIntegers, detail::Popcount)
SYCLEMU_ELEMENTWISE(rhadd, 2, detail::IfIntegers, detail::Rhadd)
SYCLEMU_ELEMENTWISE(rotate, 2, detail::IfIntegers, detail::Rotate)
SYCLEMU_ELEMENTWISE(sub_sat, 2, detail::IfIntegers, detail::SubSat)

template <
    typename High, typename Low, typename T = detail::ElementOf<High>,
    typename Result = detail::WithElement<High, detail::Doubled<T>>,
    typename = detail::SharedValue<2, detail::WithElement<High, detail::UnsignedOfSize<T>>, Low>>
Result upsample(High high, Low low) {
  if constexpr (detail::kIsScalar<Result>) {
    return static_cast<Result>(detail::Unsigned(Result{high}) << detail::kBitsIn<T> | low);
  } else {
    SYCLEMU_RETURN_LANES(Result, sycl::upsample(high[i], low[i]));
  }
}

}  // namespace sycl
