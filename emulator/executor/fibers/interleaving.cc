// How a work-group's items take turns, once one of them has to wait.
#include <string>
#include <vector>

#include "emulator/executor/fibers/work_group.h"
#include "emulator/executor/launch/activity_scope.h"
#include "emulator/executor/launch/kernel_report.h"
#include "emulator/executor/launch/worker.h"
#include "emulator/report/pause.h"
#include "runtime/intrinsics/always_on.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::emulator {

using intrinsics::host::Resume;

[[gnu::noinline]] void WorkGroup::Interleave(Fiber& self) {
  if (worker_.run().run_vector() != nullptr) {
    FailInKernel(ReportKind::kUnsupported, Place::Of({}),
                 "a work-item has to wait, which needs SYCLEMU_EXECUTOR=fibers");
  }
  if (!tables_are_ready_) PrepareTables();
  StopAfterThisGroup();
  interleaved_ = true;
  self.index = intrinsics::host::LinearLocalId();
  self.row_end = 0;
  self.alone = true;
  live_[self.index] = &self;
  if (run_grouped_ == nullptr) {
    worker_.TakeBack(flat_end_ - LinearId(self) - 1);
  }
  if (run_grouped_ == nullptr || runs_freely_) started_ = self.index + 1;
  finished_ = finished_at_last_stall_ = started_ - 1;
}

// A sub-group's lanes come one after another, so once the next item is of another sub-group, none
// is left to catch up. That sub-group does not get to run first: only barriers order sub-groups.
inline void WorkGroup::ReleaseLanesIfAllWait() {
  const uint32_t next = ready_.empty() ? started_ : ready_.front().index;
  if (next != count_ && (next - in_step_.first()) >> sub_group_shift == 0) return;
  if (observer_ != nullptr) observer_->OnLockStep(in_step_.first());
  FiberList rearmost = in_step_.TakeRearmost();
  ready_.SpliceFront(rearmost);
}

Fiber& WorkGroup::Next() {
  if (!in_step_.empty()) ReleaseLanesIfAllWait();
  if (!ready_.empty()) return ready_.PopFront();
  if (started_ == count_) return NextWhenNoneIsReady();
  return Start(fibers_->Take(), order_(started_++));
}

inline Fiber& WorkGroup::Start(Fiber& fiber, uint32_t index) {
  Assign(fiber, index);
  live_[index] = &fiber;
  return fiber;
}

[[gnu::noinline]] Handoff WorkGroup::SwitchToNextSlowly(Fiber& self) {
  return self.SwitchTo(Next());
}

// Here and in its callers, every call is a tail call, so that the usual path needs no frame.
inline Handoff WorkGroup::SwitchToNext(Fiber& self) {
  if (!in_step_.empty()) [[unlikely]]
    return SwitchToNextSlowly(self);
  if (!ready_.empty()) return self.SwitchTo(ready_.PopFront());
  if (started_ == count_ || !runs_freely_ || !fibers_->has_idle()) [[unlikely]] {
    return SwitchToNextSlowly(self);
  }
  return self.SwitchTo(Start(fibers_->TakeIdle(), started_++));
}

[[gnu::noinline]] Fiber& WorkGroup::NextWhenNoneIsReady() {
  if (finished_ == count_) return *base_;
  WakeSleepers();
  if (ready_.empty()) ReleasePartialShuffles();
  if (ready_.empty()) ReleasePartialSubGroupBarriers();
  if (ready_.empty() && finished_ != 0) ReleaseDesertedMeetings();
  if (!ready_.empty()) {
    while (!yielded_.empty()) ready_.PushBack(yielded_.PopFront());
    return ready_.PopFront();
  }
  if (yielded_.empty()) FailStuck();
  MakeReady(yielded_);
  const bool progressed = finished_ != finished_at_last_stall_;
  finished_at_last_stall_ = finished_;
  return worker_.Rotate(ready_.PopFront(), progressed);
}

