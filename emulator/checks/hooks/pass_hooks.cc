// The hooks whose calls compiler/passes/check/ inserts.
#include <cstddef>
#include <cstdint>
#include <string>

#include "emulator/checks/checkers/redzones.h"
#include "emulator/checks/hooks/routing.h"

namespace syclemu::emulator::checks {
namespace {

void OnUnset(const void* code, bool tolerated, const char* message) {
  InCheckedKernel([&](GroupChecker& checker) {
    checker.OnFault(ReportKind::kUninitialized, tolerated ? Severity::kTolerated : Severity::kError,
                    {0, 0, AccessKind::kRead, code}, [message] { return std::string(message); });
  });
}

void OnRelease(uintptr_t address, size_t bytes, const void* code) {
  const AccessRequest request = {address, bytes, AccessKind::kWrite, code};
  if (!HostCopies::MayInclude(request) || !Listening() || intrinsics::host::current_item != nullptr)
    return;
  const PauseChecks pause;
  HostCopies::CheckRelease(request);
}

}  // namespace

extern "C" {

void __syclemu_misaligned(uintptr_t address, size_t alignment) {
  const AccessRequest request = {address, 0, AccessKind::kRead, __builtin_return_address(0)};
  InCheckedKernel([&](GroupChecker& checker) {
    if (!IsOnOwnStack(address)) checker.OnMisaligned(request, alignment);
  });
}

void __syclemu_private_overrun(ptrdiff_t offset, size_t bytes, size_t variable_bytes, int writes) {
  const AccessRequest request = {0, bytes, writes != 0 ? AccessKind::kWrite : AccessKind::kRead,
                                 __builtin_return_address(0)};
  InCheckedKernel([&](GroupChecker& checker) {
    checker.OnFault(ReportKind::kOutOfBounds, Severity::kError, request, [&] {
      return request.ToString() + " at offset " + std::to_string(offset) +
             " of a private variable of " + std::to_string(variable_bytes) + " bytes";
    });
  });
}

void __syclemu_set_redzone(void* redzone, size_t bytes, int armed) {
  const auto begin = reinterpret_cast<uintptr_t>(redzone);
  if (armed == 0) return Redzones::Disarm(begin, bytes);
  InCheckedKernel(
      [&](GroupChecker& checker) { Redzones::Arm(begin, bytes, checker.command_id()); });
}

void __syclemu_unset_used(int tolerated) {
  OnUnset(__builtin_return_address(0), tolerated != 0,
          "a computation uses a private variable, where nothing has been written");
}

// A copy that stays within the work-group may never be used. `to` is null if it is not known.
void __syclemu_unset_copied(const void* to) {
  OnUnset(__builtin_return_address(0), Heap::ChunkAt(reinterpret_cast<uintptr_t>(to)) == nullptr,
          "a value is copied from a private variable, where nothing has been written");
}

void __syclemu_release(const void* memory, size_t bytes) {
  OnRelease(reinterpret_cast<uintptr_t>(memory), bytes, __builtin_return_address(0));
}

// The caller's frame lies between this function's and `top`.
void __syclemu_leave_frame(const void* top) {
  const auto bottom = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  OnRelease(bottom, reinterpret_cast<uintptr_t>(top) - bottom, __builtin_return_address(0));
}

}  // extern "C"

}  // namespace syclemu::emulator::checks
