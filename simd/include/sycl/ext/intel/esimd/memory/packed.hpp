// Loads and stores in which the active lanes' elements lie side by side in memory.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/memory/gather.hpp>

namespace sycl::ext::intel::esimd {
namespace detail {

// For each lane, `step` times the number of active lanes before it.
template <int N>
SYCLEMU_SIMD_INLINE simd<uint32_t, N> PackedOffsets(const simd_mask<N>& mask, uint32_t step) {
  simd<uint32_t, N> offsets;
  uint32_t next = 0;
  for (int i = 0; i < N; ++i) {
    Lanes(offsets)[i] = next;
    if (Lanes(mask)[i] != 0) next += step;
  }
  return offsets;
}

template <class T, int N, class Options, class Where>
SYCLEMU_SIMD_INLINE simd<T, N> ExpandLoad(const Where& where, uint32_t offset,
                                          const simd_mask<N>& mask, CallSite site) {
  simd<T, N> values =
      Gather<T, N, 1, Options>(where, offset, PackedOffsets(mask, sizeof(T)), mask, None(), site);
  for (int i = 0; i < N; ++i) {
    if (Lanes(mask)[i] == 0) Lanes(values)[i] = T(0);
  }
  return values;
}

}  // namespace detail

// Inactive lanes are zero.
template <class T, int N, class Properties = detail::None>
simd<T, N> mask_expand_load(const T* pointer, const simd_mask<N>& mask,
                            Properties /*properties*/ = {},
                            detail::CallSite site = detail::CallSite::Here()) {
  return detail::ExpandLoad<T, N, Properties>(pointer, 0, mask, site);
}

template <class T, int N, class Accessor, class Properties = detail::None,
          detail::IfMemory<Accessor> = 0>
simd<T, N> mask_expand_load(Accessor accessor, uint32_t byte_offset, const simd_mask<N>& mask,
                            Properties /*properties*/ = {},
                            detail::CallSite site = detail::CallSite::Here()) {
  return detail::ExpandLoad<T, N, Properties>(accessor, byte_offset, mask, site);
}

template <class T, int N, class Accessor, class Properties = detail::None,
          detail::IfMemory<Accessor> = 0>
void mask_compress_store(Accessor accessor, uint32_t byte_offset, const simd<T, N>& values,
                         const simd_mask<N>& mask, Properties /*properties*/ = {},
                         detail::CallSite site = detail::CallSite::Here()) {
  detail::Scatter<T, N, 1, Properties>(accessor, byte_offset,
                                       detail::PackedOffsets(mask, sizeof(T)), values, mask, site);
}

template <class T, int N, class Properties = detail::None>
void mask_compress_store(T* pointer, const simd<T, N>& values, const simd_mask<N>& mask,
                         Properties properties = {},
                         detail::CallSite site = detail::CallSite::Here()) {
  mask_compress_store(pointer, 0, values, mask, properties, site);
}

// Into a vector, from its element `first` on.
template <class T, int N, int M>
void mask_compress_store(simd<T, M>& to, uint32_t first, const simd<T, N>& values,
                         const simd_mask<N>& mask) {
  static_assert(M >= N, "The destination is shorter than the values");
  to.iupdate(simd<uint16_t, N>(detail::PackedOffsets(mask, 1) + first), values, mask);
}

}  // namespace sycl::ext::intel::esimd
