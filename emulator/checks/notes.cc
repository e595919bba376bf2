// Where syclemu's own headers enter the checks; see runtime/intrinsics/host/check.h.
#include <cstddef>
#include <cstdint>

#include "emulator/checks/routing.h"
#include "emulator/checks/uninitialized.h"
#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/host/check.h"

namespace syclemu::intrinsics::host {

namespace checks = emulator::checks;
using checks::GroupChecker;
using checks::InCheckedKernel;

void CheckAccess(Touch touch, const void* address, size_t bytes, CallSite site) {
  const checks::Request request = {reinterpret_cast<uintptr_t>(address), bytes, touch,
                                   __builtin_return_address(0), site};
  checks::Route(request, [&](GroupChecker& checker) { checker.OnAnnouncedAccess(request); });
}

void CheckAnyRowIsWritten(const void* first, size_t bytes, size_t rows, size_t pitch,
                          CallSite site) {
  for (size_t row = 0; row < rows; ++row) {
    const checks::Request request = {reinterpret_cast<uintptr_t>(first) + row * pitch, bytes,
                                     Touch::kRead, nullptr};
    if (checks::Heap::PlotAt(request.address) == nullptr || !checks::ReadsPoison(request)) return;
  }
  // Any byte may hold the poison's value on purpose, so the records decide.
  CheckAccess(Touch::kRead, first, bytes, site);
}

void NoteStraySubscripts(const Subscripts& subscripts) {
  if (checks::Listening()) checks::Strays::Add({subscripts, checks::Caller()});
}

void AllowHostMemory(const void* address, size_t bytes) {
  InCheckedKernel(
      [&](GroupChecker& checker) { checker.Allow(checks::AddressRange::At(address, bytes)); });
}

void NoteScope(Scope scope) {
  checks::next_reach = scope >= Scope::kDevice      ? checks::kDevice
                       : scope == Scope::kWorkGroup ? checks::kWorkGroup
                                                    : checks::kSubGroup;
}

void NoteBarrierFencesOnly(bool local) {
  InCheckedKernel([&](GroupChecker& checker) {
    checker.LimitBarrier(local ? checks::kLocalSpace : checks::kGlobalSpace);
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

bool ExpectCodeOfClang(bool optimized) {
  checks::ExpectCodeOfClang(optimized);
  return true;
}

}  // namespace syclemu::intrinsics::host
