#pragma once

// What half and bfloat16 share. Both store 16 bits and compute in float, which is wide enough that
// rounding twice gives the correctly rounded sum, difference, product and quotient.

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl {
// As in DPC++, half is outside namespace sycl. Otherwise argument-dependent lookup would make a
// library's calls of its own `bit_cast` or `sqrt` ambiguous.
namespace detail::half_impl {
class half;
}  // namespace detail::half_impl
using half = detail::half_impl::half;
}  // namespace sycl

namespace sycl::detail {

// How the 16-bit type `Self` combines with a scalar `T`. Where it does, a specialization names
// the types that `T` is converted to, `Operand` in arithmetic and `Compared` in comparisons, and
// the arithmetic's `Result`.
template <typename Self, typename T, typename = void>
struct MixedArithmetic {};

template <typename T>
inline constexpr bool kIsIntegerLike =
    std::is_integral_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, int>);

// The bits and operators of `Self`, which converts to and from float. Unary plus promotes it to
// float. The bits are here because g++ 12 makes no constant by bit_cast of a class with an empty
// base.
template <typename Self>
class SmallFloat {
 protected:
  SmallFloat() = default;
  SYCLEMU_INLINE constexpr explicit SmallFloat(uint16_t bits) : bits_(bits) {}

  uint16_t bits_;

#define SYCLEMU_BINARY(op, SameResult, MixedResult, Scalar)                \
  SYCLEMU_INLINE friend constexpr SameResult operator op(Self a, Self b) { \
    return static_cast<float>(a) op static_cast<float>(b);                 \
  }                                                                        \
  template <typename T, typename Mixed = MixedArithmetic<Self, T>,         \
            typename = typename Mixed::Operand>                            \
  SYCLEMU_INLINE friend constexpr MixedResult operator op(Self a, T b) {   \
    return static_cast<float>(a) op + static_cast<Scalar>(b);              \
  }                                                                        \
  template <typename T, typename Mixed = MixedArithmetic<Self, T>,         \
            typename = typename Mixed::Operand>                            \
  SYCLEMU_INLINE friend constexpr MixedResult operator op(T a, Self b) {   \
    return +static_cast<Scalar>(a) op static_cast<float>(b);               \
  }
#define SYCLEMU_ARITHMETIC(op)                                              \
  SYCLEMU_BINARY(op, Self, typename Mixed::Result, typename Mixed::Operand) \
  SYCLEMU_INLINE friend constexpr Self& operator op## = (Self & a, Self b) { return a = a op b; }

  SYCLEMU_ARITHMETIC(+)
  SYCLEMU_ARITHMETIC(-)
  SYCLEMU_ARITHMETIC(*)
  SYCLEMU_ARITHMETIC(/)
  SYCLEMU_BINARY(==, bool, bool, typename Mixed::Compared)
  SYCLEMU_BINARY(!=, bool, bool, typename Mixed::Compared)
  SYCLEMU_BINARY(<, bool, bool, typename Mixed::Compared)
  SYCLEMU_BINARY(>, bool, bool, typename Mixed::Compared)
  SYCLEMU_BINARY(<=, bool, bool, typename Mixed::Compared)
  SYCLEMU_BINARY(>=, bool, bool, typename Mixed::Compared)
#undef SYCLEMU_ARITHMETIC
#undef SYCLEMU_BINARY

  SYCLEMU_INLINE friend constexpr Self operator-(Self a) {
    return __builtin_bit_cast(Self,
                              static_cast<uint16_t>(__builtin_bit_cast(uint16_t, a) ^ 0x8000));
  }
  SYCLEMU_INLINE friend constexpr Self& operator++(Self& a) { return a += 1.0f; }
  SYCLEMU_INLINE friend constexpr Self& operator--(Self& a) { return a -= 1.0f; }
  SYCLEMU_INLINE friend constexpr Self operator++(Self& a, int) {
    const Self old = a;
    ++a;
    return old;
  }
  SYCLEMU_INLINE friend constexpr Self operator--(Self& a, int) {
    const Self old = a;
    --a;
    return old;
  }

  template <typename Char, typename Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      Self a) {
    return out << static_cast<float>(a);
  }
  template <typename Char, typename Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      Self& a) {
    float value = 0;
    in >> value;
    a = value;
    return in;
  }
};

// std::hash of `Self`. The two zeros are equal, so they hash alike.
template <typename Self>
struct SmallFloatHash {
  size_t operator()(Self value) const noexcept {
    return value == 0.0f ? 0 : __builtin_bit_cast(uint16_t, value);
  }
};

// std::numeric_limits of `Self`, an IEEE 754 layout with `Digits` bits of precision.
template <typename Self, int Digits>
class SmallFloatLimits {
  static constexpr int kOneExponent = 1 << (Digits - 1);
  static constexpr int kInfinity = 0x8000 - kOneExponent;
  static constexpr Self FromBits(int bits) {
    return __builtin_bit_cast(Self, static_cast<uint16_t>(bits));
  }

 public:
  static constexpr bool is_specialized = true;
  static constexpr bool is_signed = true;
  static constexpr bool is_integer = false;
  static constexpr bool is_exact = false;
  static constexpr bool is_bounded = true;
  static constexpr bool is_modulo = false;
  static constexpr bool is_iec559 = Digits == 11;
  static constexpr bool has_infinity = true;
  static constexpr bool has_quiet_NaN = true;
  static constexpr bool has_signaling_NaN = true;
  static constexpr auto has_denorm = std::numeric_limits<float>::has_denorm;
  static constexpr bool has_denorm_loss = false;
  static constexpr bool tinyness_before = false;
  static constexpr bool traps = false;
  static constexpr std::float_round_style round_style = std::round_to_nearest;
  static constexpr int radix = 2;
  static constexpr int digits = Digits;
  static constexpr int max_exponent = 1 << (15 - Digits);
  static constexpr int min_exponent = 3 - max_exponent;
  // 0.30103 is log10(2).
  static constexpr int digits10 = (digits - 1) * 30103 / 100000;
  static constexpr int max_digits10 = digits * 30103 / 100000 + 2;
  static constexpr int max_exponent10 = max_exponent * 30103 / 100000;
  static constexpr int min_exponent10 = (min_exponent - 1) * 30103 / 100000;

  static constexpr Self min() noexcept { return FromBits(kOneExponent); }
  static constexpr Self max() noexcept { return FromBits(kInfinity - 1); }
  static constexpr Self lowest() noexcept { return -max(); }
  static constexpr Self epsilon() noexcept { return 1.0f / kOneExponent; }
  static constexpr Self round_error() noexcept { return 0.5f; }
  static constexpr Self infinity() noexcept { return FromBits(kInfinity); }
  static constexpr Self quiet_NaN() noexcept { return FromBits(kInfinity + kOneExponent / 2); }
  static constexpr Self signaling_NaN() noexcept { return FromBits(kInfinity + kOneExponent / 4); }
  static constexpr Self denorm_min() noexcept { return FromBits(1); }
};

}  // namespace sycl::detail
