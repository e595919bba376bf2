// The lsc_ spellings of load_2d, store_2d and prefetch_2d.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/memory/block_2d.hpp>
#include <sycl/ext/intel/experimental/esimd/common.hpp>

namespace sycl::ext::intel::experimental::esimd {
namespace detail {

using core::get_lsc_block_2d_data_size;

template <cache_hint L1, cache_hint L2>
using Hints = core::LscOptions<lsc_data_size::default_size, L1, L2>;

}  // namespace detail

template <class T, int BlockWidth, int BlockHeight = 1, int NBlocks = 1, bool Transposed = false,
          bool Transformed = false, cache_hint L1 = cache_hint::none,
          cache_hint L2 = cache_hint::none,
          int N = detail::core::get_lsc_block_2d_data_size<T, NBlocks, BlockHeight, BlockWidth,
                                                           Transposed, Transformed>()>
SYCLEMU_SIMD_INLINE intel::esimd::simd<T, N> lsc_load_2d(
    const T* base, unsigned width, unsigned height, unsigned pitch, int x, int y,
    detail::CallSite site = detail::CallSite::Here()) {
  return intel::esimd::load_2d<T, BlockWidth, BlockHeight, NBlocks, Transposed, Transformed, N>(
      base, width, height, pitch, x, y, detail::Hints<L1, L2>(), site);
}

template <class T, int BlockWidth, int BlockHeight = 1, int NBlocks = 1,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none,
          int N = BlockWidth * BlockHeight * NBlocks>
SYCLEMU_SIMD_INLINE void lsc_prefetch_2d(const T* base, unsigned width, unsigned height,
                                         unsigned pitch, int x, int y,
                                         detail::CallSite site = detail::CallSite::Here()) {
  intel::esimd::prefetch_2d<T, BlockWidth, BlockHeight, NBlocks>(base, width, height, pitch, x, y,
                                                                 detail::Hints<L1, L2>(), site);
}

template <class T, int BlockWidth, int BlockHeight = 1, cache_hint L1 = cache_hint::none,
          cache_hint L2 = cache_hint::none, int N = BlockWidth * BlockHeight>
SYCLEMU_SIMD_INLINE void lsc_store_2d(T* base, unsigned width, unsigned height, unsigned pitch,
                                      int x, int y, const intel::esimd::simd<T, N>& values,
                                      detail::CallSite site = detail::CallSite::Here()) {
  intel::esimd::store_2d<T, BlockWidth, BlockHeight, N>(base, width, height, pitch, x, y, values,
                                                        detail::Hints<L1, L2>(), site);
}

// The arguments of a 2D operation, kept for the next one.
template <class T, int BlockWidth, int BlockHeight, int NBlocks>
class config_2d_mem_access {
 public:
  config_2d_mem_access() = default;
  config_2d_mem_access(const T* base, uint32_t width, uint32_t height, uint32_t pitch, int32_t x,
                       int32_t y)
      : base_(const_cast<T*>(base)), width_(width), height_(height), pitch_(pitch), x_(x), y_(y) {}

  T* get_data_pointer() const { return base_; }
  uint32_t get_surface_width() const { return width_; }
  uint32_t get_surface_height() const { return height_; }
  uint32_t get_surface_pitch() const { return pitch_; }
  int32_t get_x() const { return x_; }
  int32_t get_y() const { return y_; }
  constexpr int32_t get_width() const { return BlockWidth; }
  constexpr int32_t get_height() const { return BlockHeight; }
  constexpr int32_t get_number_of_blocks() const { return NBlocks; }

  config_2d_mem_access& set_data_pointer(T* base) { return Set(base_, base); }
  config_2d_mem_access& set_surface_width(uint32_t width) { return Set(width_, width); }
  config_2d_mem_access& set_surface_height(uint32_t height) { return Set(height_, height); }
  config_2d_mem_access& set_surface_pitch(uint32_t pitch) { return Set(pitch_, pitch); }
  config_2d_mem_access& set_x(int32_t x) { return Set(x_, x); }
  config_2d_mem_access& set_y(int32_t y) { return Set(y_, y); }

 private:
  template <class Field>
  config_2d_mem_access& Set(Field& field, Field value) {
    field = value;
    return *this;
  }

  T* base_ = nullptr;
  uint32_t width_ = 0;
  uint32_t height_ = 0;
  uint32_t pitch_ = 0;
  int32_t x_ = 0;
  int32_t y_ = 0;
};

namespace detail {

template <class Config>
SYCLEMU_INLINE core::Surface SurfaceOf(const Config& config) {
  return core::Surface::Decode(config.get_data_pointer(), config.get_surface_width(),
                               config.get_surface_height(), config.get_surface_pitch(),
                               config.get_x(), config.get_y());
}

}  // namespace detail

template <class T, int BlockWidth, int BlockHeight = 1, int NBlocks = 1, bool Transposed = false,
          bool Transformed = false, cache_hint L1 = cache_hint::none,
          cache_hint L2 = cache_hint::none,
          int N = detail::core::get_lsc_block_2d_data_size<T, NBlocks, BlockHeight, BlockWidth,
                                                           Transposed, Transformed>()>
SYCLEMU_SIMD_INLINE intel::esimd::simd<T, N> lsc_load_2d(
    const config_2d_mem_access<T, BlockWidth, BlockHeight, NBlocks>& config,
    detail::CallSite site = detail::CallSite::Here()) {
  return detail::core::Load2d<T, BlockWidth, BlockHeight, NBlocks, Transposed, Transformed, N,
                              detail::Hints<L1, L2>>(detail::SurfaceOf(config), site);
}

template <class T, int BlockWidth, int BlockHeight = 1, int NBlocks = 1, bool Transposed = false,
          bool Transformed = false, cache_hint L1 = cache_hint::none,
          cache_hint L2 = cache_hint::none, int N = 0>
SYCLEMU_SIMD_INLINE void lsc_prefetch_2d(
    const config_2d_mem_access<T, BlockWidth, BlockHeight, NBlocks>& /*config*/,
    detail::CallSite site = detail::CallSite::Here()) {
  detail::core::Prefetch2d<T, BlockWidth, BlockHeight, NBlocks, Transposed, Transformed,
                           detail::Hints<L1, L2>>(site);
}

template <class T, int BlockWidth, int BlockHeight = 1, int NBlocks = 1,
          cache_hint L1 = cache_hint::none, cache_hint L2 = cache_hint::none,
          int N = BlockWidth * BlockHeight * NBlocks>
SYCLEMU_SIMD_INLINE void lsc_store_2d(
    const config_2d_mem_access<T, BlockWidth, BlockHeight, NBlocks>& config,
    const intel::esimd::simd<T, N>& values, detail::CallSite site = detail::CallSite::Here()) {
  static_assert(NBlocks == 1, "A 2D store takes one block");
  static_assert(N == detail::core::RoundUpToPowerOfTwo(BlockWidth) * BlockHeight,
                "This form hands its vector to the hardware as it is, so rows must be padded to a "
                "power of two");
  detail::core::Store2d<BlockWidth, BlockHeight, detail::Hints<L1, L2>>(detail::SurfaceOf(config),
                                                                        values, site);
}

}  // namespace sycl::ext::intel::experimental::esimd
