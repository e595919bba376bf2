// sycl_ext_oneapi_work_group_scratch_memory: local memory whose size a launch property gives.
#pragma once

#include <cstddef>
#include <sycl/detail/launch_properties.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>

#include "runtime/intrinsics/work_item.h"

namespace sycl::ext::oneapi::experimental {

struct work_group_scratch_size : detail::RunTimeKey {
  constexpr work_group_scratch_size(size_t bytes) : size(bytes) {}

  friend constexpr bool operator==(work_group_scratch_size a, work_group_scratch_size b) {
    return a.size == b.size;
  }
  friend constexpr bool operator!=(work_group_scratch_size a, work_group_scratch_size b) {
    return !(a == b);
  }

  size_t size;
};
using work_group_scratch_size_key = work_group_scratch_size;

// The runtime puts the scratch memory before all local accessors.
SYCLEMU_INLINE void* get_work_group_scratch_memory() { return syclemu::intrinsics::LocalMemory(); }

}  // namespace sycl::ext::oneapi::experimental

template <>
struct sycl::detail::LaunchProperty<sycl::ext::oneapi::experimental::work_group_scratch_size> {
  static void Apply(handler& cgh, ext::oneapi::experimental::work_group_scratch_size scratch) {
    SetWorkGroupScratch(cgh, scratch.size);
  }
};
