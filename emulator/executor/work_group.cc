#include "emulator/executor/work_group.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "emulator/executor/activity_scope.h"
#include "emulator/executor/kernel_report.h"
#include "emulator/executor/stall.h"
#include "emulator/executor/worker.h"
#include "emulator/report/pause.h"
#include "runtime/intrinsics/always_on.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::emulator {

using intrinsics::host::Bound;
using intrinsics::host::Coordinate;
using intrinsics::host::Resume;

void WorkGroup::BeginLaunch(Fiber& base) {
  const KernelRun& run = worker_.run();
  const backend::Launch& launch = run.launch();
  base_ = &base;
  base.group = this;
  base.stays = false;
  fibers_ = &worker_.fibers();
  run_grouped_ = run.kernel().run_grouped;
  closure_ = launch.closure.get();
  count_ = launch.local_size.Product();
  runs_freely_ = run.runs_freely();
  order_ = {};
  tables_are_ready_ = false;

  for (int axis = 0; axis < 3; ++axis) {
    id[axis] = Bound{0};
    count[axis] = Bound{run.group_count()[axis]};
    size[axis] = Bound{launch.local_size[axis]};
    offset[axis] = Bound{launch.global_offset[axis]};
  }
  dimensions = launch.dimensions;
  item_count = Bound{count_};
  sub_group_shift = Bound(std::countr_zero(run.sub_group_size()));
  groups_left = Bound{0};
  device = &run.machine().description;
  items = nullptr;
  local_.BeginLaunch(launch, *device);
  local_memory = local_.data();
  local_memory_bytes = local_.used();
  observer_ = run.observer() == nullptr ? nullptr : &run.observer()->Watch(*this);
}

void WorkGroup::PrepareTables() {
  tables_are_ready_ = true;
  positions_.clear();
  for (uint16_t z = 0; Bound{z} < size[2]; ++z) {
    for (uint16_t y = 0; Bound{y} < size[1]; ++y) {
      for (uint16_t x = 0; Bound{x} < size[0]; ++x) positions_.push_back({x, y, z});
    }
  }
  live_.assign(count_, nullptr);
  items = live_.data();
  contributions_.resize(count_);

  whole_ = {.waiting = {}, .expected = count_, .span = count_};
  sub_groups_.clear();
  const uint32_t width = worker_.run().sub_group_size();
  for (uint32_t first = 0; first < count_; first += width) {
    const uint32_t span = std::min(width, count_ - first);
    sub_groups_.push_back({.waiting = {}, .expected = span, .first = first, .span = span});
  }
}

size_t WorkGroup::LongestRun(size_t available) const {
  const bool needs_fresh_poison = intrinsics::kAlwaysOnChecks && local_.used() != 0;
  return run_grouped_ != nullptr && needs_fresh_poison ? 1 : available;
}

void WorkGroup::Run(size_t unit, size_t units) {
  interleaved_ = false;
  stored_.clear();
  if (intrinsics::kAlwaysOnChecks && local_.used() != 0) local_.Poison();
  base_->x = Coordinate{0};
  base_->y = base_->z = Bound{0};
  base_->index = 0;
  if (observer_ != nullptr) observer_->OnGroupStart(unit);
  if (run_grouped_ != nullptr) {
    RunGroups(unit, units);
  } else {
    RunFlat(unit, units);
  }
  if (interleaved_) Resume(Leave(*base_));
  if (observer_ != nullptr) observer_->OnGroupEnd();
}

namespace {

void Unflatten(size_t number, const Bound (&extent)[3], Bound (&position)[3]) {
  const auto width = static_cast<size_t>(extent[0]);
  const auto height = static_cast<size_t>(extent[1]);
  position[0] = Bound{number % width};
  position[1] = Bound{number / width % height};
  position[2] = Bound{number / width / height};
}

}  // namespace

void WorkGroup::RunFlat(size_t unit, size_t items) {
  flat_end_ = unit + items;
  base_->alone = false;
  const KernelRun& run = worker_.run();
  run.kernel().run_flat(closure_, run.launch().global_size, unit, unit + items);
}

void WorkGroup::RunGroups(size_t unit, size_t groups) {
  Unflatten(unit, count, id);
  for (int axis = 0; axis < 3; ++axis) {
    origin[axis] = Bound{static_cast<size_t>(id[axis]) * static_cast<size_t>(size[axis]) +
                         static_cast<size_t>(offset[axis])};
  }
  if (runs_freely_) {
    groups_left = Bound{groups - 1};
    base_->row_end = size[0];
    base_->alone = false;
    run_grouped_(closure_);
    return;
  }

  if (!tables_are_ready_) PrepareTables();
  seed_ = Mix(worker_.run().seed(), unit);
  order_ = Permutation(worker_.run().machine().schedule.order, seed_, count_);
  for (started_ = 0; !interleaved_ && started_ != count_;) {
    Assign(*base_, order_(started_++));
    run_grouped_(closure_);
  }
}

inline void WorkGroup::Assign(Fiber& fiber, uint32_t index) {
  fiber.index = index;
  const Position position = positions_[index];
  fiber.x = Coordinate{position.x};
  fiber.y = Bound{position.y};
  fiber.z = Bound{position.z};
  fiber.row_end = Bound{position.x + size_t{1}};
  fiber.alone = true;
  fiber.group = this;
}

void WorkGroup::StopAfterThisGroup() {
  worker_.TakeBack(static_cast<size_t>(std::exchange(groups_left, Bound{0})));
}

