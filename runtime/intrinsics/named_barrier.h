// Barriers whose signal and wait are apart. Each sub-group counts as one member, and signals once.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {

#ifdef SYCLEMU_SPIRV

SYCLEMU_INLINE void RefuseNamedBarriers() {
  EmulatorOnly("a named barrier, which would deadlock where work-items are lanes of one thread");
}
SYCLEMU_INLINE void InitNamedBarriers(uint32_t, CallSite) { RefuseNamedBarriers(); }
SYCLEMU_INLINE uint32_t AllocateNamedBarriers(uint32_t, CallSite) {
  RefuseNamedBarriers();
  return 0;
}
SYCLEMU_INLINE void SignalNamedBarrier(uint32_t, uint32_t, uint32_t, uint32_t, CallSite) {
  RefuseNamedBarriers();
}
SYCLEMU_INLINE void WaitAtNamedBarrier(uint32_t, CallSite) { RefuseNamedBarriers(); }

// A whole barrier at the wait promises all that the two halves do.
SYCLEMU_INLINE void SignalSplitBarrier(CallSite) {}
SYCLEMU_INLINE void WaitAtSplitBarrier(CallSite site) { Barrier(Members::WorkGroup(), site); }

#else

// Gives the group the named barriers whose ids are at most `count`.
void InitNamedBarriers(uint32_t count, CallSite site);
// Gives the first of `count` further ids, which are the same each time that `site` runs.
uint32_t AllocateNamedBarriers(uint32_t count, CallSite site);

// `mode` is 0 for a producer that is also a consumer, 1 for a producer and 2 for a consumer. The
// barrier opens once so many producers and consumers have signalled.
void SignalNamedBarrier(uint32_t id, uint32_t mode, uint32_t producers, uint32_t consumers,
                        CallSite site);
void WaitAtNamedBarrier(uint32_t id, CallSite site);

// The two halves of a barrier of the whole group.
void SignalSplitBarrier(CallSite site);
void WaitAtSplitBarrier(CallSite site);

#endif

}  // namespace syclemu::intrinsics
