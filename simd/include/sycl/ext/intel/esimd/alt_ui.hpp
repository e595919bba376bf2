#pragma once

#include <sycl/ext/intel/esimd/simd.hpp>
#include <type_traits>

namespace sycl::ext::intel::esimd {

// The elements of `on` where the mask is set, and those of `off` elsewhere.
template <class T, int N>
SYCLEMU_SIMD_INLINE simd<T, N> merge(const simd<T, N>& on, simd<T, N> off,
                                     const simd_mask<N>& mask) {
  off.merge(on, mask);
  return off;
}

template <int N>
SYCLEMU_SIMD_INLINE simd_mask<N> merge(const simd_mask<N>& on, simd_mask<N> off,
                                       const simd_mask<N>& mask) {
  off.merge(on, mask);
  return off;
}

template <class OnBase, class OffBase, class OnRegion, class OffRegion>
SYCLEMU_SIMD_INLINE auto merge(const simd_view<OnBase, OnRegion>& on,
                               const simd_view<OffBase, OffRegion>& off,
                               const simd_mask<shape_type<OnRegion>::length>& mask) {
  return esimd::merge(on.read(), off.read(), mask);
}

}  // namespace sycl::ext::intel::esimd
