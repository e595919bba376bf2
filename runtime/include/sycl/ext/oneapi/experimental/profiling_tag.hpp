// sycl_ext_oneapi_profiling_tag.
#pragma once

#include <sycl/queue.hpp>

namespace sycl::ext::oneapi::experimental {

// A barrier whose event has profiling information, even if the queue has no profiling.
event submit_profiling_tag(const queue& q);

}  // namespace sycl::ext::oneapi::experimental
