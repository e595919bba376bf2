// Runs the items of one work-group at a time, on one thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "emulator/executor/fiber.h"
#include "emulator/executor/local_memory.h"
#include "emulator/executor/observer.h"
#include "emulator/executor/permutation.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::emulator {

class Worker;

// A group starts as the kernel's own plain loop, on its base fiber. When an item first has to wait,
// that loop is cut short and the group is interleaved: each later item starts on an idle fiber, but
// only once no earlier one can run. So a kernel with only sub-group collectives needs few fibers.
class WorkGroup : public intrinsics::host::GroupState {
 public:
  using CallSite = intrinsics::CallSite;
  using Combine = intrinsics::host::Combine;

  explicit WorkGroup(Worker& worker) : GroupState{}, worker_(worker) {}

  static WorkGroup& Current() { return *static_cast<WorkGroup*>(Fiber::Current().group); }

  Worker& worker() const { return worker_; }
  GroupObserver* observer() const { return observer_; }
  const Fiber& base() const { return *base_; }

  // Prepares for the worker's kernel.
  void BeginLaunch(Fiber& base);

  // How many of the `available` units Run can take at once.
  size_t LongestRun(size_t available) const;
  // Call on the base fiber. What it leaves of the units goes back through Worker::TakeBack.
  void Run(size_t unit, size_t units);
  // Call on any other fiber. Returns when that fiber has its next job.
  void RunItem(Fiber& self) {
    const bool ends_its_items = self.stays = fibers_->lets_fibers_stay();
    run_grouped_(closure_);
    if (!ends_its_items) intrinsics::host::Resume(Leave(self));
  }

  // For the running item; see services.h.
  Handoff MeetWorkGroup(CallSite site, Combine combine, void* contribution);
  Handoff MeetSubGroup(CallSite site, Combine combine, void* contribution, uint32_t lanes);
  Handoff Leave(Fiber& self);
  void Yield();
  void WaitUntil(bool (*ready)(const void*), const void* argument, const char* what, CallSite site);
  void* Storage(const void* key, size_t bytes);

  // A hash of all that its items hold, once they are interleaved.
  uint64_t Fingerprint() const;

  LocalMemory& local() { return local_; }
  // Call after local() has grown.
  void OnLocalMemoryGrown();

 private:
  // Items that gather at one barrier or collective.
  struct Meeting {
    FiberList waiting;
    uint32_t arrived = 0;
    uint32_t expected = 0;
    CallSite site = {};
    Combine combine = nullptr;

    // The members are those of the `span` items from `first` that `lanes` names, if it is not zero.
    uint32_t first = 0;
    uint32_t span = 0;
    uint32_t lanes = 0;

    bool Includes(uint32_t index) const {
      return lanes == 0 || (lanes >> (index - first) & 1) != 0;
    }
  };

  struct Sleeper {
    Fiber* fiber;
    bool (*ready)(const void*);
    const void* argument;
    const char* what;
    CallSite site;
  };

  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };

  struct Stored {
    const void* key;
    std::vector<CacheLine> lines;
  };

  void RunGroups(size_t unit, size_t groups);
  void RunFlat(size_t unit, size_t items);
  void StopAfterThisGroup();
  void PrepareTables();
  void Assign(Fiber& fiber, uint32_t index) {
    fiber.index = index;
    const Position position = positions_[index];
    fiber.x = intrinsics::host::Coordinate{position.x};
    fiber.y = intrinsics::host::Bound{position.y};
    fiber.z = intrinsics::host::Bound{position.z};
    fiber.row_end = intrinsics::host::Bound{position.x + size_t{1}};
    fiber.alone = true;
    fiber.group = this;
  }

  // In interleaving.cc.
  void Interleave(Fiber& self);
  Handoff Meet(Meeting& meeting, CallSite site, Combine combine, void* contribution);
  Handoff MeetFirstOrLast(Meeting& meeting, CallSite site, Combine combine);
  Handoff MeetUnusually(CallSite site, Combine combine, void* contribution,
                        intrinsics::Members members);
  Meeting& PartialMeeting(const Meeting& sub_group, uint32_t lanes, CallSite site);
  void Release(Meeting& meeting);
  void ReleaseSome(Meeting& meeting);
  void Conclude(Meeting& meeting, void* const* contributions);
  void MakeReady(FiberList& fibers);
  Fiber& Start(Fiber& fiber, uint32_t index);
  Fiber& Next();
  Handoff SwitchToNext(Fiber& self);
  Handoff SwitchToNextSlowly(Fiber& self);
  Fiber& NextWhenNoneIsReady();
  void WakeSleepers();

  // In divergence.cc.
  void OnDisagreement(const Meeting& meeting, CallSite site, Combine combine);
  void ReleaseDesertedMeetings();
  [[noreturn]] void FailStuck();
  std::vector<Meeting*> OpenMeetings();
  const char* ScopeOf(const Meeting& meeting) const;

  Worker& worker_;
  LocalMemory local_;

  // For the launch.
  Fiber* base_ = nullptr;
  GroupObserver* observer_ = nullptr;
  FiberPool* fibers_ = nullptr;
  void (*run_grouped_)(const void*) = nullptr;
  const void* closure_ = nullptr;
  uint32_t count_ = 0;
  bool runs_freely_ = true;
  bool tables_are_ready_ = false;
  struct Position {
    uint16_t x, y, z;
  };
  std::vector<Position> positions_;
  std::vector<intrinsics::host::ItemState*> live_;
  std::vector<void*> contributions_;
  std::vector<void*> present_;

  // For the group in hand.
  size_t flat_end_ = 0;  // Where the loop of a kernel without work-groups stops.
  bool interleaved_ = false;
  uint32_t started_ = 0;
  uint32_t finished_ = 0;
  uint32_t finished_at_last_stall_ = 0;
  uint64_t seed_ = 0;
  Permutation order_;
  FiberList ready_;
  FiberList yielded_;
  Meeting whole_;
  std::vector<Meeting> sub_groups_;
  std::vector<Meeting> partial_;  // Of some lanes of a sub-group.
  std::vector<Sleeper> sleepers_;
  std::vector<Stored> stored_;
};

}  // namespace syclemu::emulator
