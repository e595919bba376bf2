// The hooks that syclemu's own headers call; see runtime/intrinsics/host/check.h.
#include <cstddef>
#include <cstdint>

#include "emulator/checks/checkers/uninitialized.h"
#include "emulator/checks/hooks/routing.h"
#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/host/check.h"

// A hash of the user's calls that led to the coming barrier. compiler/passes/check/ keeps it.
extern "C" {
__thread uint64_t __syclemu_call_path __attribute__((tls_model("initial-exec"))) = 0;
}

namespace syclemu::intrinsics::host {

namespace checks = emulator::checks;
using checks::GroupChecker;
using checks::InCheckedKernel;

void CheckAccess(AccessKind kind, const void* address, size_t bytes, CallSite site) {
  const checks::AccessRequest request = {reinterpret_cast<uintptr_t>(address), bytes, kind,
                                         __builtin_return_address(0), site};
  checks::Route(request, [&](GroupChecker& checker) { checker.OnAnnouncedAccess(request); });
}

void CheckAnyRowIsWritten(const void* first, size_t bytes, size_t rows, size_t pitch,
                          CallSite site) {
  for (size_t row = 0; row < rows; ++row) {
    const checks::AccessRequest request = {reinterpret_cast<uintptr_t>(first) + row * pitch, bytes,
                                           AccessKind::kRead, nullptr};
    if (checks::Heap::ChunkAt(request.address) == nullptr || !checks::ReadsPoison(request)) return;
  }
  // Any byte may hold the poison's value on purpose, so the records decide.
  CheckAccess(AccessKind::kRead, first, bytes, site);
}

void NoteBadSubscripts(const Subscripts& subscripts) {
  if (checks::Listening()) checks::BadSubscripts::Add({subscripts, checks::Caller()});
}

void AllowHostMemory(const void* address, size_t bytes) {
  InCheckedKernel(
      [&](GroupChecker& checker) { checker.Allow(checks::AddressRange::At(address, bytes)); });
}

void NoteScope(Scope scope) {
  checks::next_scope = scope >= Scope::kDevice      ? checks::kDevice
                       : scope == Scope::kWorkGroup ? checks::kWorkGroup
                                                    : checks::kSubGroup;
}

void NoteBarrierFencesOnly(bool local) {
  InCheckedKernel([&](GroupChecker& checker) {
    checker.LimitBarrier(local ? checks::kLocalSpace : checks::kGlobalSpace);
  });
}

void NoteArrival(bool sub_group, uint32_t lanes, CallSite site) {
  InCheckedKernel([&](GroupChecker& checker) {
    checker.arrivals().Arrive({sub_group, lanes}, site, __syclemu_call_path);
  });
}

void NoteUniformArgument(const char* name, uint64_t bits, bool tolerated) {
  InCheckedKernel(
      [&](GroupChecker& checker) { checker.arrivals().AddArgument({name, bits, tolerated}); });
}

void CheckAtomicObject(const volatile void* address, AtomicSpace space) {
  const checks::AccessRequest request = {reinterpret_cast<uintptr_t>(address), 1,
                                         AccessKind::kAtomicRead, __builtin_return_address(0)};
  if (!checks::Listening()) return;
  InCheckedKernel([&](GroupChecker& checker) {
    checker.OnAtomicObject(request, space, checks::IsOnOwnStack(request.address));
  });
}

void NoteSignal(const void* barrier) {
  InCheckedKernel(
      [&](GroupChecker& checker) { checker.OnSignal(reinterpret_cast<uintptr_t>(barrier)); });
}

void NoteAwaited(const void* barrier) {
  InCheckedKernel(
      [&](GroupChecker& checker) { checker.OnAwait(reinterpret_cast<uintptr_t>(barrier)); });
}

void NoteImplicitBarrier() {
  InCheckedKernel([](GroupChecker& checker) { checker.MeetAll(); });
}

ActingAs::ActingAs(size_t linear_local_id, const void* frame) {
  InCheckedKernel([&](GroupChecker& checker) {
    checker.ActAs(linear_local_id, reinterpret_cast<uintptr_t>(frame));
  });
}

ActingAs::~ActingAs() {
  InCheckedKernel([](GroupChecker& checker) { checker.StopActing(); });
}

Unchecked::Unchecked() { ++emulator::check_pauses; }
Unchecked::~Unchecked() { --emulator::check_pauses; }

CheckedInCombine::CheckedInCombine() : pauses_(emulator::check_pauses) {
  emulator::check_pauses = 0;
}
CheckedInCombine::~CheckedInCombine() { emulator::check_pauses = pauses_; }

bool ExpectSplitCopies() {
  checks::ExpectSplitCopies();
  return true;
}

}  // namespace syclemu::intrinsics::host
