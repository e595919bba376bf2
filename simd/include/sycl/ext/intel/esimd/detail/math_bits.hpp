// Integer functions: masks as bits, counting, shifts, rotations, carries and dot products.
#pragma once

#include <cstdint>
#include <ctime>
#include <limits>
#include <sycl/ext/intel/esimd/detail/math_common.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"
#include "simd/lanes/lanes.h"

namespace sycl::ext::intel::esimd {

// Bit i is set if element i is.
template <int N>
SYCLEMU_SIMD_INLINE uint32_t pack_mask(const simd_mask<N>& mask) {
  static_assert(N <= 32, "pack_mask takes at most 32 elements");
  uint32_t bits = 0;
  for (int i = 0; i < N; ++i) bits |= uint32_t{detail::Lanes(mask)[i] != 0} << i;
  return bits;
}

template <int N>
SYCLEMU_SIMD_INLINE simd_mask<N> unpack_mask(uint32_t bits) {
  static_assert(N == 8 || N == 16 || N == 32, "unpack_mask gives 8, 16 or 32 elements");
  return (bits & (1U << simd<uint32_t, N>(0, 1))) != 0U;
}

template <class T, int N>
SYCLEMU_SIMD_INLINE uint32_t ballot(const simd<T, N>& x) {
  static_assert(std::is_same_v<T, uint16_t> || std::is_same_v<T, uint32_t>,
                "ballot takes uint16_t or uint32_t elements");
  return esimd::pack_mask(x != 0);
}

namespace detail {

template <class... T>
using IfIntegers = If<(std::is_integral_v<T> && ...)>;

template <class T>
inline constexpr int kBitsOf = sizeof(T) * 8;

// The counts, for integers of up to 32 bits.
struct CountOnes {
  template <class T>
  SYCLEMU_INLINE int operator()(T x) const {
    return __builtin_popcount(static_cast<uint_type_t<sizeof(T)>>(x));
  }
};

struct CountLeadingZeros {
  template <class T>
  SYCLEMU_INLINE int operator()(T x) const {
    return kBitsOf<T> - (x == 0 ? 0 : 32 - __builtin_clz(static_cast<uint_type_t<sizeof(T)>>(x)));
  }
};

struct CountTrailingZeros {
  template <class T>
  SYCLEMU_INLINE int operator()(T x) const {
    return x == 0 ? kBitsOf<T> : __builtin_ctz(static_cast<uint32_t>(x));
  }
};

// These two give all ones when there is no such bit.
struct FirstBitFromLow {
  template <class T>
  SYCLEMU_INLINE int operator()(T x) const {
    return x == 0 ? -1 : CountTrailingZeros{}(x);
  }
};

// In a signed integer, the first bit that differs from the sign.
struct FirstBitFromHigh {
  template <class T>
  SYCLEMU_INLINE int operator()(T x) const {
    if constexpr (std::is_signed_v<T>) x ^= x >> 31;
    return x == 0 ? -1 : CountLeadingZeros{}(x);
  }
};

template <class T>
using Widened = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;

template <class To, class Sat, class T, int N>
SYCLEMU_SIMD_INLINE simd<To, N> ShiftLeft(const simd<T, N>& x, const simd<T, N>& count) {
  using Computed = std::conditional_t<sizeof(To) == 8, Widened<T>, computation_type_t<T>>;
  if constexpr (Sat::value) {
    const simd<Widened<T>, N> wide = x;
    const simd<Widened<T>, N> steps = count & lanes::kShiftMask<Computed>;
    const simd<Widened<T>, N> shifted = wide << steps;
    simd<To, N> limit = std::numeric_limits<To>::max();
    limit.merge(std::numeric_limits<To>::min(), wide < 0);
    simd<To, N> result = esimd::saturate<To>(shifted);
    result.merge(limit, (shifted >> steps) != wide);
    return result;
  } else {
    return detail::Map<simd<Computed, N>>(lanes::ShiftLeft{}, x, count);
  }
}

template <class To, class Sat, class Computed, class T, int N>
SYCLEMU_SIMD_INLINE simd<To, N> ShiftRight(const simd<T, N>& x, const simd<T, N>& count) {
  return detail::Finish<To, Sat>(detail::Map<simd<Computed, N>>(lanes::ShiftRight{}, x, count));
}

template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> RotateLeft(const simd<T, N>& x, const simd<T, N>& count) {
  static_assert(sizeof(T) > 1, "rol and ror take integers of 16, 32 or 64 bits");
  using Bits = simd<uint_type_t<sizeof(T)>, N>;
  return detail::Map<Bits>(lanes::ShiftLeft{}, x, count) |
         detail::Map<Bits>(lanes::ShiftRight{}, x, 0 - count);
}

// The sum of the products of the four bytes of `a` and `b`, each as signed as its type.
template <class A, class B, int N>
SYCLEMU_SIMD_INLINE simd<int32_t, N> DotBytes(const simd<A, N>& a, const simd<B, N>& b) {
  simd<int32_t, N> sum = 0;
  SYCLEMU_UNROLL
  for (int above = 0; above < 32; above += 8) sum += (a << above >> 24) * (b << above >> 24);
  return sum;
}

}  // namespace detail

#define SYCLEMU_BIT_COUNT(name, kAccepts, Result, Operation)                                     \
  template <class T, int N, detail::If<kAccepts> = 0>                                            \
  SYCLEMU_SIMD_INLINE simd<Result, N> name(const simd<T, N>& x) {                                \
    return detail::Map<simd<Result, N>, T>(detail::Operation{}, x);                              \
  }                                                                                              \
  template <class X, class T = detail::element_type_t<X>,                                        \
            detail::If<kAccepts && detail::kLengthOf<X> <= 1 && !detail::is_simd_type_v<X>> = 0> \
  SYCLEMU_SIMD_INLINE Result name(X x) {                                                         \
    return static_cast<Result>(detail::Operation{}(static_cast<T>(x)));                          \
  }
SYCLEMU_BIT_COUNT(cbit, std::is_integral_v<T> && sizeof(T) <= 4, uint32_t, CountOnes)
SYCLEMU_BIT_COUNT(fbl, detail::kIsDword<T>, T, FirstBitFromLow)
SYCLEMU_BIT_COUNT(fbh, detail::kIsDword<T>, T, FirstBitFromHigh)
#undef SYCLEMU_BIT_COUNT

// name<To>(x, count), where the count is a vector like x or a scalar.
#define SYCLEMU_SHIFT(name, ...)                                                     \
  template <class To, class T, int N, class Sat = saturation_off_tag,                \
            detail::IfIntegers<To, T> = 0>                                           \
  SYCLEMU_SIMD_INLINE simd<To, N> name(const simd<T, N>& x, const simd<T, N>& count, \
                                       Sat /*sat*/ = {}) {                           \
    return __VA_ARGS__;                                                              \
  }                                                                                  \
  template <class To, class T, int N, class U, class Sat = saturation_off_tag,       \
            detail::IfIntegers<To, T, U> = 0>                                        \
  SYCLEMU_SIMD_INLINE simd<To, N> name(const simd<T, N>& x, U count, Sat sat = {}) { \
    return esimd::name<To>(x, simd<T, N>(count), sat);                               \
  }                                                                                  \
  template <class To, class T, class U, class Sat = saturation_off_tag,              \
            detail::IfIntegers<To, T, U> = 0>                                        \
  SYCLEMU_SIMD_INLINE To name(T x, U count, Sat sat = {}) {                          \
    return esimd::name<To>(simd<T, 1>(x), count, sat)[0];                            \
  }
SYCLEMU_SHIFT(shl, detail::ShiftLeft<To, Sat>(x, count))
SYCLEMU_SHIFT(shr, detail::ShiftRight<To, Sat, detail::computation_type_t<T>>(x, count))
SYCLEMU_SHIFT(lsr, detail::ShiftRight<To, Sat, std::make_unsigned_t<decltype(+T())>>(x, count))
SYCLEMU_SHIFT(asr, detail::ShiftRight<To, Sat, std::make_signed_t<decltype(+T())>>(x, count))
SYCLEMU_SHIFT(rol, detail::Finish<To, Sat>(detail::RotateLeft(x, count)))
SYCLEMU_SHIFT(ror, detail::Finish<To, Sat>(detail::RotateLeft<T, N>(x, 0 - count)))
#undef SYCLEMU_SHIFT

// sum + the dot product of the bytes of a and b.
template <class To, class Sum, class A, class B, int N, class Sat = saturation_off_tag>
SYCLEMU_SIMD_INLINE simd<To, N> dp4a(const simd<Sum, N>& sum, const simd<A, N>& a,
                                     const simd<B, N>& b, Sat /*sat*/ = {}) {
  static_assert(
      detail::kIsDword<To> && detail::kIsDword<Sum> && detail::kIsDword<A> && detail::kIsDword<B>,
      "dp4a takes and gives 32-bit integers");
  using Total = simd<std::conditional_t<Sat::value, int64_t, Sum>, N>;
  return detail::Finish<To, Sat>(Total(sum) + detail::DotBytes(a, b));
}

// The truth table of a function of three bits: combine x, y and z with ~, &, | and ^.
enum class bfn_t : uint8_t { x = 0xaa, y = 0xcc, z = 0xf0 };

constexpr bfn_t operator^(bfn_t a, bfn_t b) {
  return static_cast<bfn_t>(static_cast<uint8_t>(a) ^ static_cast<uint8_t>(b));
}
constexpr bfn_t operator&(bfn_t a, bfn_t b) {
  return static_cast<bfn_t>(static_cast<uint8_t>(a) & static_cast<uint8_t>(b));
}
constexpr bfn_t operator|(bfn_t a, bfn_t b) { return a ^ b ^ (a & b); }
constexpr bfn_t operator~(bfn_t a) { return a ^ bfn_t{0xff}; }

template <bfn_t kTable, class T, detail::IfIntegers<T> = 0>
SYCLEMU_SIMD_INLINE T bfn(T x, T y, T z) {
  T result = 0;
  SYCLEMU_UNROLL
  for (unsigned row = 0; row < 8; ++row) {
    if ((static_cast<unsigned>(kTable) >> row & 1) == 0) continue;
    result |= ((row & 1) != 0 ? x : ~x) & ((row & 2) != 0 ? y : ~y) & ((row & 4) != 0 ? z : ~z);
  }
  return result;
}
template <bfn_t kTable, class T, int N, detail::IfIntegers<T> = 0>
SYCLEMU_SIMD_INLINE simd<T, N> bfn(const simd<T, N>& x, const simd<T, N>& y, const simd<T, N>& z) {
  return detail::Map<simd<T, N>>([](T a, T b, T c) { return esimd::bfn<kTable>(a, b, c); }, x, y,
                                 z);
}

// addc and subb: a + b or a - b, with `carry` set to 1 where that wrapped around and 0 elsewhere.
#define SYCLEMU_CARRYING(name, op, wrapped)                                                      \
  template <int N, class T>                                                                      \
  SYCLEMU_SIMD_INLINE simd<T, N> name(simd<T, N>& carry, const detail::Converted<simd<T, N>>& a, \
                                      const detail::Converted<simd<T, N>>& b) {                  \
    static_assert(std::is_unsigned_v<T> && sizeof(T) >= 4, #name " takes uint32_t or uint64_t"); \
    const simd<T, N> result = a op b;                                                            \
    carry = wrapped;                                                                             \
    return result;                                                                               \
  }                                                                                              \
  template <class T, detail::IfIntegers<T> = 0>                                                  \
  SYCLEMU_SIMD_INLINE T name(T& carry, detail::Converted<T> a, detail::Converted<T> b) {         \
    simd<T, 1> carries;                                                                          \
    const T result = esimd::name(carries, a, b);                                                 \
    carry = carries;                                                                             \
    return result;                                                                               \
  }
SYCLEMU_CARRYING(addc, +, result < a)
SYCLEMU_CARRYING(subb, -, a < b)
#undef SYCLEMU_CARRYING

// A counter that never goes back. In the emulator it counts nanoseconds.
inline uint64_t rdtsc(detail::CallSite site [[maybe_unused]] = detail::CallSite::Here()) {
#ifdef SYCLEMU_SPIRV
  syclemu::intrinsics::Fail(syclemu::ReportKind::kUnsupported,
                            "rdtsc is not available through Level Zero", site);
  return 0;
#else
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<uint64_t>(now.tv_sec) * 1000000000 + static_cast<uint64_t>(now.tv_nsec);
#endif
}

}  // namespace sycl::ext::intel::esimd
