#include "emulator/checks/order/group_order.h"

#include <algorithm>
#include <span>

namespace syclemu::emulator::checks {
namespace {

// In nodes of a vector clock, which allows for some 60,000 releases.
constexpr size_t kEffortOfRelease = 8;
constexpr size_t kMostEffort = size_t{1} << 19;

constexpr SyncScope kNarrowScopes[] = {kSubGroup, kWorkGroup};

bool Acquires(int order) { return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE; }
bool Releases(int order) { return order >= __ATOMIC_RELEASE; }

}  // namespace

void DeviceReleases::Note(std::span<const uint64_t> keys, std::span<const uint32_t> times) {
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < keys.size(); ++i) all_.Raise(keys[i], times[i]);
}

void DeviceReleases::Publish(uintptr_t object, const VectorClock& clock) {
  const std::lock_guard lock(mutex_);
  any_published_.store(true, std::memory_order_release);
  if (!is_coarse_) Spend(kEffortOfRelease + by_object_[object].Join(clock));
}

void DeviceReleases::Fetch(uintptr_t object, VectorClock& into) {
  const std::lock_guard lock(mutex_);
  if (is_coarse_) {
    into = all_;
  } else if (const auto found = by_object_.find(object); found != by_object_.end()) {
    Spend(into.Join(found->second));
  }
}

void DeviceReleases::Spend(size_t effort) {
  effort_ += effort;
  is_coarse_ = effort_ > kMostEffort;
  if (is_coarse_) by_object_.clear();
}

GroupOrder::GroupOrder(DeviceReleases& device, uint32_t count, uint32_t sub_group_shift)
    : device_(device),
      count_(count),
      sub_group_shift_(sub_group_shift),
      sub_group_met_(SubGroupOf(count - 1) + 1) {}

void GroupOrder::Start(uint32_t unit) {
  first_item_ = unit * count_;
  now_ = 1;
  group_met_ = {};
  std::ranges::fill(sub_group_met_, Met{});
  items_.clear();
  if (!released_.empty()) released_.clear();
}

void GroupOrder::Item::Join(const Item& other) {
  known.Join(other.known);
  for (size_t scope = 0; scope < kScopes; ++scope) {
    seen[scope].Join(other.seen[scope]);
    fenced[scope].Join(other.fenced[scope]);
  }
  read_atomic = read_atomic || other.read_atomic;
}

// The members also pool their fences, so one item's atomic may speak for them all.
void GroupOrder::Meet(uint32_t first, uint32_t span, Spaces fenced) {
  Met& met = span == count_ ? group_met_ : sub_group_met_[SubGroupOf(first)];
  met[kBothSpaces] = ++now_;
  if ((fenced & kLocalSpace) != 0) met[kLocalSpace] = now_;
  if ((fenced & kGlobalSpace) != 0) met[kGlobalSpace] = now_;
  if (items_.empty()) return;
  const std::span members(&items_[first], span);
  Item all;
  for (const Item& item : members) all.Join(item);
  all.acquired = all.read_atomic;
  std::ranges::fill(members, all);
}

void GroupOrder::Fence(uint32_t index, int order, SyncScope scope) {
  Item& item = ItemAt(index);
  if (Acquires(order)) {
    for (const VectorClock& seen : std::span(item.seen).first(scope + 1)) item.known.Join(seen);
    item.acquired = item.read_atomic;
  }
  if (Releases(order)) std::fill_n(item.fenced.begin(), scope + 1, Snapshot(index));
}

void GroupOrder::ReadAtomic(uint32_t index, uintptr_t object, Spaces space, int order,
                            SyncScope scope) {
  Item& item = ItemAt(index);
  item.read_atomic = true;
  item.acquired = item.acquired || Acquires(order) || !item.fenced[kDevice].empty();
  for (const SyncScope narrow : kNarrowScopes) {
    const auto found = released_.find(Channel(index, object, narrow));
    if (found == released_.end()) continue;
    (Acquires(order) && narrow <= scope ? item.known : item.seen[narrow]).Join(found->second);
  }
  if (space == kLocalSpace || device_.empty()) return;
  device_.Fetch(object, Acquires(order) && scope == kDevice ? item.known : item.seen[kDevice]);
}

