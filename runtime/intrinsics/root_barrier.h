// A barrier over all work-items of a launch.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {

// Several work-groups need a launch with use_root_sync, which only the emulator accepts.
inline void RootBarrier(CallSite site) {
  Barrier(Members::WorkGroup(), site);
  const uint64_t groups = GroupCount(0) * GroupCount(1) * GroupCount(2);
  if (groups == 1) return;
#ifdef SYCLEMU_SPIRV
  uint64_t* const arrivals = nullptr;
#else
  uint64_t* const arrivals = host::RootArrivals();
#endif
  if (arrivals == nullptr) {
    return Fail(ReportKind::kUnsupported,
                "a barrier over a root_group needs the property use_root_sync", site);
  }
  if ((LocalId(0) | LocalId(1) | LocalId(2)) == 0) {
    // The count only grows, so a group that is late to see one barrier open cannot miss it.
    const uint64_t earlier = AtomicUpdateInteger<AtomicOp::kAdd>(
        arrivals, uint64_t{1}, Order::kAcquireRelease, Scope::kDevice);
    const uint64_t all = (earlier / groups + 1) * groups;
    while (AtomicLoadInteger(arrivals, Order::kAcquire, Scope::kDevice) < all) {
    }
  }
  Barrier(Members::WorkGroup(), site);
}

}  // namespace syclemu::intrinsics
