// Gathers and scatters of pixels: up to four 4-byte channels at each address. A vector holds all
// lanes of the first enabled channel, then those of the next.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/memory/gather.hpp>

namespace sycl::ext::intel::esimd {
namespace detail {

// Pixels have an accessor's own element type unless the values have one.
template <class Where, class Values = None>
using ChannelFor = UnlessVoid<ElementFor<void, Where, Values>, typename Memory<Where>::Element>;

template <int N, class T, class Where, class Offsets, class A, class B>
SYCLEMU_SIMD_INLINE void MovePixels(T* data, const Where& where, const Offsets& offsets, const A& a,
                                    [[maybe_unused]] const B& b, rgba_channel_mask channels,
                                    CallSite site) {
  static_assert(sizeof(T) == 4, "A pixel's channels have 4 bytes each");
  static_assert(IsOneOf(N, 8, 16, 32), "The number of pixels must be 8, 16 or 32");
  const auto place =
      PlaceOf<std::is_const_v<T> ? Action::kStore : Action::kLoad, std::remove_const_t<T>>(where);
  if constexpr (kIsCommonOffset<Where, A>) {
    MoveLanes<4>(data, place + ScalarOffset(a), LaneOffsets<N>(offsets), ActiveLanes<N, B>(b),
                 static_cast<uint64_t>(channels), site);
  } else {
    static_assert(NoMoreOperands<B>::value);
    MoveLanes<4>(data, place, LaneOffsets<N>(offsets), ActiveLanes<N, A>(a),
                 static_cast<uint64_t>(channels), site);
  }
}

template <rgba_channel_mask Channels, class T, int N, class Where, class Offsets, class A, class B>
SYCLEMU_SIMD_INLINE auto GatherPixels(const Where& where, const Offsets& offsets, const A& a,
                                      const B& b, CallSite site) {
  auto values = InactiveLanes<T, N * get_num_channels_enabled(Channels)>(None());
  MovePixels<N>(Lanes(values), where, offsets, a, b, Channels, site);
  return values;
}

template <rgba_channel_mask Channels, class T, int N, class Where, class Offsets, class A, class B>
SYCLEMU_SIMD_INLINE void ScatterPixels(
    const Where& where, const Offsets& offsets,
    const simd<T, N * get_num_channels_enabled(Channels)>& values, const A& a, const B& b,
    CallSite site) {
  static_assert(IsOneOf(Channels, rgba_channel_mask::R, rgba_channel_mask::GR,
                        rgba_channel_mask::BGR, rgba_channel_mask::ABGR),
                "Only the channel masks R, GR, BGR and ABGR can be written");
  MovePixels<N>(Lanes(values), where, offsets, a, b, Channels, site);
}

// The second template argument is the element type with a pointer, and the accessor's type with an
// accessor, whose element type may come fourth.
template <class Where, class Second, class Fourth, class Values = None>
using SpelledChannel =
    UnlessVoid<std::conditional_t<kIsPointer<Where>, Second, Fourth>, ChannelFor<Where, Values>>;

}  // namespace detail

// gather_rgba<Channels>(pointer, byte_offsets, [mask])
// gather_rgba<Channels>(accessor, byte_offsets, [common_offset, [mask]])
template <rgba_channel_mask Channels = rgba_channel_mask::ABGR, class Second = void, int N = 0,
          class Fourth = void, class... Spelled, class Where, class Offsets, class A = detail::None,
          class B = detail::None, detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE auto gather_rgba(Where where, Offsets byte_offsets, A a = {}, B b = {},
                                     detail::CallSite site = detail::CallSite::Here()) {
  return detail::GatherPixels<Channels, detail::SpelledChannel<Where, Second, Fourth>,
                              detail::kElementCount<N, 1, Offsets, A, detail::None>>(
      where, byte_offsets, a, b, site);
}

// scatter_rgba<Channels>(pointer, byte_offsets, values, [mask])
// scatter_rgba<Channels>(accessor, byte_offsets, values, [common_offset, [mask]])
template <rgba_channel_mask Channels = rgba_channel_mask::ABGR, class Second = void, int N = 0,
          class Fourth = void, class... Spelled, class Where, class Offsets, class Values,
          class A = detail::None, class B = detail::None, detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE void scatter_rgba(Where where, Offsets byte_offsets, const Values& values,
                                      A a = {}, B b = {},
                                      detail::CallSite site = detail::CallSite::Here()) {
  detail::ScatterPixels<Channels, detail::SpelledChannel<Where, Second, Fourth, Values>,
                        detail::kElementCount<N, 1, Offsets, A, detail::None>>(where, byte_offsets,
                                                                               values, a, b, site);
}

template <class T, int N, rgba_channel_mask Channels, class Offsets, class Mask = detail::None>
SYCLEMU_SIMD_INLINE auto slm_gather_rgba(Offsets byte_offsets, Mask mask = {},
                                         detail::CallSite site = detail::CallSite::Here()) {
  return detail::GatherPixels<Channels, T, N>(detail::Local{0}, byte_offsets, mask, detail::None(),
                                              site);
}

template <class T, int N, rgba_channel_mask Channels, class Offsets, class Mask = detail::None>
SYCLEMU_SIMD_INLINE void slm_scatter_rgba(
    Offsets byte_offsets, const simd<T, N * get_num_channels_enabled(Channels)>& values,
    Mask mask = {}, detail::CallSite site = detail::CallSite::Here()) {
  detail::ScatterPixels<Channels, T, N>(detail::Local{0}, byte_offsets, values, mask,
                                        detail::None(), site);
}

}  // namespace sycl::ext::intel::esimd
