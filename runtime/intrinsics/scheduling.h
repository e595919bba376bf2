// The few places where library kernels depend on how work-items are scheduled. A GPU runs
// neighbouring items in lockstep; the host runs a group's items on one thread, each until it waits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {

// Whether neighbouring items should touch neighbouring memory, rather than a long run each.
#ifdef __SYCL_DEVICE_ONLY__
inline constexpr bool kItemsRunInLockstep = true;
#else
inline constexpr bool kItemsRunInLockstep = false;
#endif

// By the end of the kernel, has folded every item's `value` into `total`. All items of a group make
// the call, with a `total` that no other group uses. On the host it does not wait.
template <class T, class Op>
SYCLEMU_INLINE void AccumulateOverGroup(T& total, T value, const Op& op) {
  if constexpr (kItemsRunInLockstep) {
    value = Reduce(Members::WorkGroup(), value, op);
    if ((LocalId(0) | LocalId(1) | LocalId(2)) != 0) return;
  }
#ifdef SYCLEMU_CHECK
  const host::Unchecked no_race;  // The items of a group share a thread.
#endif
  total = op(total, value);
}

// Work-items with the same strand run one after another, never interleaved. Valid in any kernel.
SYCLEMU_INLINE uint64_t Strand() {
#ifdef __SYCL_DEVICE_ONLY__
  const size_t row = GlobalId(2) * GroupCount(1) * LocalSize(1) + GlobalId(1);
  return row * GroupCount(0) * LocalSize(0) + GlobalId(0);
#else
  return reinterpret_cast<uintptr_t>(host::current_item);
#endif
}

}  // namespace syclemu::intrinsics