void WorkGroup::WakeSleepers() {
  Fiber& self = Fiber::Current();
  const PauseChecks pause;
  std::erase_if(sleepers_, [this](const Sleeper& sleeper) {
    intrinsics::host::current_item = sleeper.fiber;  // Its test may ask for its ids.
    if (!sleeper.ready(sleeper.argument)) return false;
    ready_.PushBack(*sleeper.fiber);
    return true;
  });
  intrinsics::host::current_item = &self;
}

Handoff WorkGroup::Leave(Fiber& self) {
  live_[self.index] = nullptr;
  ++finished_;
  if (&self != base_) fibers_->PutBack(self);
  return SwitchToNext(self);
}

// They go before those that are ready already, so a sub-group runs on while it is in the cache.
[[gnu::noinline]] void WorkGroup::MakeReady(FiberList& fibers) {
  if (worker_.run().machine().schedule.order == Schedule::Order::kRandom) {
    std::vector<Fiber*> all;
    while (!fibers.empty()) all.push_back(&fibers.PopFront());
    seed_ = Mix(seed_, 0);
    const Permutation order(Schedule::Order::kRandom, seed_, all.size());
    for (size_t turn = 0; turn < all.size(); ++turn) fibers.PushBack(*all[order(turn)]);
  }
  ready_.SpliceFront(fibers);
}

void WorkGroup::Conclude(Meeting& meeting, void* const* contributions) {
  if (meeting.combine != nullptr) {
    const PauseChecks pause;  // It reaches into the stacks of all members.
    meeting.combine(contributions, meeting.span);
  }
  if (observer_ != nullptr) observer_->OnMeeting(meeting.first, meeting.span);
  meeting.arrived = 0;
  MakeReady(meeting.waiting);
}

[[gnu::noinline]] void WorkGroup::Release(Meeting& meeting) {
  CountMeeting(meetings_.IsOfWorkGroup(meeting));
  if (meeting.lanes != 0) return ReleaseSome(meeting);
  Conclude(meeting, &contributions_[meeting.first]);
}

// For a meeting at which some items of its span are absent.
void WorkGroup::ReleaseSome(Meeting& meeting) {
  present_.assign(meeting.span, nullptr);
  for (const Fiber* fiber = &meeting.waiting.front(); fiber != nullptr; fiber = fiber->next) {
    present_[fiber->index - meeting.first] = contributions_[fiber->index];
  }
  Conclude(meeting, present_.data());
}

inline Handoff WorkGroup::Meet(Meeting& meeting, CallSite site, Combine combine,
                               void* contribution) {
  Fiber& self = Fiber::Current();
  contributions_[self.index] = contribution;
  const bool agrees = !intrinsics::kAlwaysOnChecks ||
                      (meeting.site.location == site.location && meeting.combine == combine);
  if (meeting.arrived == 0 || meeting.arrived + 1 == meeting.expected || !agrees) [[unlikely]] {
    return MeetFirstOrLast(meeting, site, combine);
  }
  ++meeting.arrived;
  meeting.waiting.PushBack(self);
  return SwitchToNext(self);
}

// Also for an item that may disagree with those before it.
[[gnu::noinline]] Handoff WorkGroup::MeetFirstOrLast(Meeting& meeting, CallSite site,
                                                     Combine combine) {
  const bool is_shuffle = combine == intrinsics::host::shuffle_combine &&
                          !meetings_.IsOfWorkGroup(meeting) && meeting.lanes == 0;
  if (is_shuffle && meeting.arrived != 0 && !SameLine(site, meeting.site)) {
    return MeetFirstOrLast(meetings_.OtherShuffle(meeting, site), site, combine);
  }
  if (meeting.arrived++ == 0) {
    meeting.site = site;
    meeting.combine = combine;
  } else if (meeting.site.location != site.location || meeting.combine != combine) {
    OnDisagreement(meeting, site, combine);
  }
  Fiber& self = Fiber::Current();
  meeting.waiting.PushBack(self);
  if (meeting.arrived == meeting.expected) Release(meeting);
  return SwitchToNext(self);
}

