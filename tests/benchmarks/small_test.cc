// A program the size of one unit test, for compare.py to time compiling and starting.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int* const sums = sycl::malloc_shared<int>(8, queue);
  queue
      .parallel_for(sycl::nd_range<1>(256, 32),
                    [=](sycl::nd_item<1> item) {
                      const int own = static_cast<int>(item.get_local_id(0));
                      const int sum =
                          sycl::reduce_over_group(item.get_group(), own, sycl::plus<>());
                      if (own == 0) sums[item.get_group(0)] = sum;
                    })
      .wait();
  const bool right = sums[7] == 31 * 32 / 2;
  sycl::free(sums, queue);
  return right ? 0 : 1;
}
