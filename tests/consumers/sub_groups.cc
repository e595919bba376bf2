// Succeeds only if it was compiled through syclemu-c++, which carries the attribute to the library.
#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  std::cout << queue.get_device().get_info<sycl::info::device::name>() << '\n';
  auto* sizes = sycl::malloc_shared<size_t>(2, queue);
  const sycl::nd_range<1> range(64, 64);
  queue.parallel_for(range, [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
    if (item.get_global_id(0) == 0) sizes[0] = item.get_sub_group().get_local_linear_range();
  });
  queue.parallel_for(range, [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
    if (item.get_global_id(0) == 0) sizes[1] = item.get_sub_group().get_local_linear_range();
  });
  queue.wait();
  const bool honoured = sizes[0] == 16 && sizes[1] == 32;
  sycl::free(sizes, queue);
  return honoured ? 0 : 1;
}