void WorkGroup::OnLocalMemoryGrown() {
  local_memory_bytes = local_.used();
  StopAfterThisGroup();
}

void* WorkGroup::Storage(const void* key, size_t bytes) {
  auto stored = std::ranges::find(stored_, key, &Stored::key);
  if (stored == stored_.end()) {
    StopAfterThisGroup();
    stored = stored_.insert(stored, {key, std::vector<CacheLine>(bytes / sizeof(CacheLine) + 1)});
  }
  if (observer_ != nullptr) observer_->OnGroupStorage(stored->lines.data(), bytes);
  return stored->lines.data();
}

[[gnu::noinline]] void WorkGroup::Interleave(Fiber& self) {
  if (!tables_are_ready_) PrepareTables();
  StopAfterThisGroup();
  interleaved_ = true;
  self.x = Coordinate{intrinsics::LocalId(0)};
  self.index = intrinsics::host::LinearLocalId();
  self.row_end = Bound{0};
  self.alone = true;
  live_[self.index] = &self;
  if (run_grouped_ == nullptr) {
    origin[0] = Bound{intrinsics::host::AlongRow(origin[0])};
    worker_.TakeBack(flat_end_ - LinearId(self) - 1);
  }
  if (run_grouped_ == nullptr || runs_freely_) started_ = self.index + 1;
  finished_ = finished_at_last_stall_ = started_ - 1;
}

Fiber& WorkGroup::Next() {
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
  if (!ready_.empty()) return self.SwitchTo(ready_.PopFront());
  if (started_ == count_ || !runs_freely_ || !fibers_->has_idle()) [[unlikely]] {
    return SwitchToNextSlowly(self);
  }
  return self.SwitchTo(Start(fibers_->TakeIdle(), started_++));
}

[[gnu::noinline]] Fiber& WorkGroup::NextWhenNoneIsReady() {
  if (finished_ == count_) return *base_;
  WakeSleepers();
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
  CountMeeting(&meeting == &whole_);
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
[[gnu::noinline]] Handoff WorkGroup::MeetUnusually(CallSite site, Combine combine,
                                                   void* contribution,
                                                   intrinsics::Members members) {
  Fiber& self = Fiber::Current();
  if (count_ == 1 || (members.sub_group && sub_group_shift == Bound{0})) {
    CountMeeting(!members.sub_group);
    if (combine != nullptr) combine(&contribution, 1);
    return self.SwitchTo(self);
  }
  if (!interleaved_) Interleave(self);
  if (!members.sub_group) return Meet(whole_, site, combine, contribution);
  Meeting& sub_group = sub_groups_[self.index >> static_cast<size_t>(sub_group_shift)];
  const uint32_t all = ~uint32_t{0} >> (32 - sub_group.span);
  const uint32_t lanes = members.lanes & all;
  return Meet(lanes == all ? sub_group : PartialMeeting(sub_group, lanes, site), site, combine,
              contribution);
}

Handoff WorkGroup::MeetWorkGroup(CallSite site, Combine combine, void* contribution) {
  if (!interleaved_) [[unlikely]] {
    return MeetUnusually(site, combine, contribution, intrinsics::Members::WorkGroup());
  }
  return Meet(whole_, site, combine, contribution);
}

Handoff WorkGroup::MeetSubGroup(CallSite site, Combine combine, void* contribution,
                                uint32_t lanes) {
  if (!interleaved_ || lanes != intrinsics::Members::kAllLanes) [[unlikely]] {
    return MeetUnusually(site, combine, contribution, intrinsics::Members::SubGroup(lanes));
  }
  const size_t sub_group = Fiber::Current().index >> static_cast<size_t>(sub_group_shift);
  return Meet(sub_groups_[sub_group], site, combine, contribution);
}

[[gnu::noinline]] WorkGroup::Meeting& WorkGroup::PartialMeeting(const Meeting& sub_group,
                                                                uint32_t lanes, CallSite site) {
  const uint32_t lane = Fiber::Current().index - sub_group.first;
  if ((lanes >> lane & 1) == 0) {
    FailInKernel("divergent-barrier", Place::Of(site),
                 "lane " + std::to_string(lane) + " calls a collective whose mask leaves it out");
  }
  std::erase_if(partial_, [](const Meeting& meeting) { return meeting.arrived == 0; });
  for (Meeting& meeting : partial_) {
    if (meeting.first == sub_group.first && meeting.lanes == lanes) return meeting;
  }
  partial_.push_back({.waiting = {},
                      .expected = static_cast<uint32_t>(std::popcount(lanes)),
                      .first = sub_group.first,
                      .span = sub_group.span,
                      .lanes = lanes});
  return partial_.back();
}

uint64_t WorkGroup::Fingerprint() const {
  uint64_t fingerprint = MixBytes(0, local_.data(), local_.used());
  for (const Stored& stored : stored_) {
    fingerprint =
        MixBytes(fingerprint, stored.lines.data(), stored.lines.size() * sizeof(CacheLine));
  }
  for (const intrinsics::host::ItemState* item : live_) {
    if (item != nullptr) fingerprint += static_cast<const Fiber*>(item)->Fingerprint();
  }
  return fingerprint;
}

void WorkGroup::Yield() {
  Fiber& self = Fiber::Current();
  if (!interleaved_) Interleave(self);
  yielded_.PushBack(self);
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

[[gnu::flatten]] Handoff EndItem() {
  return emulator::WorkGroup::Current().Leave(emulator::Fiber::Current());
}

}  // namespace syclemu::intrinsics::host