bool GroupOrder::WriteAtomic(uint32_t index, uintptr_t object, Spaces space, int order,
                             SyncScope scope) {
  const Item& item = ItemAt(index);
  if (!Releases(order) && item.fenced[kSubGroup].empty()) return false;
  std::array<VectorClock, kScopes> clocks = item.fenced;
  if (Releases(order)) std::fill_n(clocks.begin(), scope + 1, Snapshot(index));
  for (const SyncScope narrow : kNarrowScopes) {
    if (count_ > 1) released_[Channel(index, object, narrow)].Join(clocks[narrow]);
  }
  if (space == kLocalSpace || clocks[kDevice].empty()) return false;
  device_.Publish(object, clocks[kDevice]);
  return true;
}

void GroupOrder::Signal(uint32_t index, uintptr_t object) {
  released_[Channel(index, object, kWorkGroup)].Join(Snapshot(index));
}

void GroupOrder::Await(uint32_t index, uintptr_t object) {
  ItemAt(index).known.Join(released_[Channel(index, object, kWorkGroup)]);
}

bool GroupOrder::IsInScope(SyncScope scope, uint32_t index, const AccessRecord& earlier) const {
  if (scope == kDevice) return true;
  return Includes(earlier.item) &&
         (scope == kWorkGroup || SubGroupOf(earlier.item - first_item_) == SubGroupOf(index));
}

Cause GroupOrder::Explain(const AccessRecord& earlier, uint32_t index, Spaces space) const {
  if (Includes(earlier.item) && HasMet(earlier, index, kBothSpaces)) {
    return {space == kGlobalSpace ? "the barrier between them fences only local memory"
                                  : "the barrier between them fences only global memory"};
  }
  if (IsInScope(kSubGroup, index, earlier) &&
      earlier.time < sub_group_met_[SubGroupOf(index)].stepped) {
    return {"only the lock-step of their sub-group orders them, which SYCL does not promise",
            /*tolerated=*/true, /*is_lock_step=*/true};
  }
  if (items_.empty()) return {};
  const Item& item = items_[index];
  const auto covers = [&](const VectorClock& seen) { return Covers(seen, earlier); };
  if (std::ranges::none_of(item.seen, covers)) return {};
  // Code that was written for CUDA has its one fence before the atomic.
  return {"an atomic released the other access, but nothing acquires it at a wide enough scope",
          /*tolerated=*/!item.fenced[kDevice].empty()};
}

std::array<uint64_t, 3> GroupOrder::KeysOf(uint32_t item) const {
  const uint32_t index = item % count_;
  const uint64_t group = uint64_t{item / count_} * (1 + sub_group_met_.size() + count_);
  return {group + 1 + sub_group_met_.size() + index, group + 1 + SubGroupOf(index), group};
}

bool GroupOrder::Covers(const VectorClock& clock, const AccessRecord& access) const {
  return !clock.empty() && std::ranges::any_of(KeysOf(access.item), [&](uint64_t key) {
    return access.time < clock.At(key);
  });
}

// What an item releases includes what the others did before it last met them.
VectorClock GroupOrder::Snapshot(uint32_t index) {
  const std::array keys = KeysOf(first_item_ + index);
  const std::array times = {++now_, sub_group_met_[SubGroupOf(index)][kBothSpaces],
                            group_met_[kBothSpaces]};
  VectorClock& known = ItemAt(index).known;
  for (size_t i = 0; i < keys.size(); ++i) known.Raise(keys[i], times[i]);
  device_.Note(keys, times);
  return known;
}

GroupOrder::Item& GroupOrder::ItemAt(uint32_t index) {
  if (items_.empty()) items_.resize(count_);
  return items_[index];
}

// No address has any of the upper 16 bits.
uint64_t GroupOrder::Channel(uint32_t index, uintptr_t object, SyncScope scope) const {
  return object | uint64_t{scope == kSubGroup ? SubGroupOf(index) + 1 : 0} << 48;
}

}  // namespace syclemu::emulator::checks
