// OpenMP's threads and a kernel work in one source.
#include <omp.h>

#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int* const numbers = sycl::malloc_shared<int>(3, queue);
#pragma omp parallel num_threads(3)
  numbers[omp_get_thread_num()] = omp_get_thread_num() + 1;
  queue.single_task([=] { numbers[0] += numbers[1] * numbers[2]; }).wait();
  const int result = numbers[0];
  sycl::free(numbers, queue);
  return result == 7 ? 0 : 1;
}
