#include <sycl/sycl.hpp>

#include "libraries.h"

int* Produce(int count) {
  sycl::queue queue;
  int* values = sycl::malloc_shared<int>(count, queue);
  queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { values[i] = i; }).wait();
  return values;
}