// For a group's first meeting, one of a single item, and one of some lanes.
[[gnu::noinline]] Handoff WorkGroup::MeetOnSlowPath(CallSite site, Combine combine,
                                                    void* contribution,
                                                    intrinsics::Members members) {
  Fiber& self = Fiber::Current();
  if (count_ == 1 || (members.sub_group && sub_group_shift == 0)) {
    CountMeeting(!members.sub_group);
    if (combine != nullptr) combine(&contribution, 1);
    return self.SwitchTo(self);
  }
  if (!interleaved_) Interleave(self);
  if (!members.sub_group) return Meet(meetings_.OfWorkGroup(), site, combine, contribution);
  Meeting& sub_group = meetings_.OfSubGroup(self.index >> sub_group_shift, combine);
  const uint32_t all = ~uint32_t{0} >> (32 - sub_group.span);
  const uint32_t lanes = members.lanes & all;
  if (lanes == all) return Meet(sub_group, site, combine, contribution);
  const uint32_t lane = self.index - sub_group.first;
  if ((lanes >> lane & 1) == 0) {
    FailInKernel(ReportKind::kDivergentBarrier, Place::Of(site),
                 "lane " + std::to_string(lane) + " calls a collective whose mask leaves it out");
  }
  return Meet(meetings_.OfLanes(sub_group, lanes), site, combine, contribution);
}

Handoff WorkGroup::MeetWorkGroup(CallSite site, Combine combine, void* contribution) {
  if (!interleaved_) [[unlikely]] {
    return MeetOnSlowPath(site, combine, contribution, intrinsics::Members::WorkGroup());
  }
  return Meet(meetings_.OfWorkGroup(), site, combine, contribution);
}

Handoff WorkGroup::MeetSubGroup(CallSite site, Combine combine, void* contribution,
                                uint32_t lanes) {
  if (!interleaved_ || lanes != intrinsics::Members::kAllLanes) [[unlikely]] {
    return MeetOnSlowPath(site, combine, contribution, intrinsics::Members::SubGroup(lanes));
  }
  const size_t sub_group = Fiber::Current().index >> sub_group_shift;
  return Meet(meetings_.OfSubGroup(sub_group, combine), site, combine, contribution);
}

void WorkGroup::Yield() {
  Fiber& self = Fiber::Current();
  if (!interleaved_) Interleave(self);
  yielded_.PushBack(self);
  Resume(self.SwitchTo(Next()));
}

// The other schedules are there to break what a program takes for granted.
void WorkGroup::KeepInStep(uint32_t position) {
  if (count_ == 1 || sub_group_shift == 0 || !worker_.run().forward()) return;
  Fiber& self = Fiber::Current();
  if (!interleaved_) Interleave(self);
  in_step_.Add(self, self.index & ((1U << sub_group_shift) - 1), position);
  Resume(self.SwitchTo(Next()));
}

void WorkGroup::WaitUntil(bool (*ready)(const void*), const void* argument, const char* what,
                          CallSite site) {
  Fiber& self = Fiber::Current();
  // An item that was woken first may have made it false again.
  while (!ready(argument)) {
    if (!interleaved_) Interleave(self);
    sleepers_.push_back({&self, ready, argument, what, site});
    Resume(self.SwitchTo(Next()));
  }
}

}  // namespace syclemu::emulator

// These are here so that each is one function, from the kernel's call to the jump.
namespace syclemu::intrinsics::host {

[[gnu::flatten]] Handoff MeetWorkGroup(CallSite site, Combine combine, void* contribution) {
  return emulator::CallingGroup(site).MeetWorkGroup(site, combine, contribution);
}

[[gnu::flatten]] Handoff MeetSubGroup(CallSite site, Combine combine, void* contribution,
                                      uint32_t lanes) {
  return emulator::CallingGroup(site).MeetSubGroup(site, combine, contribution, lanes);
}

[[gnu::flatten]] void syclemu_keep_in_step(uint32_t position, int needs_local_memory) {
  emulator::WorkGroup& group = emulator::WorkGroup::Current();
  if (needs_local_memory == 0 || group.local_memory_bytes != 0) group.KeepInStep(position);
}

[[gnu::flatten]] Handoff EndItem() {
  return emulator::WorkGroup::Current().Leave(emulator::Fiber::Current());
}

}  // namespace syclemu::intrinsics::host
