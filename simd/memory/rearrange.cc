// The transposed and VNNI forms of a 2D block, compiled for each instruction set and chosen at run
// time.
#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd/detail/surface.hpp>

// Combining vectors needs a constant width, and the other targets have no shuffle to add.
#define HWY_DISABLED_TARGETS                                                                   \
  (HWY_ALL_SVE | HWY_RVV | HWY_SSE4 | HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | \
   HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/memory/rearrange.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes/highway_transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sycl::ext::intel::esimd::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
HWY_INLINE const T* Row(const std::byte* from, int64_t pitch, int row) {
  return reinterpret_cast<const T*>(from + row * pitch);
}

// Takes as many rows as it can with vectors of kLanes, and leaves the rest to narrower ones.
template <class T, int kLanes = HWY_LANES(T)>
HWY_INLINE void TransposeRows(const std::byte* from, int64_t pitch, int width, int height, T* to,
                              int stride) {
  constexpr int kTile = 16 / sizeof(T);
  if constexpr (kLanes >= kTile) {
#if HWY_TARGET != HWY_SCALAR
    for (; width % kTile == 0 && height >= kLanes; height -= kLanes) {
      for (int c = 0; c < width; c += kTile) {
        syclemu::lanes::HWY_NAMESPACE::TransposeTiles(
            hn::FixedTag<T, kLanes>(), from + c * sizeof(T), pitch, to + c * stride, stride);
      }
      if (height == kLanes) return;
      from += kLanes * pitch;
      to += kLanes;
    }
#endif
    TransposeRows<T, kLanes / 2>(from, pitch, width, height, to, stride);
  } else {
    InterleavePlainly(from, pitch, sizeof(T), width, height, stride,
                      reinterpret_cast<std::byte*>(to), 0);
  }
}

// Likewise with columns.
template <class T, int kLanes = HWY_MIN(HWY_LANES(T), 16)>
HWY_INLINE void PackColumns(const std::byte* from, int64_t pitch, int width, int height, T* to,
                            int stride) {
  constexpr int kPacking = 4 / sizeof(T);
  if constexpr (kLanes >= 8) {
    const hn::CappedTag<T, kLanes> d;
    for (; width >= kLanes; width -= kLanes, from += kLanes * sizeof(T), to += kLanes * kPacking) {
      for (int r = 0; r < height; r += kPacking) {
        const auto row0 = hn::LoadU(d, Row<T>(from, pitch, r));
        const auto row1 = hn::LoadU(d, Row<T>(from, pitch, r + 1));
        T* packed = to + r / kPacking * stride;
        if constexpr (kPacking == 2) {
          hn::StoreInterleaved2(row0, row1, d, packed);
        } else {
          hn::StoreInterleaved4(row0, row1, hn::LoadU(d, Row<T>(from, pitch, r + 2)),
                                hn::LoadU(d, Row<T>(from, pitch, r + 3)), d, packed);
        }
      }
    }
    if (width != 0) PackColumns<T, kLanes / 2>(from, pitch, width, height, to, stride);
  } else {
    InterleavePlainly(from, pitch, sizeof(T), width, height, kPacking,
                      reinterpret_cast<std::byte*>(to), stride);
  }
}

template <class T>
HWY_NOINLINE void Rearrange(const std::byte* from, int64_t pitch, int width, int height,
                            std::byte* to, int stride) {
  if constexpr (sizeof(T) >= 4) {
    TransposeRows(from, pitch, width, height, reinterpret_cast<T*>(to), stride);
  } else {
    PackColumns(from, pitch, width, height, reinterpret_cast<T*>(to), stride);
  }
}

}  // namespace
}  // namespace sycl::ext::intel::esimd::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sycl::ext::intel::esimd::detail {

template <class Bits>
void Rearrange(const std::byte* from, int64_t pitch, int width, int height, std::byte* to,
               int row_stride) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(Rearrange<Bits>)(from, pitch, width, height, to, row_stride);
}

template void Rearrange<uint8_t>(const std::byte*, int64_t, int, int, std::byte*, int);
template void Rearrange<uint16_t>(const std::byte*, int64_t, int, int, std::byte*, int);
template void Rearrange<uint32_t>(const std::byte*, int64_t, int, int, std::byte*, int);
template void Rearrange<uint64_t>(const std::byte*, int64_t, int, int, std::byte*, int);

}  // namespace sycl::ext::intel::esimd::detail
#endif
