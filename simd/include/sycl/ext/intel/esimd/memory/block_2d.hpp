// Loads, stores and prefetches of rectangles. A surface's width and pitch are in bytes less one,
// and its height in rows less one; x counts elements and y rows. Outside the surface, loads give
// zero and stores do nothing.
#pragma once

#include <cstddef>
#include <sycl/ext/intel/esimd/detail/memory_rules.hpp>
#include <sycl/ext/intel/esimd/detail/surface.hpp>
#include <sycl/ext/intel/esimd/memory/block.hpp>

namespace sycl::ext::intel::esimd {
namespace detail {

// The default length of a load's result.
template <class T, int NBlocks, int Height, int Width, bool Transposed, bool Transformed>
constexpr int get_lsc_block_2d_data_size() {
  if (!Transformed) return Width * Height * NBlocks;
  constexpr BlockShape kShape = {sizeof(T), Width, Height, 1, Arrangement::kVnni, true};
  return kShape.Rows() * kShape.RowStride() * NBlocks;
}

template <Action kAction, class T, int W, int H, int NBlocks, bool Transposed, bool Transformed,
          class Options>
struct Block2dRules : MessageRules<kAction, T, 1, Options> {
  static constexpr Arrangement kArrangement = Transposed    ? Arrangement::kTransposed
                                              : Transformed ? Arrangement::kVnni
                                                            : Arrangement::kPlain;
  static constexpr BlockShape kDense = {sizeof(T), W, H, NBlocks, kArrangement, false};

  static_assert(!Transposed || !Transformed, "A 2D load cannot be both transposed and VNNI");
  SYCLEMU_BLOCK_RULES(static_assert, kDense, kAction == Action::kStore);

