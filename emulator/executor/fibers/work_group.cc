// How a work-group starts, and runs as a plain loop.
#include "emulator/executor/fibers/work_group.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "emulator/executor/deadlock/stall.h"
#include "emulator/executor/launch/worker.h"
#include "runtime/intrinsics/always_on.h"

namespace syclemu::emulator {

using intrinsics::host::Resume;

void WorkGroup::BeginLaunch(Fiber& base) {
  const KernelRun& run = worker_.run();
  const backend::Launch& launch = run.launch();
  base_ = &base;
  base.group = this;
  base.stays = false;
  fibers_ = &worker_.fibers();
  run_grouped_ = run.run_grouped();
  knows_its_item_ = run.run_vector() == nullptr;
  closure_ = launch.closure.get();
  count_ = launch.local_size.Product();
  runs_freely_ = run.runs_freely();
  order_ = {};
  tables_are_ready_ = false;

  for (int axis = 0; axis < 3; ++axis) {
    id[axis] = 0;
    count[axis] = run.group_count()[axis];
    size[axis] = launch.local_size[axis];
    offset[axis] = launch.global_offset[axis];
  }
  dimensions = launch.dimensions;
  item_count = count_;
  sub_group_shift = std::countr_zero(run.sub_group_size());
  groups_left = 0;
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
  for (uint16_t z = 0; z < static_cast<uint16_t>(size[2]); ++z) {
    for (uint16_t y = 0; y < static_cast<uint16_t>(size[1]); ++y) {
      for (uint16_t x = 0; x < static_cast<uint16_t>(size[0]); ++x) positions_.push_back({x, y, z});
    }
  }
  live_.assign(count_, nullptr);
  items = live_.data();
  contributions_.resize(count_);
  meetings_.Reset(count_, worker_.run().sub_group_size());
}

size_t WorkGroup::LongestRun(size_t available) const {
  if (worker_.run().run_vector() != nullptr) return available;  // It poisons local memory itself.
  const bool needs_fresh_poison = intrinsics::kAlwaysOnChecks && local_.used() != 0;
  return run_grouped_ != nullptr && needs_fresh_poison ? 1 : available;
}

void WorkGroup::Run(size_t unit, size_t units) {
  if (const auto run_vector = worker_.run().run_vector()) {
    return run_vector(closure_, this, unit, unit + units);
  }
  interleaved_ = false;
  stored_.clear();
  if (intrinsics::kAlwaysOnChecks && local_.used() != 0) local_.Poison();
  base_->x = 0;
  base_->y = base_->z = 0;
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

void Unflatten(size_t number, const size_t (&extent)[3], size_t (&position)[3]) {
  const size_t width = extent[0];
  const size_t height = extent[1];
  position[0] = number % width;
  position[1] = number / width % height;
  position[2] = number / width / height;
}

}  // namespace

void WorkGroup::RunFlat(size_t unit, size_t items) {
  flat_end_ = unit + items;
  base_->alone = false;
  const KernelRun& run = worker_.run();
  run.run_flat()(closure_, run.launch().global_size, unit, unit + items);
}

void WorkGroup::LocateItem(size_t unit, size_t item) {
  knows_its_item_ = unit != SIZE_MAX;
  if (!knows_its_item_) return;
  if (run_grouped_ == nullptr) return Unflatten(unit + item, count, origin);
  MoveToGroup(unit);
  size_t position[3];
  Unflatten(item, size, position);
  base_->x = position[0];
  base_->y = position[1];
  base_->z = position[2];
  base_->index = item;
}

void WorkGroup::MoveToGroup(size_t unit) {
  Unflatten(unit, count, id);
  for (int axis = 0; axis < 3; ++axis) {
    origin[axis] = id[axis] * size[axis] + offset[axis];
  }
}

void WorkGroup::RunGroups(size_t unit, size_t groups) {
  MoveToGroup(unit);
  if (runs_freely_) {
    groups_left = groups - 1;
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

void WorkGroup::StopAfterThisGroup() { worker_.TakeBack(std::exchange(groups_left, 0)); }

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
