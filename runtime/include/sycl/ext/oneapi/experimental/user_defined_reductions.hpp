// sycl_ext_oneapi_user_defined_reductions. The core algorithms take any type and operation already,
// so the scratch memory goes unused.
#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/experimental/group_helpers_sorters.hpp>
#include <sycl/group_algorithm.hpp>

namespace sycl::ext::oneapi::experimental {

template <class Group, size_t Extent, class... Args>
auto reduce_over_group(group_with_scratchpad<Group, Extent> g, Args... args) {
  return sycl::reduce_over_group(g.get_group(), args...);
}

template <class Group, size_t Extent, class Pointer, class T, class Operation>
T joint_reduce(group_with_scratchpad<Group, Extent> g, Pointer first, Pointer last, T init,
               Operation operation) {
  return sycl::joint_reduce(g.get_group(), first, last, init, operation);
}

// The range must not be empty.
template <class Group, size_t Extent, class Pointer, class Operation>
auto joint_reduce(group_with_scratchpad<Group, Extent> g, Pointer first, Pointer last,
                  Operation operation) {
  group_barrier(g.get_group());  // Another work-item may have written the first element.
  return sycl::joint_reduce(g.get_group(), first + 1, last, *first, operation);
}

}  // namespace sycl::ext::oneapi::experimental
