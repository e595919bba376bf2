// The experimental math functions. Where Intel approximates, these give the C library's result.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/math.hpp>
#include <type_traits>

#include "simd/lanes/lanes.h"
#include "simd/lanes/transcendental.h"

namespace sycl::ext::intel::esimd::detail {

struct ReverseBits {
  SYCLEMU_INLINE uint32_t operator()(uint32_t x) const {
    x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
    x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
    return __builtin_bswap32((x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4);
  }
};

// Only the low five bits of `width` and `offset` count.
struct InsertField {
  SYCLEMU_INLINE uint32_t operator()(uint32_t width, uint32_t offset, uint32_t field,
                                     uint32_t base) const {
    const uint32_t place = ((1U << width % 32) - 1) << offset % 32;
    return (field << offset % 32 & place) | (base & ~place);
  }
};

// A field of a signed integer is signed.
struct ExtractField {
  template <class T>
  SYCLEMU_INLINE T operator()(T width, T offset, T source) const {
    if ((width & 31) == 0) return 0;
    const T above = 32 - (width & 31);
    return lanes::ShiftLeft{}(lanes::ShiftRight{}(source, offset), above) >> above;
  }
};

// Adds thirteen random bits below a half's last one, then rounds towards zero.
template <int N>
SYCLEMU_SIMD_INLINE simd<half, N> RoundRandomly(simd<float, N> x, const simd<uint16_t, N>& random) {
  simd<uint32_t, N> bits =
      (x.template bit_cast_view<uint32_t>() + (random & 0x1fff)) & ~uint32_t{0x1fff};
  simd<float, N> rounded = bits.template bit_cast_view<float>();
  rounded.merge(esimd::rndz<float>(rounded * 0x1p24f) * 0x1p-24f, esimd::abs(rounded) < 0x1p-14f);
  rounded.merge(x, x != x);  // NOLINT(misc-redundant-expression): true for NaN.
  return rounded;
}

}  // namespace sycl::ext::intel::esimd::detail

// Declared next to simd, whose name must not enter the experimental namespace.
namespace sycl::ext::intel::esimd::experimental_math {

#define SYCLEMU_COUNT(name, Operation)                                               \
  template <class T, int N, detail::If<std::is_integral_v<T> && sizeof(T) <= 4> = 0> \
  SYCLEMU_SIMD_INLINE simd<T, N> name(const simd<T, N>& x) {                         \
    return detail::Apply<detail::Operation>(x);                                      \
  }
SYCLEMU_COUNT(popcount, CountOnes)
SYCLEMU_COUNT(clz, CountLeadingZeros)
SYCLEMU_COUNT(ctz, CountTrailingZeros)
#undef SYCLEMU_COUNT

// These widen the element to 32 bits first.
template <class To, class T, int N, class Sat = saturation_off_tag>
SYCLEMU_SIMD_INLINE simd<To, N> lzd(const simd<T, N>& x, Sat /*sat*/ = {}) {
  return experimental_math::clz(simd<uint32_t, N>(x));
}
template <class To, class T, class Sat = saturation_off_tag, detail::IfScalars<To, T> = 0>
SYCLEMU_SIMD_INLINE To lzd(T x, Sat sat = {}) {
  return experimental_math::lzd<To>(simd<T, 1>(x), sat)[0];
}

template <class To, class T, int N>
SYCLEMU_SIMD_INLINE simd<To, N> bf_reverse(const simd<T, N>& x) {
  return detail::Map<simd<uint32_t, N>>(detail::ReverseBits{}, x);
}
template <class To, class T, detail::IfScalars<To, T> = 0>
SYCLEMU_SIMD_INLINE To bf_reverse(T x) {
  return experimental_math::bf_reverse<To>(simd<T, 1>(x))[0];
}

template <class To, class T, int N, class Width, class Offset, class Field>
SYCLEMU_SIMD_INLINE simd<To, N> bf_insert(Width width, Offset offset, Field field,
                                          const simd<T, N>& base) {
  using Dword = typename detail::dword_type<T>::type;
  static_assert(detail::kIsDword<Dword>, "bf_insert takes integers of at most 32 bits");
  return detail::Map<simd<Dword, N>, uint32_t>(detail::InsertField{}, width, offset, field, base);
}
template <class To, class Width, class Offset, class Field, class T, detail::IfScalars<To, T> = 0>
SYCLEMU_SIMD_INLINE To bf_insert(Width width, Offset offset, Field field, T base) {
  return experimental_math::bf_insert<To>(width, offset, field, simd<T, 1>(base))[0];
}

template <class To, class T, int N, class Width, class Offset>
SYCLEMU_SIMD_INLINE simd<To, N> bf_extract(Width width, Offset offset, const simd<T, N>& source) {
  using Dword = typename detail::dword_type<T>::type;
  static_assert(detail::kIsDword<Dword>, "bf_extract takes integers of at most 32 bits");
  return detail::Map<simd<Dword, N>>(detail::ExtractField{}, width, offset, source);
}
template <class To, class Width, class Offset, class T, detail::IfScalars<To, T> = 0>
SYCLEMU_SIMD_INLINE To bf_extract(Width width, Offset offset, T source) {
  return experimental_math::bf_extract<To>(width, offset, simd<T, 1>(source))[0];
}

// Gives the high half of the 64-bit product, and puts the low half in `low`.
template <class T, class A, class B, int N>
SYCLEMU_SIMD_INLINE simd<T, N> imul(simd<T, N>& low, const simd<A, N>& a, const simd<B, N>& b) {
  static_assert(detail::kIsDword<T> && detail::kIsDword<A> && detail::kIsDword<B>,
                "imul takes and gives 32-bit integers");
  using Factor = detail::computation_type_t<A, B>;
  const auto product = simd<detail::Widened<Factor>, N>(simd<Factor, N>(a)) * simd<Factor, N>(b);
  low = product;
  return product >> 32;
}
template <class T, class A, class B, int N, detail::IfScalars<B> = 0>
SYCLEMU_SIMD_INLINE simd<T, N> imul(simd<T, N>& low, const simd<A, N>& a, B b) {
  return experimental_math::imul(low, a, simd<B, N>(b));
}
template <class T, class A, class B, int N, detail::IfScalars<A> = 0>
SYCLEMU_SIMD_INLINE simd<T, N> imul(simd<T, N>& low, A a, const simd<B, N>& b) {
  return experimental_math::imul(low, b, a);
}
template <class T, class A, class B, detail::IfScalars<T, A, B> = 0>
SYCLEMU_SIMD_INLINE T imul(T& low, A a, B b) {
  simd<T, 1> lows;
  const T high = experimental_math::imul(lows, simd<A, 1>(a), b);
  low = lows;
  return high;
}

// The fraction, x - floor(x), computed in float.
template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> frc(const simd<T, N>& x) {
  const simd<float, N> wide = x;
  return wide - esimd::rndd<float>(wide);
}
template <class T, detail::IfScalars<T> = 0>
SYCLEMU_SIMD_INLINE T frc(T x) {
  return experimental_math::frc(simd<T, 1>(x))[0];
}

template <int N, class X, class Sat = saturation_off_tag>
SYCLEMU_SIMD_INLINE simd<float, N> sincos(simd<float, N>& cosine, X x, Sat sat = {}) {
  cosine = esimd::cos(x, sat);
  return esimd::sin(x, sat);
}

#define SYCLEMU_INVERSE(name, Operation)                                 \
  template <class T, int N, detail::If<std::is_floating_point_v<T>> = 0> \
  SYCLEMU_SIMD_INLINE simd<T, N> name(const simd<T, N>& x) {             \
    return detail::Apply<detail::lanes::Operation>(x);                   \
  }                                                                      \
  template <class T, detail::If<std::is_floating_point_v<T>> = 0>        \
  SYCLEMU_SIMD_INLINE T name(T x) {                                      \
    return detail::lanes::Operation{}(x);                                \
  }
SYCLEMU_INVERSE(acos, Acos)
SYCLEMU_INVERSE(asin, Asin)
SYCLEMU_INVERSE(atan, Atan)
#undef SYCLEMU_INVERSE

#define SYCLEMU_OF_ONE_FLOAT(name, Operation)                        \
  template <int N>                                                   \
  SYCLEMU_SIMD_INLINE simd<float, N> name(const simd<float, N>& x) { \
    return detail::Apply<detail::lanes::Operation>(x);               \
  }                                                                  \
  template <class T = float>                                         \
  SYCLEMU_SIMD_INLINE float name(detail::Converted<T> x) {           \
    return detail::lanes::Operation{}(float{x});                     \
  }
SYCLEMU_OF_ONE_FLOAT(sin_emu, Sin)
SYCLEMU_OF_ONE_FLOAT(cos_emu, Cos)
SYCLEMU_OF_ONE_FLOAT(tanh, Tanh)
SYCLEMU_OF_ONE_FLOAT(tanh_cody_waite, Tanh)
#undef SYCLEMU_OF_ONE_FLOAT

#define SYCLEMU_OF_TWO_FLOATS(name, Operation)                                                \
  template <int N>                                                                            \
  SYCLEMU_SIMD_INLINE simd<float, N> name(const simd<float, N>& y, const simd<float, N>& x) { \
    return detail::Apply<detail::lanes::Operation>(y, x);                                     \
  }                                                                                           \
  template <class T, detail::If<std::is_same_v<T, float>> = 0>                                \
  SYCLEMU_SIMD_INLINE float name(T y, T x) {                                                  \
    return detail::lanes::Operation{}(y, x);                                                  \
  }
SYCLEMU_OF_TWO_FLOATS(atan2, Atan2)
SYCLEMU_OF_TWO_FLOATS(atan2_fast, Atan2)
SYCLEMU_OF_TWO_FLOATS(fmod, Fmod)
#undef SYCLEMU_OF_TWO_FLOATS

// The remainder with the sign of `x`.
template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> frem(const simd<T, N>& x, const simd<T, N>& y) {
  static_assert(std::is_floating_point_v<T>, "frem takes float or double");
  return detail::Apply<detail::lanes::Fmod>(x, y);
}

template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> fma(const simd<T, N>& a, const simd<T, N>& b, const simd<T, N>& c) {
  static_assert(detail::lanes::kIsFloat<T>, "fma takes floating-point elements");
  return detail::Apply<detail::lanes::FusedMultiplyAdd>(a, b, c);
}

// Each run of four elements gets the dot product of that run in `a` and `b`.
template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> dp4(const simd<T, N>& a, const simd<T, N>& b) {
  static_assert(N % 4 == 0, "dp4 takes a multiple of four elements");
  const auto products = a * b;
  auto sums = products.template replicate_vs_w_hs<N / 4, 4, 4, 0>(0);
  for (uint16_t i = 1; i < 4; ++i) sums += products.template replicate_vs_w_hs<N / 4, 4, 4, 0>(i);
  return sums;
}

// Stochastic rounding.
template <int N>
SYCLEMU_SIMD_INLINE simd<half, N> srnd(const simd<float, N>& x, const simd<uint16_t, N>& random) {
  return detail::RoundRandomly(x, random);
}

}  // namespace sycl::ext::intel::esimd::experimental_math

namespace sycl::ext::intel::experimental::esimd {

using namespace intel::esimd::experimental_math;  // NOLINT(google-build-using-namespace)

}  // namespace sycl::ext::intel::experimental::esimd
