#pragma once

#include <sycl/sycl.hpp>
#include <vector>

// Runs `kernel(group, out)` in one work-item, and gives the two numbers that it leaves.
template <class Kernel>
std::vector<int> Results(Kernel kernel) {
  sycl::queue queue;
  int* const out = sycl::malloc_shared<int>(2, queue);
  queue.parallel_for(sycl::nd_range<1>(1, 1), [=](auto item) { kernel(item.get_group(), out); });
  queue.wait_and_throw();
  const std::vector<int> results = {out[0], out[1]};
  sycl::free(out, queue);
  return results;
}
