// Compares a large float gemm through <oneapi/mkl.hpp> with a direct call of OpenBLAS.
#include <cblas.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <oneapi/mkl.hpp>
#include <vector>

namespace {

constexpr int kSize = 2048;
constexpr size_t kElements = size_t{kSize} * kSize;

template <class Action>
double CpuSeconds(const Action& action) {
  const std::clock_t start = std::clock();
  action();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

int main() {
  std::vector<float> host(3 * kElements, 0.5F);
  sycl::queue queue;
  float* const device = sycl::malloc_device<float>(host.size(), queue);
  queue.copy(host.data(), device, host.size()).wait();

  const auto direct = [a = host.data()] {
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, kSize, kSize, kSize, 1, a, kSize,
                a + kElements, kSize, 0, a + 2 * kElements, kSize);
  };
  const auto queued = [&queue, a = device] {
    constexpr auto kPlain = oneapi::mkl::transpose::nontrans;
    oneapi::mkl::blas::gemm(queue, kPlain, kPlain, kSize, kSize, kSize, 1, a, kSize, a + kElements,
                            kSize, 0, a + 2 * kElements, kSize)
        .wait_and_throw();
  };
  double best_direct = 1e9;
  double best_queued = 1e9;
  for (int round = 0; round < 5; ++round) {
    best_direct = std::min(best_direct, CpuSeconds(direct));
    best_queued = std::min(best_queued, CpuSeconds(queued));
  }
  const double gigaflop = 2e-9 * kElements * kSize;
  std::printf("GFLOP for each second of CPU time: OpenBLAS %.1f, queue %.1f, ratio %.2f\n",
              gigaflop / best_direct, gigaflop / best_queued, best_direct / best_queued);
  sycl::free(device, queue);
}
