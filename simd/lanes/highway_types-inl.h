// ESIMD's element types in Highway vectors: loading, storing and converting them. This header can
// be included once for each target.
#if defined(SYCLEMU_SIMD_LANES_HIGHWAY_TYPES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SYCLEMU_SIMD_LANES_HIGHWAY_TYPES_INL_H_
#undef SYCLEMU_SIMD_LANES_HIGHWAY_TYPES_INL_H_
#else
#define SYCLEMU_SIMD_LANES_HIGHWAY_TYPES_INL_H_
#endif

#include <hwy/highway.h>

#include <type_traits>

#include "simd/lanes/element.h"

HWY_BEFORE_NAMESPACE();
namespace syclemu::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr bool kIsEmulated = HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SCALAR;

// The lane type that Highway uses for T. Narrow floats travel as their bits.
template <class T>
using LaneOf =
    std::conditional_t<std::is_floating_point_v<T>, T,
                       std::conditional_t<std::is_signed_v<T>, hwy::SignedFromSize<sizeof(T)>,
                                          hwy::UnsignedFromSize<sizeof(T)> > >;

template <class T, int kLanes>
using Tag = hn::CappedTag<LaneOf<T>, kLanes>;

// How many lanes fit in a vector when the widest is of `kBytes`.
template <size_t kBytes>
#if defined(SYCLEMU_CHECK) && defined(__clang__)  // It hooks no access of more than 16 bytes.
inline constexpr int kFullLanes = HWY_MIN(HWY_LANES(hwy::UnsignedFromSize<kBytes>), 16 / kBytes);
#else
inline constexpr int kFullLanes = HWY_LANES(hwy::UnsignedFromSize<kBytes>);
#endif

template <int kLanes, class T>
HWY_INLINE auto Load(const T* from) {
  return hn::LoadU(Tag<T, kLanes>(), reinterpret_cast<const LaneOf<T>*>(from));
}

template <int kLanes, class T>
HWY_INLINE auto Load(Splat<T> from) {
  return hn::Set(Tag<T, kLanes>(), __builtin_bit_cast(LaneOf<T>, from.value));
}

template <int kLanes, class T, class V>
HWY_INLINE void Store(V lanes, T* to) {
  hn::StoreU(lanes, Tag<T, kLanes>(), reinterpret_cast<LaneOf<T>*>(to));
}

// Hides where a product came from, or the compiler would fuse it into a sum on targets with FMA.
template <class V>
HWY_INLINE V KeepRounded(V product) {
  if constexpr (kIsFloat<hn::TFromV<V> >) {
#if HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SCALAR || !HWY_ARCH_X86
    asm("" : "+m"(product));
#else
    asm("" : "+v"(product.raw));
#endif
  }
  return product;
}

template <class To, class From>
constexpr bool HasVectorConversion() {
  if (std::is_same_v<To, From>) return true;
  if (std::is_same_v<To, bool> || std::is_same_v<From, bool>) return false;
  if (!kIsFloat<To> && !kIsFloat<From>) return true;
  if (sizeof(To) <= 4 && sizeof(From) <= 4) return true;
  // The emulated targets turn a huge double into the largest float, not into infinity.
  return std::is_floating_point_v<To> && std::is_floating_point_v<From> && !kIsEmulated;
}

template <class To, class From, int kLanes, class V>
HWY_INLINE auto ConvertInteger(V v) {
  const Tag<To, kLanes> to;
  if constexpr (sizeof(To) == sizeof(From)) {
    return hn::BitCast(to, v);
  } else if constexpr (sizeof(To) > sizeof(From)) {
    using Extended = std::conditional_t<std::is_signed_v<From>, hwy::SignedFromSize<sizeof(To)>,
                                        hwy::UnsignedFromSize<sizeof(To)> >;
    return hn::BitCast(to, hn::PromoteTo(Tag<Extended, kLanes>(), v));
  } else {
    return hn::BitCast(to, hn::TruncateTo(hn::RebindToUnsigned<decltype(to)>(),
                                          hn::BitCast(hn::RebindToUnsigned<hn::DFromV<V> >(), v)));
  }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_F16C)

template <int kLanes, class V>
HWY_INLINE auto HalfToFloat(V v) {
  return hn::PromoteTo(Tag<float, kLanes>(),
                       hn::BitCast(hn::CappedTag<hwy::float16_t, kLanes>(), v));
}

template <int kLanes, class V>
HWY_INLINE auto FloatToHalf(V v) {
  return hn::BitCast(Tag<Half, kLanes>(), hn::DemoteTo(hn::CappedTag<hwy::float16_t, kLanes>(), v));
}

#else  // Highway's emulation of these knows no infinity or NaN.

