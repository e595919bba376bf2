#pragma once

#include <cstdint>

#include "mkl/blas/problem.h"

namespace syclemu::mkl {

// Calls `compute` with OpenBLAS on one thread, unless the problem's arrays have many `elements`.
// Then it may use `most_threads`, where zero stands for no limit. Thread-safe.
void ComputeWithThreads(void (*compute)(const Problem&), const Problem& problem, int64_t elements,
                        uint32_t most_threads);

}  // namespace syclemu::mkl
