// Sends each access to the checker that it concerns.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "emulator/checks/host_checker.h"
#include "emulator/checks/kernel_checker.h"
#include "emulator/checks/strays.h"
#include "emulator/report/pause.h"

namespace syclemu::emulator::checks {

// Set as each translation unit that was compiled with --check is loaded.
inline std::atomic<bool> hooks_are_compiled_in = false;

// Until this is set, the hooks check nothing.
inline std::atomic<bool> hooks_are_on = false;

// Of the atomic operation or fence that comes next.
inline constinit thread_local Reach next_reach = kDevice;

inline bool Listening() {
  return hooks_are_on.load(std::memory_order_relaxed) && check_pauses == 0;
}

// Whether only the running work-item can mean this address, as is true of most.
[[gnu::always_inline]] inline bool IsPrivate(uintptr_t address) {
  if (intrinsics::host::current_item == nullptr) return false;
  const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (AddressRange{frame, Fiber::Current().stack_top}.Contains(address)) return true;
  const GroupChecker* const checker = GroupChecker::Current();
  return checker == nullptr || checker->IsOwnState(address);
}

// Tells the running work-item from all others. Zero for the host.
inline uint64_t Caller() {
  const GroupChecker* const checker = GroupChecker::Current();
  return checker == nullptr ? 0 : checker->Identity();
}

[[gnu::noinline]] inline void CheckStrays(const Request request) {
  const PauseChecks pause;
  const std::optional<Stray> stray = Strays::TouchedBy(request, Caller());
  if (!stray) return;
  if (GroupChecker* const checker = GroupChecker::Current()) {
    return checker->OnStray(request, *stray);
  }
  ReportHostStray(request, *stray);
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
[[gnu::always_inline]] inline void Route(const Request& request, const InKernel& in_kernel) {
  if (!Listening() || request.bytes == 0) return;
  if (Strays::Any()) [[unlikely]] {
    CheckStrays(request);
  }
  if (intrinsics::host::current_item != nullptr) {
    if (IsPrivate(request.address)) return;
    const PauseChecks pause;
    in_kernel(*GroupChecker::Current());
  } else if (Plot* const plot = Heap::PlotAt(request.address)) {
    const PauseChecks pause;
    CheckHostAccess(*plot, request);
  } else if (Downloads::MayInclude(request)) {
    const PauseChecks pause;
    Downloads::CheckHostAccess(request);
  }
}

}  // namespace syclemu::emulator::checks
