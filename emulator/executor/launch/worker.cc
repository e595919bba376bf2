#include "emulator/executor/launch/worker.h"

#include <sched.h>

#include <algorithm>
#include <string>
#include <utility>

#include "emulator/executor/launch/activity_scope.h"
#include "emulator/executor/launch/kernel_report.h"
#include "emulator/executor/support/valgrind.h"
#include "emulator/report/pause.h"
#include "runtime/backend/error.h"
#include "runtime/backend/event.h"
#include "runtime/backend/per_thread.h"

namespace syclemu::emulator {
namespace {

using intrinsics::host::current_item;
using intrinsics::host::Resume;

// In nanoseconds without progress: when to admit more groups, to look for a deadlock, and to warn.
constexpr uint64_t kAdmitAfter = 200'000;
constexpr uint64_t kWatchAfter = 100'000'000;
constexpr uint64_t kWarnAfter = 5'000'000'000;

// The largest work-group's fibers, and some to spare, are kept for the next kernel.
constexpr size_t kFibersToKeep = 2048;

}  // namespace

Worker& Worker::OfThisThread() { return backend::PerThread<Worker>::Get(); }

void Worker::Work(KernelRun& run, uint32_t thread_index, TurnQueue::Turns first) {
  if (run_ != nullptr) {
    return run.Fail(std::make_exception_ptr(
        backend::Error(backend::Error::Code::kInvalid, "a kernel cannot wait for another kernel")));
  }
  run_ = &run;
  const backend::InsideWork inside_work;
  const ActivityScope activity(run.launch().activity.get());
  fibers_ = &pools_.try_emplace(run.stack_bytes(), run.stack_bytes(), FiberMain).first->second;
  thread_index_ = thread_index;
  turns_ = first;
  stalled_rotations_ = 0;
  home_.stack_top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  spin_detector_.Reset();
  intrinsics::host::polls_until_sample = 0;
  if (sigsetjmp(abort_target_, 0) != 0) return Tidy(true);
  try {
    RunResidents();
  } catch (...) {
    run_->Fail(std::current_exception());
    return Tidy(true);
  }
  Tidy(false);
}

void Worker::RunResidents() {
  if (run_->needs_own_stack()) {
    Admit();
    home_.group = groups_.front().get();
    current_item = &home_;
  } else {
    WorkGroup& group = AddResident(home_);
    current_item = &home_;
    RunUnits(group);
    Retire();
  }
  Resume(home_.SwitchTo(NextResident()));
}

void Worker::Tidy(bool aborted) {
  current_item = nullptr;
  check_pauses = 0;
  home_.pushed_local_bytes = 0;
  home_.spinning_frame = nullptr;
  home_.next = nullptr;  // SwitchTo follows it, and its pool may go.
  if (aborted || fibers_->size() > kFibersToKeep) {
    pools_.erase(run_->stack_bytes());
  } else {
    fibers_->EndLaunch();
  }
  groups_.resize(aborted ? 0 : 1);
  parked_.clear();
  if (counted_residents_ != 0) run_->Dismiss(std::exchange(counted_residents_, 0));
  residents_ = 0;
  OnProgress();
  run_ = nullptr;
}

void Worker::Abort(std::exception_ptr error) {
  run_->Fail(std::move(error));
  constexpr auto kJump = [] { siglongjmp(OfThisThread().abort_target_, 1); };
  if (&Fiber::Current() != &home_) Fiber::Current().AbandonFor(home_, kJump);
  kJump();
  __builtin_unreachable();
}

void Worker::FiberMain() {
  Worker& worker = OfThisThread();
  Fiber& self = Fiber::Current();
  std::exception_ptr error;
  try {
    while (true) {
      WorkGroup& group = WorkGroup::Current();
      if (&group.base() != &self) {
        group.RunItem(self);
        continue;
      }
      worker.RunUnits(group);
      worker.Retire();
      worker.fibers_->PutBack(self);
      Resume(self.SwitchTo(worker.NextResident()));
    }
  } catch (...) {
    error = std::current_exception();
  }
  // Outside the handler, since all of a thread's fibers share its record of caught exceptions.
  worker.Abort(std::move(error));
}

void Worker::RunUnits(WorkGroup& group) {
  while (!run_->failed()) {
    if (turns_.empty()) turns_ = run_->turns().Claim(thread_index_, /*may_pause=*/residents_ == 1);
    if (turns_.empty()) return;
    const size_t unit = run_->UnitAt(turns_.begin);
    const size_t count = group.LongestRun(run_->runs_freely() ? turns_.end - turns_.begin : 1);
    turns_.begin += count;
    group.Run(unit, count);
    OnProgress();
  }
}

WorkGroup& Worker::AddResident(Fiber& base) {
  if (residents_ == groups_.size()) groups_.push_back(std::make_unique<WorkGroup>(*this));
  WorkGroup& group = *groups_[residents_++];
  group.BeginLaunch(base);
  return group;
}

void Worker::Admit() {
  Fiber& base = fibers_->Take();
  AddResident(base);
  parked_.push_back(&base);
}

// A resident that found no more work makes room on the device.
void Worker::Retire() {
  if (counted_residents_ <= parked_.size()) return;
  --counted_residents_;
  run_->Dismiss(1);
}

// The thread's own stack waits for the last resident to end.
Fiber& Worker::NextResident() {
  if (parked_.empty()) return home_;
  Fiber& fiber = *parked_.front();
  parked_.pop_front();
  return fiber;
}

Fiber& Worker::Rotate(Fiber& continuation, bool progressed) {
  if (run_->failed()) Abort(nullptr);
  if (progressed) OnProgress();
  if (stall_ && !UnderValgrind()) {  // Memcheck would object to hashing unset bytes.
    const WorkGroup& group = WorkGroup::Current();
    stall_->Observe(&group, group.Fingerprint(), parked_.size() + 1);
  }
  if (++stalled_rotations_ > parked_.size()) {
    stalled_rotations_ = 0;
    OnStalledRound();
  }
  parked_.push_back(&continuation);
  return NextResident();
}

void Worker::OnStalledRound() {
  const uint64_t now = backend::Now();
  if (stalled_since_ == 0) stalled_since_ = now;
  // On one thread nothing else can end the wait, and a replay must not depend on the clock.
  const bool alone = run_->machine().threads == 1 && !run_->forward();
  if (!alone && now - stalled_since_ < kAdmitAfter) return;

  const size_t limit = run_->ResidentLimit(WorkGroup::Current().local().needed());
  const bool more_to_start = !turns_.empty() || run_->turns().unclaimed() != 0;
  if (AdmitMore(limit)) return OnProgress();

  if (!stall_ && now - stalled_since_ > kWatchAfter) stall_.emplace();
  const auto explain = [&](std::string message) {
    if (!more_to_start) return message;
    return message + ", and more groups cannot start: the device keeps " + std::to_string(limit) +
           " of them resident";
  };
  if (stall_ && stall_->IsDeadlock()) {
    FailInKernel(ReportKind::kDeadlock, Place::Of({}),
                 explain("work-items spin on memory that nothing can change"));
  }
  if (now - stalled_since_ > kWarnAfter) {
    stalled_since_ = 0;
    std::string message = explain("work-items have been spinning for 5 s");
    if (LevelOf(ReportKind::kDeadlock, Severity::kTolerated) == CheckLevel::kError) {
      FailInKernel(ReportKind::kDeadlock, Place::Of({}), std::move(message));
    }
    ReportInKernel(ReportKind::kDeadlock, Severity::kTolerated, Place::Of({}), message);
  }
  // On a busy machine each yield costs a time slice, and a loop may need many turns to end itself.
  if (now - yielded_at_ < kAdmitAfter) return;
  sched_yield();
  yielded_at_ = backend::Now();
}

// Doubles this thread's residents, as far as the device's limit allows.
bool Worker::AdmitMore(size_t limit) {
  const size_t own = parked_.size() + 1;
  counted_residents_ += run_->AdmitUpTo(own - counted_residents_, SIZE_MAX);
  run_->turns().HandOutSingly();
  // A GPU starts groups in order, so those of other threads never keep out claimed, earlier ones.
  const size_t waiting = turns_.empty() ? run_->turns().unclaimed() : turns_.end - turns_.begin;
  const size_t wanted = std::min({own, waiting, limit - std::min(limit, own)});
  const size_t admitted = run_->AdmitUpTo(wanted, turns_.empty() ? limit : SIZE_MAX);
  counted_residents_ += admitted;
  for (size_t i = 0; i < admitted; ++i) Admit();
  return admitted != 0;
}

}  // namespace syclemu::emulator
