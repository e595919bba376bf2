#include "mkl/blas/threads.h"

#include <cblas.h>

#include <algorithm>
#include <mutex>
#include <shared_mutex>

namespace syclemu::mkl {
namespace {

// OpenBLAS's threads spin while they wait for each other. On a busy machine that costs several time
// slices, which only a large problem wins back.
constexpr int64_t kLeastElementsForThreads = int64_t{1} << 20;

// The number of threads is global in OpenBLAS. It is 1, except while this is locked exclusively.
std::shared_mutex thread_count_mutex;

int TakeAvailableThreads() {
  const int available = openblas_get_num_threads();
  openblas_set_num_threads(1);
  return available;
}

}  // namespace

void ComputeWithThreads(void (*compute)(const Problem&), const Problem& problem, int64_t elements,
                        uint32_t most_threads) {
  static const int available = TakeAvailableThreads();
  const int threads = most_threads == 0 ? available : std::min<int>(available, most_threads);
  if (threads == 1 || elements < kLeastElementsForThreads) {
    const std::shared_lock lock(thread_count_mutex);
    return compute(problem);
  }
  const std::unique_lock lock(thread_count_mutex);
  openblas_set_num_threads(threads);
  compute(problem);
  openblas_set_num_threads(1);
}

}  // namespace syclemu::mkl
