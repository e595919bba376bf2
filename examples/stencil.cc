// One step of a five-point stencil. Each work-item loads a tile once, and takes the neighbours of
// its points from registers through 2D views.
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

namespace esimd = sycl::ext::intel::esimd;

// The input has a border of one point around the output.
constexpr size_t kHeight = 64;
constexpr size_t kWidth = 96;
constexpr size_t kPitch = kWidth + 2;

constexpr int kTileHeight = 4;
constexpr int kTileWidth = 16;

void Smooth(sycl::queue& queue, const float* in, float* out) {
  const sycl::range<2> tiles(kHeight / kTileHeight, kWidth / kTileWidth);
  queue
      .parallel_for(tiles,
                    [=](sycl::id<2> tile) SYCL_ESIMD_KERNEL {
                      const size_t top = tile[0] * kTileHeight;
                      const size_t left = tile[1] * kTileWidth;

                      esimd::simd<float, (kTileHeight + 2) * (kTileWidth + 2)> points;
                      auto grid = points.bit_cast_view<float, kTileHeight + 2, kTileWidth + 2>();
                      for (int y = 0; y < kTileHeight + 2; ++y) {
                        grid.row(y) =
                            esimd::simd<float, kTileWidth + 2>(in + (top + y) * kPitch + left);
                      }

                      const auto at = [&](uint16_t y, uint16_t x) {
                        return grid.select<kTileHeight, 1, kTileWidth, 1>(y, x);
                      };
                      esimd::simd<float, kTileHeight * kTileWidth> smooth =
                          0.5f * at(1, 1) + 0.125f * (at(0, 1) + at(2, 1) + at(1, 0) + at(1, 2));

                      auto rows = smooth.bit_cast_view<float, kTileHeight, kTileWidth>();
                      for (int y = 0; y < kTileHeight; ++y) {
                        rows.row(y).read().copy_to(out + (top + y) * kWidth + left);
                      }
                    })
      .wait();
}

int main() {
  sycl::queue queue(sycl::gpu_selector_v);
  auto* const in = sycl::malloc_shared<float>((kHeight + 2) * kPitch, queue);
  auto* const out = sycl::malloc_shared<float>(kHeight * kWidth, queue);
  for (size_t i = 0; i < (kHeight + 2) * kPitch; ++i) in[i] = static_cast<float>(i * i % 251);

  Smooth(queue, in, out);

  int wrong = 0;
  for (size_t i = 0; i < kHeight * kWidth; ++i) {
    const float* const centre = in + (i / kWidth + 1) * kPitch + i % kWidth + 1;
    const float around = *(centre - kPitch) + *(centre + kPitch) + centre[-1] + centre[1];
    wrong += out[i] != *centre / 2 + around / 8 ? 1 : 0;
  }
  std::cout << "Stencil: " << wrong << " of " << kHeight * kWidth << " points are wrong\n";

  sycl::free(in, queue);
  sycl::free(out, queue);
  return wrong == 0 ? 0 : 1;
}
