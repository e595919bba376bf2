// Sends each access to the checker that it concerns.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "emulator/checks/checkers/bad_subscripts.h"
#include "emulator/checks/checkers/buffer_host_data.h"
#include "emulator/checks/checkers/host_checker.h"
#include "emulator/checks/checkers/host_copies.h"
#include "emulator/checks/checkers/kernel_checker.h"
#include "emulator/report/pause.h"

namespace syclemu::emulator::checks {

// Set as each translation unit that was compiled with --check is loaded.
inline std::atomic<bool> hooks_are_compiled_in = false;

// Set if the devices were opened before that.
inline std::atomic<bool> opened_unchecked = false;

// Until this is set, the hooks check nothing.
inline std::atomic<bool> hooks_are_on = false;

// Of the atomic operation or fence that comes next.
inline constinit thread_local SyncScope next_scope = kDevice;

inline bool Listening() {
  return hooks_are_on.load(std::memory_order_relaxed) && check_pauses == 0;
}

// Call from a kernel.
[[gnu::always_inline]] inline bool IsOnOwnStack(uintptr_t address) {
  const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return AddressRange{frame, Fiber::Current().stack_top}.Contains(address);
}

// Whether only the running work-item can mean this address, as is true of most.
[[gnu::always_inline]] inline bool IsPrivate(uintptr_t address) {
  if (intrinsics::host::current_item == nullptr) return false;
  if (IsOnOwnStack(address)) return true;
  const GroupChecker* const checker = GroupChecker::Current();
  return checker == nullptr || checker->IsOwnState(address);
}

// Tells the running work-item from all others. Zero for the host.
inline uint64_t Caller() {
  const GroupChecker* const checker = GroupChecker::Current();
  return checker == nullptr ? 0 : checker->Identity();
}

[[gnu::noinline]] inline void CheckBadSubscripts(const AccessRequest request) {
  const PauseChecks pause;
  const std::optional<BadSubscript> subscript = BadSubscripts::TouchedBy(request, Caller());
  if (!subscript) return;
  if (GroupChecker* const checker = GroupChecker::Current()) {
    return checker->OnBadSubscript(request, *subscript);
  }
  ReportHostSubscript(request, *subscript);
}

// Calls `action` with the checker, if a checked kernel is running.
template <class Action>
void InCheckedKernel(const Action& action) {
  if (GroupChecker* const checker = GroupChecker::Current()) {
    const PauseChecks pause;
    action(*checker);
  }
}

// Calls `in_kernel` with the checker for a kernel's accesses, and checks the host's itself.
template <class InKernel>
[[gnu::always_inline]] inline void Route(const AccessRequest& request, const InKernel& in_kernel) {
  if (!Listening() || request.bytes == 0) return;
  if (BadSubscripts::Any()) [[unlikely]] {
    CheckBadSubscripts(request);
  }
  if (intrinsics::host::current_item != nullptr) {
    if (IsPrivate(request.address)) return;
    const PauseChecks pause;
    in_kernel(*GroupChecker::Current());
  } else if (Chunk* const chunk = Heap::ChunkAt(request.address)) {
    const PauseChecks pause;
    CheckHostAccess(*chunk, request);
  } else if (HostCopies::MayInclude(request) || LiveBuffers::MayInclude(request)) {
    const PauseChecks pause;
    HostCopies::CheckAccess(request);
    if (LiveBuffers::MayInclude(request)) LiveBuffers::CheckAccess(request);
  }
}

}  // namespace syclemu::emulator::checks
