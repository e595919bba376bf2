// The vector layer on Highway. lanes.h gives the contract. Like Highway's own -inl.h headers, this
// one can be included once for each target.
//
// N lanes are cut into full vectors and then ever smaller ones (7 = 4 + 2 + 1), so no byte past the
// last lane is touched. Whatever Highway lacks, or does differently on some target, is a loop.
#if defined(SYCLEMU_SIMD_LANES_HIGHWAY_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SYCLEMU_SIMD_LANES_HIGHWAY_INL_H_
#undef SYCLEMU_SIMD_LANES_HIGHWAY_INL_H_
#else
#define SYCLEMU_SIMD_LANES_HIGHWAY_INL_H_
#endif

#include <hwy/highway.h>

#include <type_traits>

#include "simd/lanes/element.h"
#include "simd/lanes/highway_types-inl.h"
#include "simd/lanes/operations.h"
#include "simd/lanes/portable.h"

HWY_BEFORE_NAMESPACE();
namespace syclemu::lanes::HWY_NAMESPACE {

#if HWY_HAVE_SCALABLE || HWY_TARGET_IS_SVE  // Cutting up N lanes needs a constant width.

using portable::Blend;
using portable::Convert;
using portable::Copy;
using portable::Map;

#else

// Calls Step::Run<lanes>(pointers...) on consecutive pieces that together cover N lanes.
template <class Step, int N, int kLanes, class... Pointers>
HWY_INLINE void Sweep(Pointers... pointers) {
  constexpr int kCovered = N / kLanes * kLanes;
  if constexpr (kCovered > 0) {
    SYCLEMU_UNROLL
    for (int i = 0; i < kCovered; i += kLanes) Step::template Run<kLanes>((pointers + i)...);
  }
  if constexpr (kCovered < N) Sweep<Step, N - kCovered, kLanes / 2>((pointers + kCovered)...);
}

// The vector forms of operations.h. An operation without one here runs as a loop.
#define SYCLEMU_VECTOR_FORM(Operation, condition, parameters, result)                 \
  template <class V, class T = hn::TFromV<V>, std::enable_if_t<(condition), int> = 0> \
  HWY_INLINE auto VectorForm(Operation /*operation*/, SYCLEMU_UNPACK parameters) {    \
    [[maybe_unused]] const hn::DFromV<V> d;                                           \
    return result;                                                                    \
  }
#define SYCLEMU_UNPACK(...) __VA_ARGS__

template <class V>
HWY_INLINE V ShiftCount(V count) {
  return hn::And(count, hn::Set(hn::DFromV<V>(), kShiftMask<hn::TFromV<V> >));
}

SYCLEMU_VECTOR_FORM(Add, true, (V a, V b), hn::Add(a, b))
SYCLEMU_VECTOR_FORM(Subtract, true, (V a, V b), hn::Sub(a, b))
SYCLEMU_VECTOR_FORM(Multiply, true, (V a, V b), KeepRounded(hn::Mul(a, b)))
SYCLEMU_VECTOR_FORM(Divide, kIsFloat<T>, (V a, V b), hn::Div(a, b))
SYCLEMU_VECTOR_FORM(Negate, std::is_signed_v<T>, (V a), hn::Neg(a))
SYCLEMU_VECTOR_FORM(BitAnd, true, (V a, V b), hn::And(a, b))
SYCLEMU_VECTOR_FORM(BitOr, true, (V a, V b), hn::Or(a, b))
SYCLEMU_VECTOR_FORM(BitXor, true, (V a, V b), hn::Xor(a, b))
SYCLEMU_VECTOR_FORM(BitNot, true, (V a), hn::Not(a))
SYCLEMU_VECTOR_FORM(ShiftLeft, true, (V a, V b), hn::Shl(a, ShiftCount(b)))
SYCLEMU_VECTOR_FORM(ShiftRight, true, (V a, V b), hn::Shr(a, ShiftCount(b)))
SYCLEMU_VECTOR_FORM(Minimum, !kIsFloat<T>, (V a, V b), hn::Min(a, b))
SYCLEMU_VECTOR_FORM(Maximum, !kIsFloat<T>, (V a, V b), hn::Max(a, b))
SYCLEMU_VECTOR_FORM(Minimum, kIsFloat<T>, (V a, V b),
                    hn::IfThenElse(hn::Or(hn::IsNaN(a), hn::Lt(b, a)), b, a))
SYCLEMU_VECTOR_FORM(Maximum, kIsFloat<T>, (V a, V b),
                    hn::IfThenElse(hn::Or(hn::IsNaN(a), hn::Lt(a, b)), b, a))
SYCLEMU_VECTOR_FORM(FloatAbsolute, true, (V a), hn::Abs(a))
SYCLEMU_VECTOR_FORM(SquareRoot, true, (V a), hn::Sqrt(a))
SYCLEMU_VECTOR_FORM(FusedMultiplyAdd, HWY_NATIVE_FMA&& kIsFloat<T>, (V a, V b, V c),
                    hn::MulAdd(a, b, c))
// Targets that emulate rounding lose the sign of a zero.
SYCLEMU_VECTOR_FORM(RoundDown, true, (V a), hn::CopySign(hn::Floor(a), a))
SYCLEMU_VECTOR_FORM(RoundUp, true, (V a), hn::CopySign(hn::Ceil(a), a))
SYCLEMU_VECTOR_FORM(RoundToEven, true, (V a), hn::CopySign(hn::Round(a), a))
SYCLEMU_VECTOR_FORM(RoundToZero, true, (V a), hn::CopySign(hn::Trunc(a), a))
SYCLEMU_VECTOR_FORM(Equal, true, (V a, V b), hn::Eq(a, b))
SYCLEMU_VECTOR_FORM(NotEqual, true, (V a, V b), hn::Not(hn::Eq(a, b)))
SYCLEMU_VECTOR_FORM(Less, true, (V a, V b), hn::Lt(a, b))
SYCLEMU_VECTOR_FORM(LessOrEqual, true, (V a, V b), hn::Le(a, b))
SYCLEMU_VECTOR_FORM(Greater, true, (V a, V b), hn::Gt(a, b))
SYCLEMU_VECTOR_FORM(GreaterOrEqual, true, (V a, V b), hn::Ge(a, b))
SYCLEMU_VECTOR_FORM(BothSet, true, (V a, V b), hn::And(hn::Ne(a, Zero(d)), hn::Ne(b, Zero(d))))
SYCLEMU_VECTOR_FORM(EitherSet, true, (V a, V b), hn::Ne(hn::Or(a, b), Zero(d)))
#undef SYCLEMU_UNPACK
#undef SYCLEMU_VECTOR_FORM

template <class Void, class Operation, class... Elements>
inline constexpr bool kHasVectorForm = false;
template <class Operation, class... Elements>
inline constexpr bool
    kHasVectorForm<decltype(void(VectorForm(
                       std::declval<Operation>(),
                       std::declval<hn::Vec<hn::ScalableTag<LaneOf<Wide<Elements> > > > >()...))),
                   Operation, Elements...> = !(std::is_same_v<Elements, bool> || ...);

struct ConvertStep {
  template <int kLanes, class To, class Source>
  static HWY_INLINE void Run(To* out, Source in) {
    Store<kLanes>(ConvertVector<To, ElementOf<Source>, kLanes>(Load<kLanes>(in)), out);
  }
};

template <class Operation, class T>
struct MapStep {
  template <int kLanes, class Out, class... Sources>
  static HWY_INLINE void Run(Out* out, Sources... in) {
    const auto result =
        VectorForm(Operation{}, ConvertVector<Wide<T>, T, kLanes>(Load<kLanes>(in))...);
    if constexpr (std::is_base_of_v<Predicate, Operation>) {
      using Bits = UnsignedOfSize<sizeof(Wide<T>)>;
      const Tag<Bits, kLanes> bits;
      const auto ones = hn::IfThenElseZero(hn::RebindMask(bits, result), hn::Set(bits, 1));
      Store<kLanes>(ConvertVector<Out, Bits, kLanes>(ones), out);
    } else {
      Store<kLanes>(ConvertVector<Out, Wide<T>, kLanes>(result), out);
    }
  }
};

struct BlendStep {
  template <int kLanes, class T>
  static HWY_INLINE void Run(T* out, const uint16_t* mask, const T* on, const T* off) {
    using Bits = UnsignedOfSize<sizeof(T)>;
    // Narrowing a mask lane to a byte must not lose its only set bits.
    const auto flags = hn::Min(Load<kLanes>(mask), hn::Set(Tag<uint16_t, kLanes>(), 1));
    const auto is_off =
        hn::Eq(ConvertVector<Bits, uint16_t, kLanes>(flags), hn::Zero(Tag<Bits, kLanes>()));
    Store<kLanes>(hn::IfThenElse(hn::RebindMask(Tag<T, kLanes>(), is_off), Load<kLanes>(off),
                                 Load<kLanes>(on)),
                  out);
  }
};

template <size_t kBytes>
HWY_INLINE void Copy(void* to, const void* from) {
  if constexpr (kBytes <= 16 || kFullLanes<1> == 1) {
    portable::Copy<kBytes>(to, from);
  } else {
    Sweep<ConvertStep, kBytes, kFullLanes<1> >(static_cast<uint8_t*>(to),
                                               static_cast<const uint8_t*>(from));
  }
}

template <int N, class To, class Source>
HWY_INLINE void Convert(To* out, Source in) {
  using From = ElementOf<Source>;
  if constexpr (N > 1 && HasVectorConversion<To, From>()) {
    Sweep<ConvertStep, N, kFullLanes<HWY_MAX(sizeof(Wide<To>), sizeof(Wide<From>))> >(out, in);
  } else {
    portable::Convert<N>(out, in);
  }
}

template <int N, class Operation, class Out, class Source, class... Sources>
HWY_INLINE void Map(Operation operation, Out* out, Source first, Sources... rest) {
  using T = ElementOf<Source>;
  // A single float still takes the vector form, for the sake of KeepRounded.
  if constexpr ((N > 1 || kIsFloat<T>) &&
                kHasVectorForm<void, Operation, T, ElementOf<Sources>...>) {
    Sweep<MapStep<Operation, T>, N, kFullLanes<HWY_MAX(sizeof(Wide<T>), sizeof(Out))> >(out, first,
                                                                                        rest...);
  } else {
    portable::Map<N>(operation, out, first, rest...);
  }
}

template <int N, class T>
HWY_INLINE void Blend(T* out, const uint16_t* mask, const T* on, const T* off) {
  Sweep<BlendStep, N, kFullLanes<HWY_MAX(sizeof(T), sizeof(uint16_t))> >(out, mask, on, off);
}

#endif

}  // namespace syclemu::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
