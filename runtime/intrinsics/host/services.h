// What the emulator offers to the host forms of kernel-side code. Call these from kernels only,
// except where a comment says otherwise.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/backend/report_kind.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/state.h"
#include "runtime/intrinsics/host/vector_form.h"
#include "runtime/intrinsics/local_site.h"

namespace syclemu::intrinsics::host {

// Reports. Host code may call these too.

// An error, unless the user lowered the kind's level. The kernel goes on, and the process fails.
[[gnu::cold, gnu::format(printf, 3, 4)]] void ReportError(ReportKind kind, CallSite site,
                                                          const char* format, ...);
// For a documented rule that hardware tolerates, unless the user raised the kind's level.
[[gnu::cold, gnu::format(printf, 3, 4)]] void ReportWarning(ReportKind kind, CallSite site,
                                                            const char* format, ...);
// An error at any level, which ends the kernel. In host code it throws.
[[noreturn, gnu::cold, gnu::format(printf, 3, 4)]] void ReportFatal(ReportKind kind, CallSite site,
                                                                    const char* format, ...);

// The device that runs the kernel, or null in host code.
SYCLEMU_INLINE const backend::DeviceDescription* CurrentDevice() {
  return current_item == nullptr ? nullptr : current_item->group->device;
}

// Waiting.

// Lets other work-items and work-groups run.
void Yield();

extern __thread uint32_t polls_until_sample __attribute__((tls_model("initial-exec")));
void SamplePoll(const volatile void* address, uint64_t bits);

// Call after an atomic operation that left memory as it was: a load, a failed compare-exchange, or
// an update to the same value. An item that keeps seeing the same `bits` yields. Host code may call
// this too.
SYCLEMU_INLINE void Polled(const volatile void* address, uint64_t bits) {
  SYCLEMU_IF_VECTOR_FORM return;  // A kernel that may spin has no such form.
  if (__builtin_expect(static_cast<long>(polls_until_sample-- == 0), 0) != 0) {
    SamplePoll(address, bits);
  }
}

// For two work-items whose linear local ids differ only in the lowest bit. Waits for the other, and
// gives the `bytes` of the lower one followed by those of the higher one.
inline constexpr size_t kMostPairedBytes = 128;
void JoinWithPartner(const void* mine, void* both, size_t bytes, const char* what, CallSite site);

// The device pass puts calls of this into kernels: see compiler/passes/item/step_points.h. It
// returns once no lane of the caller's sub-group can run that is at a lower `position`.
extern "C" void syclemu_keep_in_step(uint32_t position, int needs_local_memory);

// Storage.

// The launch's count of arrivals at root barriers, or null without use_root_sync.
uint64_t* RootArrivals();

// Makes a thread_local variable private to each work-item. `address` gives the calling thread's
// copy. Host code calls this, perhaps more than once for one variable, and always gets true.
bool RegisterPrivateGlobal(void* (*address)(), size_t bytes);

// Local memory. Each of these ends the kernel if the group then needs more than the device has.

// Makes the first `bytes` usable, as ESIMD's slm_init does.
void ReserveLocalMemory(size_t bytes, CallSite site);

// The item's own stack of blocks above those first bytes. Push gives the block's offset.
uint32_t PushLocalMemory(size_t bytes, CallSite site);
void PopLocalMemory(size_t bytes);

void* LocalMemoryOfSite(const LocalSite& site, size_t bytes, size_t alignment);

// Barriers and collectives.

// Turns every member's contribution into its result, in place. The index is the member's linear
// local id or lane, and the entry of an item that takes no part is null.
using Combine = void (*)(void* const* contributions, uint32_t count);

// Gives each member the value of its source. The contributions are ShuffleRequests. It is one
// function for all types, so that the emulator can tell a shuffle from other collectives.
extern Combine shuffle_combine;  // Never changes.
struct ShuffleRequest {
  const void* value;  // Null for a ballot, whose `result` holds the lane's own bit at first.
  void* result;       // Left as it is if the source takes no part.
  uint32_t source;
  uint32_t bytes;
};

// The context that the thread has just left, and in the upper half where to keep it. As a struct
// it would stop g++ from making tail calls.
using Handoff = __uint128_t;

// These return once all members have arrived; pass the result to Resume at once. They end by
// jumping straight into another item's kernel code, which spares a mispredicted return.
Handoff MeetWorkGroup(CallSite site, Combine combine, void* contribution);
Handoff MeetSubGroup(CallSite site, Combine combine, void* contribution, uint32_t lanes);

// For the loop of an item that `stays`. Returns when its fiber has another item of the launch, or
// no longer stays.
Handoff EndItem();

SYCLEMU_INLINE void Resume(Handoff handoff) {
  *reinterpret_cast<void**>(static_cast<uintptr_t>(handoff >> 64)) =
      reinterpret_cast<void*>(static_cast<uintptr_t>(handoff));
}

}  // namespace syclemu::intrinsics::host