  static constexpr BlockShape Shape(bool padded) {
    return {sizeof(T), W, H, NBlocks, kArrangement, padded};
  }
};

// Any block that is not routine. The surface comes apart, and the caller copies the vector, so that
// the usual path can keep both in registers.
template <Action kAction, class Rules, bool kPadded>
SYCLEMU_OUT_OF_LINE void MoveWithCare(std::byte* base, int64_t width, int64_t height, int64_t pitch,
                                      int64_t x, int64_t y, void* registers, CallSite site) {
  constexpr BlockShape kShape = Rules::Shape(kPadded);
  const Surface surface = {base, width, height, pitch, x, y};
  CheckSurface(surface, kShape.element_bytes, kShape.arrangement == Arrangement::kTransposed, site);
  if constexpr (kAction == Action::kLoad) {
    LoadClipped(surface, kShape, registers, site);
  } else {
    StoreClipped(surface, kShape, registers, site);
  }
}

template <class T, int W, int H, int NBlocks, bool Transposed, bool Transformed, int N,
          class Options>
SYCLEMU_SIMD_INLINE simd<T, N> Load2d(const Surface& surface, CallSite site) {
  using Rules = Block2dRules<Action::kLoad, T, W, H, NBlocks, Transposed, Transformed, Options>;
  constexpr BlockShape kShape = Rules::Shape(N == Rules::Shape(true).Elements());
  static_assert(N == kShape.Elements(),
                "A 2D load's length must be that of the dense blocks, or that of blocks whose rows "
                "are padded to a power of two and which are then padded to 64 bytes");
  constexpr int kSize = sizeof(T);
  constexpr int kRowStride = kShape.RowStride();
  constexpr int kBlockStride = kShape.BlockStride();
  constexpr bool kFillsDwords = H % kShape.Packing() == 0;

#ifdef SYCLEMU_CHECK
  CheckWritten(surface, kShape, site);
#endif
  simd<T, N> values;
  if (!kFillsDwords ||
      __builtin_expect(!IsRoutine(surface, kSize, W * NBlocks, H, Transposed), 0)) {
    simd<T, N> loaded;
    MoveWithCare<Action::kLoad, Rules, kShape.padded>(surface.base, surface.width, surface.height,
                                                      surface.pitch, surface.x, surface.y, &loaded,
                                                      site);
    lanes::Copy<sizeof values>(&values, &loaded);
    return values;
  }
  if constexpr (N != W * H * NBlocks) {
    __builtin_memset(static_cast<void*>(Lanes(values)), 0, N * sizeof(T));
  }
  SYCLEMU_UNROLL
  for (int block = 0; block < NBlocks; ++block) {
    T* to = Lanes(values) + block * kBlockStride;
    SYCLEMU_UNROLL
    for (int r = 0; r < H; ++r) {
      const Global row = surface.At(kSize, block * W, r);
      if constexpr (Transposed || Transformed) {
        Reach(Action::kLoad, row, W * kSize, 1, site);
      } else {
        ReadBytes<W * kSize, 1>(to + r * kRowStride, row, site);
      }
    }
    [[maybe_unused]] const std::byte* const from = surface.At(kSize, block * W, 0).address;
    if constexpr (Transposed) {
      if (lanes::TryTranspose<W, H>(to, kRowStride, from, surface.pitch)) continue;
    }
    if constexpr (Transposed || Transformed) {
      Rearrange<uint_type_t<kSize>>(from, surface.pitch, W, H, reinterpret_cast<std::byte*>(to),
                                    kRowStride);
    }
  }
  return values;
}

template <int W, int H, class Options, class T, int N>
SYCLEMU_SIMD_INLINE void Store2d(const Surface& surface, const simd<T, N>& values, CallSite site) {
  using Rules = Block2dRules<Action::kStore, T, W, H, 1, false, false, Options>;
  constexpr BlockShape kShape = Rules::Shape(N != W * H);
  constexpr int kRowStride = kShape.RowStride();
  static_assert(N == kRowStride * H,
                "A 2D store takes dense rows, or rows that are padded to a power of two");

  if (__builtin_expect(!IsRoutine(surface, sizeof(T), W, H, false), 0)) {
    simd<T, N> stored = values.read();
    MoveWithCare<Action::kStore, Rules, kShape.padded>(surface.base, surface.width, surface.height,
                                                       surface.pitch, surface.x, surface.y, &stored,
                                                       site);
    return;
  }
  SYCLEMU_UNROLL
  for (int r = 0; r < H; ++r) {
    WriteBytes<W * sizeof(T), 1>(surface.At(sizeof(T), 0, r), Lanes(values) + r * kRowStride, site);
  }
}

template <class T, int W, int H, int NBlocks, bool Transposed, bool Transformed, class Options>
SYCLEMU_SIMD_INLINE void Prefetch2d(CallSite site) {
  using Rules = Block2dRules<Action::kPrefetch, T, W, H, NBlocks, Transposed, Transformed, Options>;
  static_assert(Rules::kHinted);
  Require(Feature::kBlock2d, "a 2D block", site);
}

}  // namespace detail

template <class T, int BlockWidth, int BlockHeight = 1, int NBlocks = 1, bool Transposed = false,
          bool Transformed = false,
          int N = detail::get_lsc_block_2d_data_size<T, NBlocks, BlockHeight, BlockWidth,
                                                     Transposed, Transformed>(),
          class Properties = detail::None>
SYCLEMU_SIMD_INLINE simd<T, N> load_2d(const T* base, unsigned width, unsigned height,
                                       unsigned pitch, int x, int y, Properties /*properties*/ = {},
                                       detail::CallSite site = detail::CallSite::Here()) {
  return detail::Load2d<T, BlockWidth, BlockHeight, NBlocks, Transposed, Transformed, N,
                        Properties>(detail::Surface::Decode(base, width, height, pitch, x, y),
                                    site);
}

template <class T, int BlockWidth, int BlockHeight = 1, int N = BlockWidth * BlockHeight,
          class Properties = detail::None>
SYCLEMU_SIMD_INLINE void store_2d(T* base, unsigned width, unsigned height, unsigned pitch, int x,
                                  int y, const simd<T, N>& values, Properties /*properties*/ = {},
                                  detail::CallSite site = detail::CallSite::Here()) {
  detail::Store2d<BlockWidth, BlockHeight, Properties>(
      detail::Surface::Decode(base, width, height, pitch, x, y), values, site);
}

template <class T, int BlockWidth, int BlockHeight = 1, class View, class Properties = detail::None,
          std::enable_if_t<detail::is_simd_view_type_v<View>, int> = 0>
SYCLEMU_SIMD_INLINE void store_2d(T* base, unsigned width, unsigned height, unsigned pitch, int x,
                                  int y, const View& values, Properties properties = {},
                                  detail::CallSite site = detail::CallSite::Here()) {
  store_2d<T, BlockWidth, BlockHeight, View::length>(
      base, width, height, pitch, x, y, simd<T, View::length>(values), properties, site);
}

template <class T, int BlockWidth, int BlockHeight = 1, int NBlocks = 1,
          int N = BlockWidth * BlockHeight * NBlocks, class Properties = detail::None>
SYCLEMU_SIMD_INLINE void prefetch_2d(const T* /*base*/, unsigned /*width*/, unsigned /*height*/,
                                     unsigned /*pitch*/, int /*x*/, int /*y*/,
                                     Properties /*properties*/ = {},
                                     detail::CallSite site = detail::CallSite::Here()) {
  detail::Prefetch2d<T, BlockWidth, BlockHeight, NBlocks, false, false, Properties>(site);
}

}  // namespace sycl::ext::intel::esimd
