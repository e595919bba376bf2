// C = A x B in bfloat16, with 2D block loads and the matrix engine of a Data Center GPU Max.
#include <cstddef>
#include <iostream>
#include <random>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

namespace esimd = sycl::ext::intel::esimd;
using sycl::ext::oneapi::bfloat16;

// No size is a multiple of the tile: 2D loads give zero outside a matrix, and stores skip it.
constexpr int kM = 100;
constexpr int kN = 88;
constexpr int kK = 72;

// What one dpas multiplies.
constexpr int kTileM = 8;
constexpr int kTileN = 16;
constexpr int kTileK = 16;

void Multiply(sycl::queue& queue, const bfloat16* a, const bfloat16* b, float* c) {
  const sycl::range<2> tiles((kM + kTileM - 1) / kTileM, (kN + kTileN - 1) / kTileN);
  queue
      .parallel_for(
          tiles,
          [=](sycl::id<2> tile) SYCL_ESIMD_KERNEL {
            // A surface's width, height and pitch are each given less one.
            constexpr unsigned kRowOfA = kK * sizeof(bfloat16) - 1;
            constexpr unsigned kRowOfB = kN * sizeof(bfloat16) - 1;
            constexpr unsigned kRowOfC = kN * sizeof(float) - 1;
            const int row = static_cast<int>(tile[0]) * kTileM;
            const int column = static_cast<int>(tile[1]) * kTileN;

            esimd::simd<float, kTileM * kTileN> sum = 0;
            for (int k = 0; k < kK; k += kTileK) {
              const auto left =
                  esimd::load_2d<bfloat16, kTileK, kTileM>(a, kRowOfA, kM - 1, kRowOfA, k, row);
              // dpas wants B with pairs of rows interleaved, which the load does on the way.
              const auto right = esimd::load_2d<bfloat16, kTileN, kTileK, 1, false, true>(
                  b, kRowOfB, kK - 1, kRowOfB, column, k);
              sum = esimd::xmx::dpas<8, kTileM, float>(sum, right, left);
            }
            esimd::store_2d<float, kTileN, kTileM>(c, kRowOfC, kM - 1, kRowOfC, column, row, sum);
          })
      .wait();
}

int main() {
  sycl::queue queue(sycl::gpu_selector_v);
  auto* const a = sycl::malloc_shared<bfloat16>(size_t{kM} * kK, queue);
  auto* const b = sycl::malloc_shared<bfloat16>(size_t{kK} * kN, queue);
  auto* const c = sycl::malloc_shared<float>(size_t{kM} * kN, queue);

  // Small integers keep every sum exact, in whatever order a GPU adds.
  std::mt19937 random(1);
  std::uniform_int_distribution<int> small(-8, 8);
  for (int i = 0; i < kM * kK; ++i) a[i] = static_cast<float>(small(random));
  for (int i = 0; i < kK * kN; ++i) b[i] = static_cast<float>(small(random));

  Multiply(queue, a, b, c);

  int wrong = 0;
  for (int i = 0; i < kM * kN; ++i) {
    float expected = 0;
    for (int k = 0; k < kK; ++k) expected += float{a[i / kN * kK + k]} * float{b[k * kN + i % kN]};
    wrong += c[i] != expected ? 1 : 0;
  }
  std::cout << "GEMM: " << wrong << " of " << kM * kN << " elements are wrong\n";

  sycl::free(a, queue);
  sycl::free(b, queue);
  sycl::free(c, queue);
  return wrong == 0 ? 0 : 1;
}
