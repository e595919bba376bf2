// An ESIMD program the size of one unit test, for compare.py to time compiling.
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

namespace esimd = sycl::ext::intel::esimd;

int main() {
  constexpr int kWidth = 16;
  constexpr int kRows = 8;
  sycl::queue queue;
  float* const rows = sycl::malloc_shared<float>((kWidth + 1) * kRows, queue);
  float* const sums = rows + kWidth * kRows;
  for (int i = 0; i < kWidth * kRows; ++i) rows[i] = static_cast<float>(i % kWidth);
  queue
      .parallel_for(sycl::range<1>(kRows),
                    [=](sycl::id<1> row) SYCL_ESIMD_KERNEL {
                      esimd::simd<float, kWidth> values(rows + row * kWidth);
                      values = values * 2.0f + 1.0f;
                      values.merge(0.0f, values > 20.0f);
                      values.select<kWidth / 2, 2>(0) += 1.0f;
                      values.copy_to(rows + row * kWidth);
                      sums[row] = esimd::reduce<float>(values, std::plus<>());
                    })
      .wait();
  const bool right = sums[kRows - 1] == 108;
  sycl::free(rows, queue);
  return right ? 0 : 1;
}
