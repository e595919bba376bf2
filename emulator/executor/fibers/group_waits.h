// What the emulator builds the rarer meetings of work-items from. Call these from kernels only.
#pragma once

#include <cstddef>

#include "emulator/executor/launch/kernel_report.h"
#include "runtime/intrinsics/call_site.h"

namespace syclemu::emulator {

// Suspends the item until `ready()`, which only items of its own group can bring about. If none
// can, that is a deadlock, whose report says that the item waits for `what`.
template <class Predicate>
void WaitUntil(const Predicate& ready, const char* what, intrinsics::CallSite site) {
  CallingGroup(site).WaitUntil(
      [](const void* test) -> bool { return (*static_cast<const Predicate*>(test))(); }, &ready,
      what, site);
}

// State that the items of a group share, outside its local memory: the same `bytes` for the same
// `key`, 64-byte aligned, and zero when the group starts. A group's items share one thread.
inline void* GroupStorage(const void* key, size_t bytes) {
  return CallingGroup({}).Storage(key, bytes);
}

}  // namespace syclemu::emulator
