#include "tests/driver/device_functions.h"

int Mirror(sycl::nd_item<1> item, sycl::local_accessor<int> tile, int value) {
  tile[item.get_local_id(0)] = value;
  sycl::group_barrier(item.get_group());
  return tile[item.get_local_range(0) - 1 - item.get_local_id(0)];
}

template <class T>
T Twice(T x) {
  return x + x;
}
template int Twice(int x);

// kernels_test.cc has a function of this name too, so the two kernels have the same mangled name.
static void Store(sycl::queue& queue, int* result) {
  queue.single_task([=] { *result = 7; });
}

void StoreSeven(sycl::queue& queue, int* result) { Store(queue, result); }
