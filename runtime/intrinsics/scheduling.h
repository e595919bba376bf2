// The few places where library kernels depend on how work-items are scheduled. A GPU runs
// neighbouring items in lockstep; the host runs a group's items on one thread, each until it waits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {

// Whether neighbouring items should touch neighbouring memory, rather than a long run each.
#ifdef SYCLEMU_SPIRV
inline constexpr bool kItemsRunInLockstep = true;
#else
inline constexpr bool kItemsRunInLockstep = false;
#endif

// Calls `function(i)` for each i below `count`. The calls stand for work-items that do not wait for
// one another, so the vectorizer may make them the lanes of a vector.
template <class Function>
SYCLEMU_INLINE void ForEachIndependent(size_t count, const Function& function) {
  for (size_t i = 0; i < count; ++i) function(i);
}

// Work-items with the same strand run one after another, never interleaved. Valid in any kernel,
// which then has no vector form.
SYCLEMU_INLINE uint64_t Strand() {
#ifdef SYCLEMU_SPIRV
  const size_t row = GlobalId(2) * GroupCount(1) * LocalSize(1) + GlobalId(1);
  return row * GroupCount(0) * LocalSize(0) + GlobalId(0);
#else
  return reinterpret_cast<uintptr_t>(host::current_item);
#endif
}

}  // namespace syclemu::intrinsics
