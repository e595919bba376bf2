// Loads and stores of consecutive elements.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/memory_rules.hpp>

namespace sycl::ext::intel::esimd {
namespace detail {

template <size_t kBytes, size_t kAlignment, class Place>
SYCLEMU_SIMD_INLINE void ReadBytes(void* to, Place from, CallSite site) {
  syclemu::lanes::Copy<kBytes>(to, Reach(Action::kLoad, from, kBytes, kAlignment, site));
}

template <size_t kBytes, size_t kAlignment, class Place>
SYCLEMU_SIMD_INLINE void WriteBytes(Place to, const void* from, CallSite site) {
  syclemu::lanes::Copy<kBytes>(Reach(Action::kStore, to, kBytes, kAlignment, site), from);
}

// What simd's copy_from, copy_to and loading constructors do. Any length will do, and only the
// elements' own alignment is assumed.
template <class T, int N>
struct SimdTransfer {
  template <class Where, class Options>
  static SYCLEMU_SIMD_INLINE void Load(T* lanes, const Where& from, uint64_t offset,
                                       Options /*options*/, CallSite site = CallSite::Here()) {
    const auto place = PlaceOf<Action::kLoad, T>(from) + offset;
    using Rules = MessageRules<Action::kLoad, T, N, Options, std::decay_t<decltype(place)>>;
    if constexpr (Rules::kHinted) Require(Feature::kLscMessages, "a load with cache hints", site);
    ReadBytes<sizeof(T) * N, kAlignment<Rules>>(lanes, place, site);
  }

  template <class Where, class Options>
  static SYCLEMU_SIMD_INLINE void Store(const T* lanes, const Where& to, uint64_t offset,
                                        Options /*options*/, CallSite site = CallSite::Here()) {
    const auto place = PlaceOf<Action::kStore, T>(to) + offset;
    using Rules = MessageRules<Action::kStore, T, N, Options, std::decay_t<decltype(place)>>;
    if constexpr (Rules::kHinted) Require(Feature::kLscMessages, "a store with cache hints", site);
    WriteBytes<sizeof(T) * N, kAlignment<Rules>>(place, lanes, site);
  }

  template <class Options>
  static SYCLEMU_SIMD_INLINE void Load(T* lanes, const T* from, Options options,
                                       CallSite site = CallSite::Here()) {
    Load(lanes, from, 0, options, site);
  }

  template <class Options>
  static SYCLEMU_SIMD_INLINE void Store(const T* lanes, T* to, Options options,
                                        CallSite site = CallSite::Here()) {
    Store(lanes, to, 0, options, site);
  }

