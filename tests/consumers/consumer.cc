#include <numeric>
#include <stdexcept>
#include <sycl/sycl.hpp>

#include "libraries.h"

int Consume(int* values, int count) {
  const sycl::queue queue;
  if (sycl::get_pointer_type(values, queue.get_context()) != sycl::usm::alloc::shared) {
    throw std::runtime_error("the two libraries have a runtime each");
  }
  const int sum = std::accumulate(values, values + count, 0);
  sycl::free(values, queue);
  return sum;
}
