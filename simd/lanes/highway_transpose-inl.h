// Transposing blocks of elements. This header can be included once for each target.
#if defined(SYCLEMU_SIMD_LANES_HIGHWAY_TRANSPOSE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef SYCLEMU_SIMD_LANES_HIGHWAY_TRANSPOSE_INL_H_
#undef SYCLEMU_SIMD_LANES_HIGHWAY_TRANSPOSE_INL_H_
#else
#define SYCLEMU_SIMD_LANES_HIGHWAY_TRANSPOSE_INL_H_
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "simd/lanes/attributes.h"

HWY_BEFORE_NAMESPACE();
namespace syclemu::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET != HWY_SCALAR

// A tile is a square whose rows have 16 bytes. A vector holds one row from each of several tiles
// that lie below one another, so that shuffles within its 16-byte parts transpose them all.
template <class D>
HWY_INLINE hn::Vec<D> LoadTileRows(D d, const std::byte* from, int64_t pitch) {
  if constexpr (HWY_MAX_LANES_D(D) * sizeof(hn::TFromD<D>) == 16) {
    return hn::LoadU(d, reinterpret_cast<const hn::TFromD<D>*>(from));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, LoadTileRows(half, from + pitch * hn::MaxLanes(half), pitch),
                       LoadTileRows(half, from, pitch));
  }
}

template <class D, class V, size_t kRows>
HWY_INLINE void TransposeEachTile(D d, V (&rows)[kRows]) {
  constexpr size_t kRounds = hwy::CeilLog2(kRows);
  HWY_UNROLL(4)
  for (size_t round = 0; round < kRounds; ++round) {
    V mixed[kRows];
    HWY_UNROLL(8)
    for (size_t i = 0; i < kRows / 2; ++i) {
      mixed[2 * i] = hn::InterleaveLower(d, rows[i], rows[i + kRows / 2]);
      mixed[2 * i + 1] = hn::InterleaveUpper(d, rows[i], rows[i + kRows / 2]);
    }
    HWY_UNROLL(16)
    for (size_t i = 0; i < kRows; ++i) rows[i] = mixed[i];
  }
}

template <class D, class T = hn::TFromD<D>>
HWY_INLINE void TransposeTiles(D d, const std::byte* from, int64_t pitch, T* to, int stride) {
  constexpr int kRows = 16 / sizeof(T);
  hn::Vec<D> rows[kRows];
  HWY_UNROLL(4)
  for (int i = 0; i < kRows; ++i) rows[i] = LoadTileRows(d, from + i * pitch, pitch);
  TransposeEachTile(d, rows);
  HWY_UNROLL(4)
  for (int i = 0; i < kRows; ++i) hn::StoreU(rows[i], d, to + i * stride);
}

#endif

// With 16-byte vectors a call into the library, which may have wider ones, is the faster way.
template <int kWidth, int kHeight, class T>
HWY_INLINE bool TryTranspose([[maybe_unused]] T* to, [[maybe_unused]] int stride,
                             [[maybe_unused]] const std::byte* from,
                             [[maybe_unused]] int64_t pitch) {
#if HWY_MAX_BYTES >= 32 && !HWY_HAVE_SCALABLE && !HWY_TARGET_IS_SVE
  using Bits = hwy::UnsignedFromSize<sizeof(T)>;
  constexpr int kTile = 16 / sizeof(T);
  constexpr int kLanes = HWY_MIN(HWY_LANES(Bits), kHeight & -kHeight);
  if constexpr (kWidth % kTile == 0 && kLanes >= kTile) {
    SYCLEMU_UNROLL
    for (int tile = 0; tile < kWidth / kTile * (kHeight / kLanes); ++tile) {
      const int row = tile / (kWidth / kTile) * kLanes;
      const int column = tile % (kWidth / kTile) * kTile;
      TransposeTiles(hn::FixedTag<Bits, kLanes>(), from + row * pitch + column * sizeof(T), pitch,
                     reinterpret_cast<Bits*>(to) + column * stride + row, stride);
    }
    return true;
  }
#endif
  return false;
}

}  // namespace syclemu::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
