// A library for loading_test.cc. Its builds differ only in FACTOR, so their kernels share names.
#include <cstddef>
#include <sycl/sycl.hpp>

struct Scale {
  void operator()(sycl::nd_item<1> item) const {
    const int sum = sycl::reduce_over_group(item.get_group(), 1, sycl::plus<>());
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> both(*total);
    if (item.get_local_id(0) == 0 && both.load() >= 0) both += sum * FACTOR;
  }

  int* total;
};

namespace {

sycl::queue& Queue() {
  static sycl::queue queue([](const sycl::exception_list&) {});
  return queue;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// Gives a number that becomes FACTOR times `items`, without waiting for that.
int* Start(size_t items) {
  int* const total = new (sycl::malloc_shared<int>(1, Queue())) int(0);
  Queue().parallel_for(sycl::nd_range<1>(items, 32), Scale{total});
  return total;
}

void Wait() { Queue().wait(); }

// Gives a flag, which a kernel polls until the caller sets it.
int* StartPolling() {
  int* const flag = new (sycl::malloc_shared<int>(1, Queue())) int(0);
  Queue().single_task([=] {
    using Flag = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system>;
    while (Flag(*flag).load() == 0) {
    }
  });
  return flag;
}

size_t CountKernels() { return sycl::get_kernel_ids().size(); }

void Overrun(int* one) {
  Queue().single_task([=] { one[1] = 0; }).wait();
}

}  // extern "C"
#pragma GCC visibility pop