template <int kLanes, class V>
HWY_INLINE auto HalfToFloat(V v) {
  const Tag<float, kLanes> floats;
  const Tag<int32_t, kLanes> bits;
  const auto extended = hn::PromoteTo(bits, hn::BitCast(Tag<int16_t, kLanes>(), v));
  const auto magnitude = hn::And(extended, hn::Set(bits, 0x7fff));
  const auto bias = hn::IfThenElse(hn::Lt(magnitude, hn::Set(bits, 0x7c00)),
                                   hn::Set(bits, 0x38000000), hn::Set(bits, 0x70000000));
  const auto normal = hn::BitCast(floats, hn::Add(hn::ShiftLeft<13>(magnitude), bias));
  const auto subnormal = hn::Mul(hn::ConvertTo(floats, magnitude), hn::Set(floats, 0x1p-24f));
  const auto is_subnormal = hn::RebindMask(floats, hn::Lt(magnitude, hn::Set(bits, 0x400)));
  return hn::CopySignToAbs(hn::IfThenElse(is_subnormal, subnormal, normal),
                           hn::BitCast(floats, extended));
}

// Adding a float whose last bit weighs as much as the half's rounds the magnitude. The sum's low
// bits then count the half's steps from the start of its binade, or from zero if it is subnormal.
template <int kLanes, class V>
HWY_INLINE auto FloatToHalf(V v) {
  const Tag<float, kLanes> floats;
  const Tag<uint32_t, kLanes> bits;
  const auto limit = hn::Set(floats, 0x1p16f);  // Becomes infinity.
  const auto magnitude = hn::IfThenElse(hn::Lt(hn::Abs(v), limit), hn::Abs(v), limit);
  const auto binade = hn::And(hn::BitCast(bits, hn::Max(magnitude, hn::Set(floats, 0x1p-14f))),
                              hn::Set(bits, 0x7f800000));
  const auto rounder = hn::Add(binade, hn::Set(bits, 13 << 23));
  const auto sum = hn::BitCast(bits, hn::Add(magnitude, hn::BitCast(floats, rounder)));
  const auto below = hn::ShiftRight<13>(hn::Sub(binade, hn::Set(bits, 113 << 23)));
  const auto quiet = hn::IfThenElseZero(hn::RebindMask(bits, hn::IsNaN(v)), hn::Set(bits, 0x200));
  const auto sign = hn::ShiftLeft<15>(hn::ShiftRight<31>(hn::BitCast(bits, v)));
  return hn::TruncateTo(Tag<Half, kLanes>(),
                        hn::Or3(hn::Add(below, hn::Sub(sum, rounder)), quiet, sign));
}

#endif

template <class From, int kLanes, class V>
HWY_INLINE auto ConvertToFloat(V v) {
  const Tag<float, kLanes> floats;
  const Tag<uint32_t, kLanes> bits;
  if constexpr (std::is_same_v<From, float>) {
    return v;
  } else if constexpr (std::is_same_v<From, double>) {
    return hn::DemoteTo(floats, v);
  } else if constexpr (std::is_same_v<From, Half>) {
    return HalfToFloat<kLanes>(v);
  } else if constexpr (std::is_same_v<From, Bfloat16>) {
    return hn::BitCast(floats, hn::ShiftLeft<16>(hn::PromoteTo(bits, v)));
  } else if constexpr (std::is_same_v<From, Tfloat32>) {
    return hn::BitCast(floats, hn::And(v, hn::Set(bits, Tfloat32::kKeptBits)));
  } else if constexpr (sizeof(From) == 4) {
    return hn::ConvertTo(floats, v);
  } else {
    return hn::ConvertTo(floats, ConvertInteger<int32_t, From, kLanes>(v));
  }
}

template <class To, int kLanes, class V>
HWY_INLINE auto ConvertFromFloat(V v) {
  const Tag<To, kLanes> to;
  const Tag<uint32_t, kLanes> bits;
  if constexpr (std::is_same_v<To, float>) {
    return v;
  } else if constexpr (std::is_same_v<To, double>) {
    return hn::PromoteTo(to, v);
  } else if constexpr (std::is_same_v<To, Half>) {
    return FloatToHalf<kLanes>(v);
  } else if constexpr (std::is_same_v<To, Bfloat16>) {
    // Not DemoteTo: the instruction that some targets have for it flushes subnormals.
    const auto raw = hn::BitCast(bits, v);
    const auto odd = hn::And(hn::ShiftRight<16>(raw), hn::Set(bits, 1));
    const auto rounded =
        hn::IfThenElse(hn::RebindMask(bits, hn::IsNaN(v)), hn::Or(raw, hn::Set(bits, 0x400000)),
                       hn::Add(hn::Add(raw, odd), hn::Set(bits, 0x7fff)));
    return hn::TruncateTo(to, hn::ShiftRight<16>(rounded));
  } else if constexpr (std::is_same_v<To, Tfloat32>) {
    return hn::And(hn::BitCast(bits, v), hn::Set(bits, Tfloat32::kKeptBits));
  } else if constexpr (sizeof(To) == 4) {
    return hn::ConvertTo(to, hn::IfThenZeroElse(hn::IsNaN(v), v));
  } else {
    return hn::DemoteTo(to, ConvertFromFloat<int32_t, kLanes>(v));
  }
}

template <class To, class From, int kLanes, class V>
HWY_INLINE auto ConvertVector(V v) {
  if constexpr (std::is_same_v<To, From>) {
    return v;
  } else if constexpr (kIsFloat<To> || kIsFloat<From>) {
    return ConvertFromFloat<To, kLanes>(ConvertToFloat<From, kLanes>(v));
  } else {
    return ConvertInteger<To, From, kLanes>(v);
  }
}

}  // namespace syclemu::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