 private:
  template <class Rules>
  static constexpr size_t kAlignment = AlignmentToCheck(Rules::kDemands.alignment, sizeof(T));
};

template <class Spelled, int kSpelledLength, class Options, class Where, class Mask, class PassThru>
SYCLEMU_SIMD_INLINE auto BlockLoad(const Where& where, uint64_t offset, const Mask& mask,
                                   const PassThru& pass_thru, CallSite site) {
  using T = ElementFor<Spelled, Where, PassThru>;
  constexpr int N = FirstNonZero(kSpelledLength, Argument<PassThru>::kLength);
  auto place = PlaceOf<Action::kLoad, T>(where) + offset;
  using Rules = BlockRules<Action::kLoad, T, N, Options, decltype(place), kIsOperand<Mask>>;
  Rules::CheckDevice(site);
  if constexpr (kIsOperand<Mask>) {
    if (!ActiveLanes<1, Mask>(mask)[0]) return InactiveLanes<T, N>(pass_thru);
  }
  simd<T, N> values;
  ReadBytes<Rules::kBytes, Rules::kAlignment>(Lanes(values), place, site);
  return values;
}

template <class Spelled, int kSpelledLength, class Options, class Where, class Values, class Mask>
SYCLEMU_SIMD_INLINE void BlockStore(const Where& where, uint64_t offset, const Values& values,
                                    const Mask& mask, CallSite site) {
  using T = ElementFor<Spelled, Where, Values>;
  constexpr int N = FirstNonZero(kSpelledLength, Argument<Values>::kLength);
  auto place = PlaceOf<Action::kStore, T>(where) + offset;
  using Rules = BlockRules<Action::kStore, T, N, Options, decltype(place), kIsOperand<Mask>>;
  Rules::CheckDevice(site);
  const simd<T, N>& converted = values;
  if (ActiveLanes<1, Mask>(mask)[0]) {
    WriteBytes<Rules::kBytes, Rules::kAlignment>(place, Lanes(converted), site);
  }
}

}  // namespace detail

// block_load<T, N>(pointer or accessor, [byte_offset], [mask, [pass_thru]], [options])
template <class T = void, int N = 0, class... Spelled, class Where, class A = detail::None,
          class B = detail::None, class C = detail::None, class D = detail::None,
          detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE auto block_load(Where where, A a = {}, B b = {}, [[maybe_unused]] C c = {},
                                    D /*options*/ = {},
                                    detail::CallSite site = detail::CallSite::Here()) {
  using Options = detail::OptionsIn<A, B, C, D>;
  if constexpr (detail::kIsOffset<A>) {
    static_assert(detail::NoMoreOperands<D>::value);
    return detail::BlockLoad<T, N, Options>(where, detail::ScalarOffset(a), b, c, site);
  } else {
    static_assert(detail::NoMoreOperands<C, D>::value);
    return detail::BlockLoad<T, N, Options>(where, 0, a, b, site);
  }
}

// block_store<T, N>(pointer or accessor, [byte_offset], values, [mask], [options])
template <class T = void, int N = 0, class... Spelled, class Where, class Values,
          class A = detail::None, class B = detail::None, detail::IfMemory<Where> = 0,
          std::enable_if_t<detail::kIsOffset<Values>, int> = 0>
SYCLEMU_SIMD_INLINE void block_store(Where where, uint64_t byte_offset, const Values& values,
                                     A a = {}, B /*options*/ = {},
                                     detail::CallSite site = detail::CallSite::Here()) {
  static_assert(detail::NoMoreOperands<B>::value);
  detail::BlockStore<T, N, detail::OptionsIn<A, B>>(where, byte_offset, values, a, site);
}

template <
    class T = void, int N = 0, class... Spelled, class Where, class Values, class A = detail::None,
    class B = detail::None, detail::IfMemory<Where> = 0,
    std::enable_if_t<!detail::kIsOffset<A> || (detail::Argument<Values>::kLength > 1), int> = 0>
SYCLEMU_SIMD_INLINE void block_store(Where where, const Values& values, A a = {}, B b = {},
                                     detail::CallSite site = detail::CallSite::Here()) {
  block_store<T, N>(where, 0, values, a, b, site);
}

// slm_block_load<T, N>(byte_offset, [mask, [pass_thru]], [options])
template <class T = void, int N = 0, class... Spelled, class Mask = detail::None,
          class PassThru = detail::None, class Options = detail::None>
SYCLEMU_SIMD_INLINE auto slm_block_load(uint32_t byte_offset, Mask mask = {},
                                        PassThru pass_thru = {}, Options options = {},
                                        detail::CallSite site = detail::CallSite::Here()) {
  return block_load<T, N>(detail::Local{0}, byte_offset, mask, pass_thru, options, site);
}

// slm_block_store<T, N>(byte_offset, values, [mask], [options])
template <class T = void, int N = 0, class... Spelled, class Values, class Mask = detail::None,
          class Options = detail::None>
SYCLEMU_SIMD_INLINE void slm_block_store(uint32_t byte_offset, const Values& values, Mask mask = {},
                                         Options options = {},
                                         detail::CallSite site = detail::CallSite::Here()) {
  block_store<T, N>(detail::Local{0}, byte_offset, values, mask, options, site);
}

template <class T, class Accessor, detail::IfMemory<Accessor> = 0>
SYCLEMU_SIMD_INLINE T scalar_load(Accessor accessor, uint64_t byte_offset,
                                  detail::CallSite site = detail::CallSite::Here()) {
  T value;
  detail::SimdTransfer<T, 1>::Load(&value, accessor, byte_offset, detail::None(), site);
  return value;
}

template <class T, class Accessor, detail::IfMemory<Accessor> = 0>
SYCLEMU_SIMD_INLINE void scalar_store(Accessor accessor, uint64_t byte_offset, T value,
                                      detail::CallSite site = detail::CallSite::Here()) {
  detail::SimdTransfer<T, 1>::Store(&value, accessor, byte_offset, detail::None(), site);
}

template <class T>
SYCLEMU_SIMD_INLINE T slm_scalar_load(uint32_t byte_offset,
                                      detail::CallSite site = detail::CallSite::Here()) {
  return scalar_load<T>(detail::Local{0}, byte_offset, site);
}

template <class T>
SYCLEMU_SIMD_INLINE void slm_scalar_store(uint32_t byte_offset, T value,
                                          detail::CallSite site = detail::CallSite::Here()) {
  scalar_store<T>(detail::Local{0}, byte_offset, value, site);
}

}  // namespace sycl::ext::intel::esimd
