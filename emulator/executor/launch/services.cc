// The functions that kernels call; see runtime/intrinsics/host/services.h.
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/activity.h"

#include <sched.h>

#include <cstdarg>
#include <cstdio>
#include <string>

#include "emulator/executor/launch/kernel_report.h"
#include "emulator/executor/launch/worker.h"
#include "emulator/executor/support/permutation.h"
#include "emulator/report/allocations.h"
#include "emulator/report/pause.h"
#include "runtime/backend/libraries.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics::host {
namespace {

using emulator::CallingGroup;
using emulator::Mix;
using emulator::Place;
using emulator::Severity;
using emulator::WorkGroup;

// A prime, so that a loop over several addresses is sampled at each of them.
constexpr uint32_t kPollsPerSample = 13;

[[gnu::format(printf, 1, 0)]] std::string Format(const char* format, va_list arguments) {
  char text[1024];
  std::vsnprintf(text, sizeof text, format, arguments);
  return text;
}

[[gnu::format(printf, 5, 0)]] void ReportAs(Severity severity, const void* address, ReportKind kind,
                                            CallSite site, const char* format, va_list arguments) {
  const emulator::PauseChecks pause;
  emulator::Report(kind, severity, Place::Of(site), [&] {
    emulator::Finding finding = {Format(format, arguments)};
    if (const auto block = emulator::FindRecentBlock(address)) {
      finding.notes.push_back(block->ToString());
    }
    return emulator::InKernel(finding, current_item);
  });
}

// Kernels may be noexcept, so an exception must not pass through one.
template <class Action>
auto OrAbort(WorkGroup& group, Action action) {
  std::exception_ptr error;
  try {
    return action();
  } catch (...) {
    error = std::current_exception();
  }
  group.worker().Abort(std::move(error));
}

[[gnu::noinline]] void YieldIfRepeated(const volatile void* address, uint64_t bits) {
  WorkGroup& group = WorkGroup::Current();
  const uint64_t observation =
      Mix(Mix(reinterpret_cast<uintptr_t>(address), bits), emulator::LinearId(*current_item));
  if (!group.worker().spin_detector().Repeats(observation)) return;
  polls_until_sample = kPollsPerSample - 1;
  emulator::Fiber& self = emulator::Fiber::Current();
  self.spinning_frame = __builtin_frame_address(0);
  group.Yield();
  self.spinning_frame = nullptr;
}

}  // namespace

__thread ItemState* current_item = nullptr;
__thread Tally* tallies = nullptr;
__thread uint32_t polls_until_sample = 0;

void ReportError(ReportKind kind, CallSite site, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ReportAs(Severity::kError, nullptr, kind, site, format, arguments);
  va_end(arguments);
}

void ReportWarning(ReportKind kind, CallSite site, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ReportAs(Severity::kTolerated, nullptr, kind, site, format, arguments);
  va_end(arguments);
}

void ReportErrorAt(const void* address, ReportKind kind, CallSite site, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ReportAs(Severity::kError, address, kind, site, format, arguments);
  va_end(arguments);
}

void ReportWarningAt(const void* address, ReportKind kind, CallSite site, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ReportAs(Severity::kTolerated, address, kind, site, format, arguments);
  va_end(arguments);
}

void ReportFatal(ReportKind kind, CallSite site, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string message = Format(format, arguments);
  va_end(arguments);
  emulator::FailInKernel(kind, Place::Of(site), std::move(message));
}

void Yield() {
  if (current_item == nullptr) {
    sched_yield();
  } else {
    WorkGroup::Current().Yield();
  }
}

void SamplePoll(const volatile void* address, uint64_t bits) {
  __builtin_unwind_init();  // Puts the kernel's registers on the stack, for Fiber::Fingerprint.
  if (current_item != nullptr) YieldIfRepeated(address, bits);
  polls_until_sample = kPollsPerSample - 1;
}

uint64_t* RootArrivals() { return CallingGroup({}).worker().run().launch().root_arrivals; }

bool RegisterPrivateGlobal(void* (*address)(), size_t bytes) {
  backend::KeepLoaded(reinterpret_cast<const void*>(address));  // Every fiber switch calls it.
  emulator::Fiber::AddPrivateGlobal(address, bytes);
  return true;
}

void ReserveLocalMemory(size_t bytes, CallSite site) {
  WorkGroup& group = CallingGroup(site);
  if (group.worker().run().launch().local_memory_bytes != 0) {
    ReportError(ReportKind::kUnsupported, site,
                "slm_init is in a kernel that captures a local accessor, whose memory it overlaps");
  }
  OrAbort(group, [&] { group.local().Reserve(bytes); });
  group.OnLocalMemoryGrown();
  // Each item of a flat kernel is a new group.
  if (group.worker().run().flat()) group.local().Poison();
}

uint32_t PushLocalMemory(size_t bytes, CallSite site) {
  WorkGroup& group = CallingGroup(site);
  uint32_t& depth = emulator::Fiber::Current().pushed_local_bytes;
  const size_t offset = OrAbort(group, [&] { return group.local().Stack(depth, bytes); });
  group.OnLocalMemoryGrown();
  depth += bytes;
  return offset;
}

void PopLocalMemory(size_t bytes) { emulator::Fiber::Current().pushed_local_bytes -= bytes; }

void* LocalMemoryOfSite(const LocalSite& site, size_t bytes, size_t alignment) {
  WorkGroup& group = CallingGroup(site.call);
  if (void* memory = group.local().Find(site, bytes)) return memory;
  void* memory = OrAbort(group, [&] { return group.local().Place(site, bytes, alignment); });
  group.OnLocalMemoryGrown();
  return memory;
}

}  // namespace syclemu::intrinsics::host
