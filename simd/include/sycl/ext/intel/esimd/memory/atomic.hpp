// Atomic updates: each lane's is atomic by itself, and gives the old value.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/memory_rules.hpp>
#include <sycl/half_type.hpp>
#include <type_traits>

#include "runtime/intrinsics/atomic.h"

namespace sycl::ext::intel::esimd {
namespace detail {

constexpr atomic_op ToAtomicOp(atomic_op op) { return op; }

constexpr atomic_op ToAtomicOp(native::lsc::atomic_op op) {
  using Op = atomic_op;
  constexpr Op kInLscOrder[] = {Op::inc,      Op::dec,     Op::load,   Op::store,  Op::add,
                                Op::sub,      Op::smin,    Op::smax,   Op::umin,   Op::umax,
                                Op::cmpxchg,  Op::fadd,    Op::fsub,   Op::fmin,   Op::fmax,
                                Op::fcmpxchg, Op::bit_and, Op::bit_or, Op::bit_xor};
  return kInLscOrder[static_cast<int>(op) - static_cast<int>(native::lsc::atomic_op::inc)];
}

template <auto Op>
constexpr int get_num_args() {
  if (IsOneOf(ToAtomicOp(Op), atomic_op::inc, atomic_op::dec, atomic_op::load)) return 0;
  return IsOneOf(ToAtomicOp(Op), atomic_op::cmpxchg, atomic_op::fcmpxchg) ? 2 : 1;
}

template <atomic_op Op, class T, int N, class Options, class Place>
struct AtomicRules {
  static constexpr bool kLocal = kIsLocal<Place>;
  static constexpr bool kFloating = IsOneOf(Op, atomic_op::fadd, atomic_op::fsub, atomic_op::fmin,
                                            atomic_op::fmax, atomic_op::fcmpxchg);
  static constexpr bool kIsLsc = LaneRules<Action::kAtomic, T, N, 1, Options, Place>::kIsLsc ||
                                 kFloating || sizeof(T) == 2 || (kLocal && sizeof(T) == 8);

