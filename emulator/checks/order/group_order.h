// Which accesses of one launch happen before which.
//
// Each group has a clock, which ticks whenever its items synchronise. Barriers and collectives are
// settled by comparing times on it. What atomics, fences and named barriers pass on is a vector
// clock, with entries for items, for sub-groups and for groups.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "emulator/checks/order/vector_clock.h"
#include "emulator/checks/shadow/access_record.h"

namespace syclemu::emulator::checks {

// What has been released to the whole device, through each atomic object.
//
// To bound time and memory, a launch that releases very often stops telling objects and scopes
// apart. From then on, to acquire is to learn of every release so far. Thread-safe.
class DeviceReleases {
 public:
  bool empty() const { return !any_published_.load(std::memory_order_acquire); }

  // Call with all entries that are put in a clock.
  void Note(std::span<const uint64_t> keys, std::span<const uint32_t> times);

  void Publish(uintptr_t object, const VectorClock& clock);
  void Fetch(uintptr_t object, VectorClock& into);

 private:
  void Spend(size_t effort);

  std::mutex mutex_;
  std::atomic<bool> any_published_ = false;
  std::unordered_map<uintptr_t, VectorClock> by_object_;
  VectorClock all_;
  size_t effort_ = 0;
  bool is_coarse_ = false;
};

// A set of the kinds of memory.
enum Spaces : uint8_t { kLocalSpace = 1, kGlobalSpace = 2, kBothSpaces = 3 };

// Follows one group at a time. `index` is a linear local id.
class GroupOrder {
 public:
  GroupOrder(DeviceReleases& device, uint32_t count, uint32_t sub_group_shift);

  void Start(uint32_t unit);

  uint32_t now() const { return now_; }
  uint32_t first_item() const { return first_item_; }
  bool Includes(uint32_t item) const { return item - first_item_ < count_; }

  // The items in [first, first + span) have met, and have fenced their writes to `fenced`.
  void Meet(uint32_t first, uint32_t span, Spaces fenced);

  // The lanes of the sub-group that starts at `first` have caught up with one another. That orders
  // their accesses on Intel's GPUs, but not in SYCL.
  void Step(uint32_t first) { sub_group_met_[SubGroupOf(first)].stepped = ++now_; }

  // `order` is one of the compilers' __ATOMIC_ values.
  void Fence(uint32_t index, int order, SyncScope scope);
  void ReadAtomic(uint32_t index, uintptr_t object, Spaces space, int order, SyncScope scope);
  // Gives whether this released anything to the whole device.
  bool WriteAtomic(uint32_t index, uintptr_t object, Spaces space, int order, SyncScope scope);

  // A release and an acquire within the group, for a named barrier.
  void Signal(uint32_t index, uintptr_t object);
  void Await(uint32_t index, uintptr_t object);

  // Whether an access of this launch to `space` happens before what the item does now.
  bool Precedes(const AccessRecord& earlier, uint32_t index, Spaces space) const {
    if (Includes(earlier.item) && HasMet(earlier, index, earlier.writes ? space : kBothSpaces)) {
      return true;
    }
    if (items_.empty()) return false;
    // The last item to count may reset the counter.
    return (earlier.atomic && items_[index].acquired) || Covers(items_[index].known, earlier);
  }

  // Whether the item may have acquired anything at all.
  bool HasAcquired(uint32_t index) const { return !items_.empty() && items_[index].acquired; }

  // Whether `scope`, from the item, takes in whoever made the access.
  bool IsInScope(SyncScope scope, uint32_t index, const AccessRecord& earlier) const;

  // For an access that does not precede the item.
  Cause Explain(const AccessRecord& earlier, uint32_t index, Spaces space) const;

 private:
  static constexpr size_t kScopes = 3;

  // When some items last met with a fence on local memory, on global memory, and on either.
  struct Met {
    uint32_t& operator[](Spaces spaces) { return times[spaces - 1]; }
    uint32_t operator[](Spaces spaces) const { return times[spaces - 1]; }
    std::array<uint32_t, 3> times = {};
    uint32_t stepped = 0;  // See Step.
  };

  struct Item {
    void Join(const Item& other);

    VectorClock known;
    std::array<VectorClock, kScopes> seen;    // What a fence of each scope would acquire.
    std::array<VectorClock, kScopes> fenced;  // What any atomic write releases to each scope.
    bool read_atomic = false;
    bool acquired = false;
  };

  bool HasMet(const AccessRecord& earlier, uint32_t index, Spaces spaces) const {
    const uint32_t other = earlier.item - first_item_;
    return other == index || earlier.time < group_met_[spaces] ||
           (SubGroupOf(other) == SubGroupOf(index) &&
            earlier.time < sub_group_met_[SubGroupOf(index)][spaces]);
  }
  uint32_t SubGroupOf(uint32_t index) const { return index >> sub_group_shift_; }

  // The keys of an item, of its sub-group and of its group.
  std::array<uint64_t, 3> KeysOf(uint32_t item) const;
  bool Covers(const VectorClock& clock, const AccessRecord& access) const;
  VectorClock Snapshot(uint32_t index);
  Item& ItemAt(uint32_t index);
  uint64_t Channel(uint32_t index, uintptr_t object, SyncScope scope) const;

  DeviceReleases& device_;
  const uint32_t count_;
  const uint32_t sub_group_shift_;

  uint32_t first_item_ = 0;
  uint32_t now_ = 0;
  Met group_met_;
  std::vector<Met> sub_group_met_;
  std::vector<Item> items_;  // Empty until one of them uses an atomic or a fence.
  std::unordered_map<uint64_t, VectorClock> released_;  // Within the group, by Channel.
};

}  // namespace syclemu::emulator::checks
