#pragma once

#include <sycl/sycl.hpp>

// Swaps `value` with that of the mirrored work-item, through `tile`.
extern SYCL_EXTERNAL int Mirror(sycl::nd_item<1> item, sycl::local_accessor<int> tile, int value);

template <class T>
SYCL_EXTERNAL T Twice(T x);

// Runs a kernel of this library's own, which stores 7.
void StoreSeven(sycl::queue& queue, int* result);
