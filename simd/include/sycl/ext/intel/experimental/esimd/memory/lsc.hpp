// The lsc_ spellings of the memory operations, which take their options as template arguments. For
// gathers and scatters, VS is the number of elements at each of N offsets.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/memory/atomic.hpp>
#include <sycl/ext/intel/esimd/memory/block.hpp>
#include <sycl/ext/intel/esimd/memory/gather.hpp>
#include <sycl/ext/intel/experimental/esimd/common.hpp>

namespace sycl::ext::intel::experimental::esimd {
namespace detail {

// A block's elements are never widened, so its lsc_data_size does not matter.
template <cache_hint L1, cache_hint L2, class... Arguments>
using BlockOptions =
    core::LscOptions<lsc_data_size::default_size, L1, L2, core::OptionsIn<Arguments...>>;

}  // namespace detail

// lsc_block_load<T, N>(pointer, [mask, [pass_thru]], [alignment tag])
// lsc_block_load<T, N>(accessor, byte_offset, [mask, [pass_thru]], [alignment tag])
template <class T = void, int N = 0, lsc_data_size Size = lsc_data_size::default_size,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none, class... Spelled,
          class Where, class A = detail::None, class B = detail::None, class C = detail::None,
          class D = detail::None, detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE auto lsc_block_load(Where where, A a = {}, B b = {}, [[maybe_unused]] C c = {},
                                        D /*tag*/ = {},
                                        detail::CallSite site = detail::CallSite::Here()) {
  using Options = detail::BlockOptions<L1, L2, Spelled..., A, B, C, D>;
  if constexpr (detail::core::kIsPointer<Where>) {
    return detail::core::BlockLoad<T, N, Options>(where, 0, a, b, site);
  } else {
    return detail::core::BlockLoad<T, N, Options>(where, detail::core::ScalarOffset(a), b, c, site);
  }
}

// lsc_block_store<T, N>(pointer, values, [mask], [alignment tag])
template <class T = void, int N = 0, lsc_data_size Size = lsc_data_size::default_size,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none, class... Spelled,
          class Pointer, class Values, class A = detail::None, class B = detail::None,
          detail::IfMemory<Pointer> = 0,
          std::enable_if_t<detail::core::kIsPointer<Pointer>, int> = 0>
SYCLEMU_SIMD_INLINE void lsc_block_store(Pointer pointer, const Values& values, A a = {},
                                         B /*tag*/ = {},
                                         detail::CallSite site = detail::CallSite::Here()) {
  detail::core::BlockStore<T, N, detail::BlockOptions<L1, L2, Spelled..., A, B>>(pointer, 0, values,
                                                                                 a, site);
}

// lsc_block_store<T, N>(accessor, byte_offset, values, [mask], [alignment tag])
template <class T = void, int N = 0, lsc_data_size Size = lsc_data_size::default_size,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none, class... Spelled,
          class Accessor, class Values, class A = detail::None, class B = detail::None,
          detail::IfMemory<Accessor> = 0,
          std::enable_if_t<!detail::core::kIsPointer<Accessor>, int> = 0>
SYCLEMU_SIMD_INLINE void lsc_block_store(Accessor accessor, uint64_t byte_offset,
                                         const Values& values, A a = {}, B /*tag*/ = {},
                                         detail::CallSite site = detail::CallSite::Here()) {
  detail::core::BlockStore<T, N, detail::BlockOptions<L1, L2, Spelled..., A, B>>(
      accessor, byte_offset, values, a, site);
}

// lsc_slm_block_load<T, N>(byte_offset, [mask, [pass_thru or alignment tag]])
template <class T = void, int N = 0, lsc_data_size Size = lsc_data_size::default_size,
          class Tag = detail::None, class A = detail::None, class B = detail::None>
SYCLEMU_SIMD_INLINE auto lsc_slm_block_load(uint32_t byte_offset, A a = {}, B b = {},
                                            detail::CallSite site = detail::CallSite::Here()) {
  return lsc_block_load<T, N>(detail::core::Local{0}, byte_offset, a, b, Tag(), site);
}

template <class T = void, int N = 0, lsc_data_size Size = lsc_data_size::default_size,
          class Tag = detail::None, class Values>
SYCLEMU_SIMD_INLINE void lsc_slm_block_store(uint32_t byte_offset, const Values& values,
                                             Tag tag = {},
                                             detail::CallSite site = detail::CallSite::Here()) {
  lsc_block_store<T, N>(detail::core::Local{0}, byte_offset, values, detail::None(), tag, site);
}

template <class T = void, int VS = 1, lsc_data_size Size = lsc_data_size::default_size,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none, int N = 0,
          class... Spelled, class Where, class Offsets, class Mask = detail::None,
          class PassThru = detail::None, detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE auto lsc_gather(Where where, Offsets byte_offsets, Mask mask = {},
                                    PassThru pass_thru = {},
                                    detail::CallSite site = detail::CallSite::Here()) {
  return detail::core::Gather<T, N * VS, VS, detail::core::LscOptions<Size, L1, L2>>(
      where, 0, byte_offsets, mask, pass_thru, site);
}

template <class T = void, int VS = 1, lsc_data_size Size = lsc_data_size::default_size,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none, int N = 0,
          class... Spelled, class Where, class Offsets, class Values, class Mask = detail::None,
          detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE void lsc_scatter(Where where, Offsets byte_offsets, const Values& values,
                                     Mask mask = {},
                                     detail::CallSite site = detail::CallSite::Here()) {
  detail::core::Scatter<T, N * VS, VS, detail::core::LscOptions<Size, L1, L2>>(
      where, 0, byte_offsets, values, mask, site);
}

template <class T = void, int VS = 1, lsc_data_size Size = lsc_data_size::default_size, int N = 0,
          class Offsets, class Mask = detail::None, class PassThru = detail::None>
SYCLEMU_SIMD_INLINE auto lsc_slm_gather(Offsets byte_offsets, Mask mask = {},
                                        PassThru pass_thru = {},
                                        detail::CallSite site = detail::CallSite::Here()) {
  return lsc_gather<T, VS, Size, cache_hint::none, cache_hint::none, N>(
      detail::core::Local{0}, byte_offsets, mask, pass_thru, site);
}

template <class T = void, int VS = 1, lsc_data_size Size = lsc_data_size::default_size, int N = 0,
          class Offsets, class Values, class Mask = detail::None>
SYCLEMU_SIMD_INLINE void lsc_slm_scatter(Offsets byte_offsets, const Values& values, Mask mask = {},
                                         detail::CallSite site = detail::CallSite::Here()) {
  lsc_scatter<T, VS, Size, cache_hint::none, cache_hint::none, N>(detail::core::Local{0},
                                                                  byte_offsets, values, mask, site);
}

// lsc_prefetch<T, VS, Size, L1, L2, N>(pointer or accessor, byte_offsets, [mask])
template <class T = void, int VS = 1, lsc_data_size Size = lsc_data_size::default_size,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none, int N = 0,
          class... Spelled, class Where, class A = detail::None, class B = detail::None,
          detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE void lsc_prefetch(Where where, A /*offsets*/ = {}, B /*mask*/ = {},
                                      detail::CallSite site = detail::CallSite::Here()) {
  // With neither a vector nor N, it is one block of VS elements, and may have an alignment tag.
  constexpr int kElements = detail::core::kElementCount<N * VS, VS, A, B, detail::None>;
  if constexpr (kElements == 0) {
    detail::core::Prefetch<T, VS, 1, detail::BlockOptions<L1, L2, A, B>, true>(where, site);
  } else {
    detail::core::Prefetch<T, kElements, VS, detail::core::LscOptions<Size, L1, L2>, false>(where,
                                                                                            site);
  }
}

// lsc_atomic_update<Op, T, N>(pointer or accessor, byte_offsets, sources..., mask)
// A compare-exchange takes (expected, new): the reverse of atomic_update.
template <intel::esimd::atomic_op Op, class T = void, int N = 0,
          lsc_data_size Size = lsc_data_size::default_size, cache_hint L1 = cache_hint::none,
          cache_hint L2 = cache_hint::none, class... Spelled, class Where, class Offsets,
          class A = detail::None, class B = detail::None, class C = detail::None,
          detail::IfMemory<Where> = 0>
SYCLEMU_SIMD_INLINE auto lsc_atomic_update(Where where, Offsets byte_offsets, A a = {}, B b = {},
                                           C c = {},
                                           detail::CallSite site = detail::CallSite::Here()) {
  using Options = detail::core::LscOptions<Size, L1, L2>;
  if constexpr (detail::core::get_num_args<Op>() == 2) {
    return detail::core::AtomicUpdate<Op, T, N, Options>(where, byte_offsets, b, a, c, site);
  } else {
    return detail::core::AtomicUpdate<Op, T, N, Options>(where, byte_offsets, a, b, c, site);
  }
}

template <intel::esimd::atomic_op Op, class T = void, int N = 0,
          lsc_data_size Size = lsc_data_size::default_size, class Offsets, class A,
          class B = detail::None, class C = detail::None>
SYCLEMU_SIMD_INLINE auto lsc_slm_atomic_update(Offsets byte_offsets, A a, B b = {}, C c = {},
                                               detail::CallSite site = detail::CallSite::Here()) {
  return lsc_atomic_update<Op, T, N, Size>(detail::core::Local{0}, byte_offsets, a, b, c, site);
}

}  // namespace sycl::ext::intel::experimental::esimd
