// A Catch2 test of a kernel. catch2_test.sh looks for gcov's count of each marked line.
#include <catch2/catch_test_macros.hpp>
#include <sycl/sycl.hpp>

TEST_CASE("a kernel runs under Catch2") {
  sycl::queue queue;
  int* const sum = sycl::malloc_shared<int>(1, queue);
  queue.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> item) {
    int own = 1;  // Every item
    if (item.get_local_id(0) > 99) {
      own = 0;  // No item
    }
    const int total = sycl::reduce_over_group(item.get_group(), own, sycl::plus<>());
    if (item.get_local_id(0) == 0) *sum = total;
  });
  queue.wait();
  CHECK(*sum == 32);
  sycl::free(sum, queue);
}
