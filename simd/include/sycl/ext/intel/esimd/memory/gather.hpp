// Gathers, scatters and prefetches: an address for each lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd/detail/memory_rules.hpp>
#include <type_traits>

namespace sycl::ext::intel::esimd {
namespace detail {

// Moves elements of kBytes between memory and `data`, which is const for a scatter. Each set bit
// of `channels` picks one of the elements that follow a lane's address; `data` holds the N lanes of
// the first channel, then those of the next. A narrower element in memory is widened with zeros.
template <size_t kBytes, class T, class Place, class Offset, int N, class Active>
SYCLEMU_SIMD_INLINE void MoveLanes(T* data, Place place, const simd<Offset, N>& offsets,
                                   const Active& active, uint64_t channels, CallSite site) {
  constexpr Action kAction = std::is_const_v<T> ? Action::kStore : Action::kLoad;
  const Offset* offset = Lanes(offsets);
#ifndef SYCLEMU_SPIRV
  // One test for all lanes. If any is amiss, perhaps an idle one, each is looked at.
  Offset all_bits = 0;
  for (int i = 0; i < N; ++i) all_bits |= offset[i];
  if (((AddressOf(place) | static_cast<uint64_t>(all_bits)) & (kBytes - 1)) != 0) {
    for (int i = 0; i < N; ++i) {
      if (!active[i]) continue;
      CheckAlignment(kAction, place + static_cast<uint64_t>(offset[i]), kBytes, kBytes, site);
    }
  }
#endif
  for (; channels != 0; channels >>= 1, place = place + kBytes) {
    if ((channels & 1) == 0) continue;
    for (int i = 0; i < N; ++i) {
      if (!active[i]) continue;
      std::byte* address = Reach</*kAligned=*/true>(
          kAction, place + static_cast<uint64_t>(offset[i]), kBytes, kBytes, site);
      if constexpr (std::is_const_v<T>) {
        __builtin_memcpy(address, data + i, kBytes);
      } else {
        uint_type_t<sizeof(T)> bits = 0;
        __builtin_memcpy(&bits, address, kBytes);
        __builtin_memcpy(static_cast<void*>(data + i), &bits, sizeof(T));
      }
    }
    data += N;
  }
}

template <int VS>
inline constexpr uint64_t kFirstChannels = ~uint64_t{0} >> (64 - VS);

// The number of elements: what the caller spelled, or else what the arguments imply.
template <int N, int VS, class Offsets, class Mask, class Data>
inline constexpr int kElementCount = FirstNonZero(
    N, Argument<Offsets>::kLength* VS, Argument<Data>::kLength, Argument<Mask>::kLength* VS);

template <class Spelled, int kSpelledLength, int VS, class Options, class Where, class Offsets,
          class Mask, class PassThru>
SYCLEMU_SIMD_INLINE auto Gather(const Where& where, uint64_t offset, const Offsets& offsets,
                                const Mask& mask, const PassThru& pass_thru, CallSite site) {
  using T = ElementFor<Spelled, Where, PassThru>;
  constexpr int N = kElementCount<kSpelledLength, VS, Offsets, Mask, PassThru>;
  auto place = PlaceOf<Action::kLoad, T>(where) + offset;
  using Rules = LaneRules<Action::kLoad, T, N, VS, Options, decltype(place)>;
  static_assert(VS == 1 || sizeof(T) >= 4 || Rules::kDemands.lsc_form,
                "Only elements of 4 or 8 bytes can be gathered several to an offset");
  if constexpr (Rules::kIsLsc || kIsOperand<PassThru>) {
    Require(Feature::kLscMessages, "this form of gather", site);
  }
  simd<T, N> values;
  if constexpr (kIsOperand<Mask>) values = InactiveLanes<T, N>(pass_thru);
  MoveLanes<Rules::kBytesInMemory>(Lanes(values), place, LaneOffsets<N / VS>(offsets),
                                   ActiveLanes<N / VS, Mask>(mask), kFirstChannels<VS>, site);
  return values;
}

template <class Spelled, int kSpelledLength, int VS, class Options, class Where, class Offsets,
          class Values, class Mask>
SYCLEMU_SIMD_INLINE void Scatter(const Where& where, uint64_t offset, const Offsets& offsets,
                                 const Values& values, const Mask& mask, CallSite site) {
  using T = ElementFor<Spelled, Where, Values>;
  constexpr int N = kElementCount<kSpelledLength, VS, Offsets, Mask, Values>;
  auto place = PlaceOf<Action::kStore, T>(where) + offset;
  using Rules = LaneRules<Action::kStore, T, N, VS, Options, decltype(place)>;
  if constexpr (Rules::kIsLsc) Require(Feature::kLscMessages, "this form of scatter", site);
  const simd<T, N>& converted = values;
  MoveLanes<Rules::kBytesInMemory>(Lanes(converted), place, LaneOffsets<N / VS>(offsets),
                                   ActiveLanes<N / VS, Mask>(mask), kFirstChannels<VS>, site);
}

// A prefetch touches nothing, so only its form is checked. Without a vector of offsets it is one
// block of N elements.
template <class Spelled, int N, int VS, class Options, bool kIsBlock, class Where>
SYCLEMU_SIMD_INLINE void Prefetch(const Where& where, CallSite site) {
  using T = ElementFor<Spelled, Where>;
  using Place = decltype(PlaceOf<Action::kPrefetch, T>(where));
  static_assert(!kIsLocal<Place>, "Local memory cannot be prefetched");
  using Rules =
      std::conditional_t<kIsBlock, BlockRules<Action::kPrefetch, T, N, Options, Place, true>,
                         LaneRules<Action::kPrefetch, T, N, VS, Options, Place>>;
  if constexpr (Rules::kIsLsc) Require(Feature::kLscMessages, "a prefetch", site);
}

// After an accessor's offsets, a scalar is one more offset. After a pointer's, it is a mask.
template <class Where, class A>
inline constexpr bool kIsCommonOffset = !kIsPointer<Where> && !std::is_same_v<Where, Local> &&
                                        kIsOffset<A> && Argument<A>::kLength <= 1;

}  // namespace detail

// gather<T, N, VS>(pointer or accessor, byte_offsets, [mask, [pass_thru]], [properties])
// gather<T, N>(accessor, byte_offsets, common_offset, [mask])
// With VS elements at each offset, element j of offset i is at j * (N / VS) + i.
template <class T = void, int N = 0, int VS = 1, class... Spelled, class Where, class Offsets,
          class A = detail::None, class B = detail::None, class C = detail::None,
          detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE auto gather(Where where, Offsets byte_offsets, A a = {}, B b = {},
                                [[maybe_unused]] C c = {},
                                detail::CallSite site = detail::CallSite::Here()) {
  static_assert(detail::NoMoreOperands<C>::value);
  using Options = detail::OptionsIn<A, B, C>;
  if constexpr (detail::kIsCommonOffset<Where, A> &&
                !(detail::kIsOperand<B> && detail::Argument<B>::kLength > 0 &&
                  !detail::Argument<B>::kIsMask)) {
    return detail::Gather<T, N, VS, Options>(where, detail::ScalarOffset(a), byte_offsets, b, c,
                                             site);
  } else {
    return detail::Gather<T, N, VS, Options>(where, 0, byte_offsets, a, b, site);
  }
}

// scatter<T, N, VS>(pointer or accessor, byte_offsets, values, [mask], [properties])
// scatter<T, N>(accessor, byte_offsets, values, common_offset, [mask])
// Where offsets repeat, the last lane wins.
template <class T = void, int N = 0, int VS = 1, class... Spelled, class Where, class Offsets,
          class Values, class A = detail::None, class B = detail::None, detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE void scatter(Where where, Offsets byte_offsets, const Values& values, A a = {},
                                 [[maybe_unused]] B b = {},
                                 detail::CallSite site = detail::CallSite::Here()) {
  using Options = detail::OptionsIn<A, B>;
  if constexpr (detail::kIsCommonOffset<Where, A> && detail::kIsVector<Offsets> &&
                !detail::kIsOptions<B>) {
    detail::Scatter<T, N, VS, Options>(where, detail::ScalarOffset(a), byte_offsets, values, b,
                                       site);
  } else {
    static_assert(detail::NoMoreOperands<B>::value);
    detail::Scatter<T, N, VS, Options>(where, 0, byte_offsets, values, a, site);
  }
}

// slm_gather<T, N, VS>(byte_offsets, [mask, [pass_thru]], [properties])
template <class T = void, int N = 0, int VS = 1, class... Spelled, class Offsets,
          class A = detail::None, class B = detail::None, class C = detail::None>
SYCLEMU_SIMD_INLINE auto slm_gather(Offsets byte_offsets, A a = {}, B b = {}, C c = {},
                                    detail::None /*unused*/ = {},
                                    detail::CallSite site = detail::CallSite::Here()) {
  return gather<T, N, VS>(detail::Local{0}, byte_offsets, a, b, c, site);
}

// slm_scatter<T, N, VS>(byte_offsets, values, [mask], [properties])
template <class T = void, int N = 0, int VS = 1, class... Spelled, class Offsets, class Values,
          class A = detail::None, class B = detail::None>
SYCLEMU_SIMD_INLINE void slm_scatter(Offsets byte_offsets, const Values& values, A a = {}, B b = {},
                                     detail::None /*unused*/ = {},
                                     detail::CallSite site = detail::CallSite::Here()) {
  scatter<T, N, VS>(detail::Local{0}, byte_offsets, values, a, b, site);
}

// prefetch<T, N, VS>(pointer or accessor, byte_offsets, [mask], properties)
// prefetch<T, N>(pointer or accessor, [byte_offset], [mask], properties)
template <class T = void, int N = 0, int VS = 1, class... Spelled, class Where,
          class A = detail::None, class B = detail::None, class C = detail::None,
          detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE void prefetch(Where where, A /*offsets*/ = {}, B /*mask*/ = {},
                                  C /*properties*/ = {}, detail::None /*unused*/ = {},
                                  detail::CallSite site = detail::CallSite::Here()) {
  constexpr int kOffsets = detail::kIsOffset<A> ? detail::Argument<A>::kLength : 0;
  static_assert(kOffsets == 0 || N == 0 || N == kOffsets * VS,
                "The number of offsets does not fit the data's length");
  detail::Prefetch<T, detail::FirstNonZero(N, kOffsets * VS, 1), VS, detail::OptionsIn<A, B, C>,
                   kOffsets == 0>(where, site);
}

// Each of these five may also be spelled name<VS>, or name<T, N, types of the arguments>. They all
// have five parameters so that one definition can pass them on.
#define SYCLEMU_ESIMD_SPELLING(name, arguments, ...)                                \
  template <__VA_ARGS__, class... Spelled, class A, class B = detail::None,         \
            class C = detail::None, class D = detail::None, class E = detail::None> \
  SYCLEMU_SIMD_INLINE auto name(A a, B b = {}, C c = {}, D d = {}, E e = {},        \
                                detail::CallSite site = detail::CallSite::Here()) { \
    return name<SYCLEMU_ESIMD_UNWRAP arguments>(a, b, c, d, e, site);               \
  }
#define SYCLEMU_ESIMD_UNWRAP(...) __VA_ARGS__
#define SYCLEMU_ESIMD_SPELLINGS(name)                 \
  SYCLEMU_ESIMD_SPELLING(name, (void, 0, VS), int VS) \
  SYCLEMU_ESIMD_SPELLING(name, (T, N, 1), class T, int N, class First)

SYCLEMU_ESIMD_SPELLINGS(gather)
SYCLEMU_ESIMD_SPELLINGS(scatter)
SYCLEMU_ESIMD_SPELLINGS(slm_gather)
SYCLEMU_ESIMD_SPELLINGS(slm_scatter)
SYCLEMU_ESIMD_SPELLINGS(prefetch)

#undef SYCLEMU_ESIMD_SPELLINGS
#undef SYCLEMU_ESIMD_UNWRAP
#undef SYCLEMU_ESIMD_SPELLING

}  // namespace sycl::ext::intel::esimd
