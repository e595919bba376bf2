// What the emulator offers to the host forms of kernel-side code. Call these from kernels only,
// except where a comment says otherwise.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/state.h"

namespace syclemu::intrinsics::host {

// Reports. `kind` is one of docs/checks.md, such as "misaligned". Host code may call these too.

// An error, unless the user lowered the kind's level. The kernel goes on, and the process fails.
[[gnu::cold, gnu::format(printf, 3, 4)]] void ReportError(const char* kind, CallSite site,
                                                          const char* format, ...);
// For a documented rule that hardware tolerates, unless the user raised the kind's level.
[[gnu::cold, gnu::format(printf, 3, 4)]] void ReportWarning(const char* kind, CallSite site,
                                                            const char* format, ...);
// An error at any level, which ends the kernel. In host code it throws.
[[noreturn, gnu::cold, gnu::format(printf, 3, 4)]] void ReportFatal(const char* kind, CallSite site,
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
  if (__builtin_expect(static_cast<long>(polls_until_sample-- == 0), 0) != 0) {
    SamplePoll(address, bits);
  }
}

// Suspends the item until `ready(argument)`, which only items of its own group can bring about.
// If none can, that is a deadlock, whose report says that the item waits for `what`.
void WaitUntil(bool (*ready)(const void*), const void* argument, const char* what, CallSite site);

template <class Predicate>
void WaitUntil(const Predicate& ready, const char* what, CallSite site) {
  WaitUntil([](const void* test) -> bool { return (*static_cast<const Predicate*>(test))(); },
            &ready, what, site);
}

// Storage.

// State that the items of a group share, outside its local memory: the same `bytes` for the same
// `key`, 64-byte aligned, and zero when the group starts. A group's items share one thread.
void* GroupStorage(const void* key, size_t bytes);

// Makes a thread_local variable private to each work-item. `address` gives the calling thread's
// copy. Host code calls this, perhaps more than once for one variable, and always gets true.
bool RegisterPrivateGlobal(void* (*address)(), size_t bytes);

// Local memory. Each of these ends the kernel if the group then needs more than the device has.

// Makes the first `bytes` usable, as ESIMD's slm_init does.
void ReserveLocalMemory(size_t bytes, CallSite site);

// The item's own stack of blocks above those first bytes. Push gives the block's offset.
uint32_t PushLocalMemory(size_t bytes, CallSite site);
void PopLocalMemory(size_t bytes);

void* LocalMemoryOfSite(CallSite site, size_t bytes, size_t alignment);

// Barriers and collectives.

// Turns every member's contribution into its result, in place. The index is the member's linear
// local id or lane, and the entry of an item that takes no part is null.
using Combine = void (*)(void* const* contributions, uint32_t count);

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
