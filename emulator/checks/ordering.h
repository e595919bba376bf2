// Which accesses of one launch happen before which.
//
// Each group has a clock, which ticks whenever its items synchronise. Barriers and collectives are
// settled by comparing times on it. What atomics, fences and named barriers pass on is a vector
// clock, with entries for items, for sub-groups and for groups.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "emulator/checks/access.h"
#include "emulator/checks/vector_clock.h"

namespace syclemu::emulator::checks {

// What has been released to the whole device, through each atomic object.
//
// To bound time and memory, a launch that releases very often stops telling objects and scopes
// apart. From then on, to acquire is to learn of every release so far.
class DeviceReleases {
 public:
  bool empty() const { return by_object_.empty() && !is_rough_; }

  // Call with every entry that is put in a clock.
  void Note(uint64_t key, uint32_t time) { all_.Raise(key, time); }

  void Publish(uintptr_t object, const VectorClock& clock);
  void Fetch(uintptr_t object, VectorClock& into);

 private:
  void Spend(size_t effort);

  std::unordered_map<uintptr_t, VectorClock> by_object_;
  VectorClock all_;
  size_t effort_ = 0;
  bool is_rough_ = false;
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

  // `order` is one of the compilers' __ATOMIC_ values.
  void Fence(uint32_t index, int order, Reach reach);
  void ReadAtomic(uint32_t index, uintptr_t object, Spaces space, int order, Reach reach);
  // Gives whether this released anything to the whole device.
  bool WriteAtomic(uint32_t index, uintptr_t object, Spaces space, int order, Reach reach);

  // A release and an acquire within the group, for a named barrier.
  void Signal(uint32_t index, uintptr_t object);
  void Await(uint32_t index, uintptr_t object);

  // Whether an access of this launch to `space` happens before what the item does now.
  bool Precedes(const Access& earlier, uint32_t index, Spaces space) const {
    if (Includes(earlier.item) && HasMet(earlier, index, earlier.writes ? space : kBothSpaces)) {
      return true;
    }
    if (items_.empty()) return false;
    // The last item to count may reset the counter.
    return (earlier.atomic && items_[index].acquired) || Covers(items_[index].known, earlier);
  }

  // Whether the item may have acquired anything at all.
  bool HasAcquired(uint32_t index) const { return !items_.empty() && items_[index].acquired; }

  // Whether `reach`, from the item, takes in whoever made the access.
  bool Reaches(Reach reach, uint32_t index, const Access& earlier) const;

  // For an access that does not precede the item.
  Cause Explain(const Access& earlier, uint32_t index, Spaces space) const;

 private:
  static constexpr size_t kReaches = 3;

  // When some items last met with a fence on local memory, on global memory, and on either.
  struct Met {
    uint32_t& operator[](Spaces spaces) { return times[spaces - 1]; }
    uint32_t operator[](Spaces spaces) const { return times[spaces - 1]; }
    std::array<uint32_t, 3> times = {};
  };

  struct Item {
    void Join(const Item& other);

    VectorClock known;
    std::array<VectorClock, kReaches> seen;    // What a fence of each reach would acquire.
    std::array<VectorClock, kReaches> fenced;  // What any atomic write releases to each reach.
    bool read_atomic = false;
    bool acquired = false;
  };

  bool HasMet(const Access& earlier, uint32_t index, Spaces spaces) const {
    const uint32_t other = earlier.item - first_item_;
    return other == index || earlier.time < group_met_[spaces] ||
           (SubGroupOf(other) == SubGroupOf(index) &&
            earlier.time < sub_group_met_[SubGroupOf(index)][spaces]);
  }
  uint32_t SubGroupOf(uint32_t index) const { return index >> sub_group_shift_; }

  // The keys of an item, of its sub-group and of its group.
  std::array<uint64_t, 3> KeysOf(uint32_t item) const;
  bool Covers(const VectorClock& clock, const Access& access) const;
  VectorClock Snapshot(uint32_t index);
  Item& ItemAt(uint32_t index);
  uint64_t Channel(uint32_t index, uintptr_t object, Reach reach) const;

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
