// The barriers and collectives at which the items of one work-group can wait.
#pragma once

#include <cstdint>
#include <vector>

#include "emulator/executor/fibers/fiber.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/services.h"

namespace syclemu::emulator {

// Items that gather at one barrier or collective.
struct Meeting {
  bool Includes(uint32_t index) const { return lanes == 0 || (lanes >> (index - first) & 1) != 0; }

  FiberList waiting = {};
  uint32_t arrived = 0;
  uint32_t expected = 0;
  intrinsics::CallSite site = {};
  intrinsics::host::Combine combine = nullptr;

  // The members are those of the `span` items from `first` that `lanes` names, if it is not zero.
  uint32_t first = 0;
  uint32_t span = 0;
  uint32_t lanes = 0;
};

class MeetingTable {
 public:
  void Reset(uint32_t items, uint32_t sub_group_size);

  Meeting& OfWorkGroup() { return whole_; }
  bool IsOfWorkGroup(const Meeting& meeting) const { return &meeting == &whole_; }

  // Shuffles and ballots meet apart from other collectives, since some lanes may make them alone.
  Meeting& OfSubGroup(size_t sub_group, intrinsics::host::Combine combine) {
    return (combine == intrinsics::host::shuffle_combine ? shuffles_ : sub_groups_)[sub_group];
  }
  std::vector<Meeting>& shuffles() { return shuffles_; }

  // For a collective with a mask. The result lasts until the next call.
  Meeting& OfLanes(const Meeting& sub_group, uint32_t lanes);
  bool HasLanesWaitingIn(const Meeting& sub_group) const;

  // For lanes that come to another shuffle than the one at which `shuffle` has begun to gather.
  Meeting& OtherShuffle(const Meeting& shuffle, intrinsics::CallSite site);
  // Exchanges `shuffle` for the one of its sub-group that comes first in the source.
  void ChooseEarliest(Meeting& shuffle);
  // Call when `shuffle` has ended. Puts another of its sub-group in its place, if there is one.
  void ChooseNext(Meeting& shuffle);

  // Those at which an item waits, with the work-group's last.
  std::vector<Meeting*> Open();

 private:
  Meeting whole_;
  std::vector<Meeting> sub_groups_;
  std::vector<Meeting> shuffles_;
  std::vector<Meeting> other_shuffles_;
  std::vector<Meeting> masked_;
};

}  // namespace syclemu::emulator