  static_assert(sizeof(T) > 1, "Atomic operations need elements of 2, 4 or 8 bytes");
  static_assert(!kFloating || std::is_floating_point_v<T> || std::is_same_v<T, half>,
                "This atomic operation needs half, float or double");
  static_assert(kFloating || std::is_integral_v<T> ||
                    IsOneOf(Op, atomic_op::load, atomic_op::store),
                "This atomic operation needs integers");
  static_assert(!IsOneOf(Op, atomic_op::smin, atomic_op::smax) || std::is_signed_v<T>,
                "smin and smax need signed integers");
  static_assert(!IsOneOf(Op, atomic_op::umin, atomic_op::umax) || std::is_unsigned_v<T>,
                "umin and umax need unsigned integers");
};

constexpr intrinsics::AtomicOp UpdateFor(atomic_op op) {
  using Update = intrinsics::AtomicOp;
  if (IsOneOf(op, atomic_op::add, atomic_op::fadd, atomic_op::inc)) return Update::kAdd;
  if (IsOneOf(op, atomic_op::sub, atomic_op::fsub, atomic_op::dec)) return Update::kSubtract;
  if (IsOneOf(op, atomic_op::smin, atomic_op::umin, atomic_op::fmin)) return Update::kMin;
  if (IsOneOf(op, atomic_op::smax, atomic_op::umax, atomic_op::fmax)) return Update::kMax;
  if (op == atomic_op::bit_and) return Update::kAnd;
  if (op == atomic_op::bit_or) return Update::kOr;
  return op == atomic_op::bit_xor ? Update::kXor : Update::kExchange;
}

template <atomic_op Op, class T>
SYCLEMU_INLINE T UpdateOne(T* address, [[maybe_unused]] T operand, [[maybe_unused]] T expected,
                           intrinsics::Scope scope) {
  constexpr auto kOrder = intrinsics::Order::kRelaxed;
  if constexpr (Op == atomic_op::load) {
    return intrinsics::AtomicLoad(address, kOrder, scope);
  } else if constexpr (Op == atomic_op::cmpxchg) {
    return intrinsics::AtomicCompareExchangeInteger(address, expected, operand, kOrder, kOrder,
                                                    scope);
  } else if constexpr (Op == atomic_op::fcmpxchg) {
    // Compares numbers, not bits: the two zeros are equal, and a NaN equals nothing.
    const auto change = [=](T old) { return old == expected ? operand : old; };
    return intrinsics::AtomicModify(address, change, kOrder, scope);
  } else {
    return intrinsics::AtomicUpdate<UpdateFor(Op)>(address, operand, kOrder, scope);
  }
}

template <atomic_op Op, class Spelled, int kSpelledLength, class Options, class Where,
          class Offsets, class Source, class Expected, class Mask>
auto UpdateLanes(const Where& where, const Offsets& offsets, const Source& source,
                 const Expected& expected, const Mask& mask, CallSite site) {
  static_assert(kIsOffset<Source> && kIsOffset<Expected>, "This atomic operation lacks an operand");
  using T = ElementFor<Spelled, Where, Source>;
  constexpr int N = FirstNonZero(kSpelledLength, Argument<Offsets>::kLength,
                                 Argument<Source>::kLength, Argument<Mask>::kLength);
  auto place = PlaceOf<Action::kAtomic, T>(where);
  using Rules = AtomicRules<Op, T, N, Options, decltype(place)>;
  if constexpr (Rules::kIsLsc) Require(Feature::kLscMessages, "this atomic operation", site);

  const auto lane_offsets = LaneOffsets<N>(offsets);
  const simd<T, N>& sources = source;
  const simd<T, N>& expectations = expected;
  const ActiveLanes<N, Mask> active(mask);
  simd<T, N> old = InactiveLanes<T, N>(None());
  for (int i = 0; i < N; ++i) {
    if (!active[i]) continue;
    std::byte* address =
        Reach(Action::kAtomic, place + static_cast<uint64_t>(Lanes(lane_offsets)[i]), sizeof(T),
              sizeof(T), site);
    // That was reported, and a processor may trap on it.
    if (reinterpret_cast<uintptr_t>(address) % sizeof(T) != 0) continue;
    Lanes(old)[i] =
        UpdateOne<Op>(reinterpret_cast<T*>(address), Lanes(sources)[i], Lanes(expectations)[i],
                      Rules::kLocal ? intrinsics::Scope::kWorkGroup : intrinsics::Scope::kDevice);
  }
  return old;
}

// `a`, `b` and `c` are the operation's sources and then the mask. A compare-exchange has the new
// value first.
template <atomic_op Op, class T, int N, class Options, class Where, class Offsets, class A, class B,
          class C>
SYCLEMU_SIMD_INLINE auto AtomicUpdate(const Where& where, const Offsets& offsets, const A& a,
                                      [[maybe_unused]] const B& b, [[maybe_unused]] const C& c,
                                      CallSite site) {
  if constexpr (get_num_args<Op>() == 0) {
    static_assert(NoMoreOperands<B, C>::value);
    return UpdateLanes<Op, T, N, Options>(where, offsets, 1, 0, a, site);
  } else if constexpr (get_num_args<Op>() == 1) {
    static_assert(NoMoreOperands<C>::value);
    return UpdateLanes<Op, T, N, Options>(where, offsets, a, 0, b, site);
  } else {
    return UpdateLanes<Op, T, N, Options>(where, offsets, a, b, c, site);
  }
}

}  // namespace detail

// atomic_update<Op, T, N>(pointer or accessor, byte_offsets, sources..., [mask], [properties])
// Op is an atomic_op or a native::lsc::atomic_op. A compare-exchange takes (new, expected).
template <auto Op, class T = void, int N = 0, class... Spelled, class Where, class Offsets,
          class A = detail::None, class B = detail::None, class C = detail::None,
          class D = detail::None, detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE auto atomic_update(Where where, Offsets byte_offsets, A a = {}, B b = {},
                                       C c = {}, D /*properties*/ = {},
                                       detail::CallSite site = detail::CallSite::Here()) {
  static_assert(detail::NoMoreOperands<D>::value);
  using Options = std::conditional_t<
      std::is_same_v<decltype(Op), atomic_op>, detail::OptionsIn<A, B, C, D>,
      detail::LscOptions<detail::lsc_data_size::default_size, cache_hint::none, cache_hint::none>>;
  return detail::AtomicUpdate<detail::ToAtomicOp(Op), T, N, Options>(where, byte_offsets, a, b, c,
                                                                     site);
}

// slm_atomic_update<Op, T, N>(byte_offsets, sources..., [mask])
template <atomic_op Op, class T = void, int N = 0, class Offsets, class A = detail::None,
          class B = detail::None, class C = detail::None>
SYCLEMU_SIMD_INLINE auto slm_atomic_update(Offsets byte_offsets, A a = {}, B b = {}, C c = {},
                                           detail::CallSite site = detail::CallSite::Here()) {
  return detail::AtomicUpdate<Op, T, N, detail::None>(detail::Local{0}, byte_offsets, a, b, c,
                                                      site);
}

}  // namespace sycl::ext::intel::esimd
