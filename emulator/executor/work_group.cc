// How a work-group starts, and runs as a plain loop.
#include "emulator/executor/work_group.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "emulator/executor/stall.h"
#include "emulator/executor/worker.h"
#include "runtime/intrinsics/always_on.h"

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

}  // namespace syclemu::emulator
