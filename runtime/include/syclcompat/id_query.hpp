// Where the calling work-item is. x moves fastest, in kernels of any number of dimensions.
#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/free_function_queries.hpp>

#include "runtime/intrinsics/work_item.h"

namespace syclcompat {

SYCLEMU_INLINE void wg_barrier(SYCLEMU_CALL_SITE) {
  syclemu::intrinsics::Barrier(syclemu::intrinsics::Members::WorkGroup(), site);
}

#define SYCLEMU_AXES(name, Query)                \
  namespace name {                               \
  SYCLEMU_INLINE size_t x() { return Query(0); } \
  SYCLEMU_INLINE size_t y() { return Query(1); } \
  SYCLEMU_INLINE size_t z() { return Query(2); } \
  }
SYCLEMU_AXES(local_id, syclemu::intrinsics::LocalId)
SYCLEMU_AXES(local_range, syclemu::intrinsics::LocalSize)
SYCLEMU_AXES(work_group_id, syclemu::intrinsics::GroupId)
SYCLEMU_AXES(work_group_range, syclemu::intrinsics::GroupCount)
SYCLEMU_AXES(global_id, syclemu::intrinsics::GlobalId)
SYCLEMU_AXES(global_range, syclemu::intrinsics::GlobalSize)
#undef SYCLEMU_AXES

}  // namespace syclcompat
