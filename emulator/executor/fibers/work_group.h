// Runs the items of one work-group at a time, on one thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "emulator/executor/fibers/fiber.h"
#include "emulator/executor/fibers/lock_step.h"
#include "emulator/executor/fibers/meeting_table.h"
#include "emulator/executor/launch/local_memory.h"
#include "emulator/executor/launch/observer.h"
#include "emulator/executor/support/permutation.h"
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
  void KeepInStep(uint32_t position);
  void WaitUntil(bool (*ready)(const void*), const void* argument, const char* what, CallSite site);
  void* Storage(const void* key, size_t bytes);

  // For the vector form; see __syclemu_locate_item.
  void LocateItem(size_t unit, size_t item);
  bool knows_its_item() const { return knows_its_item_; }

  // A hash of all that its items hold, once they are interleaved.
  uint64_t Fingerprint() const;

  LocalMemory& local() { return local_; }
  // Call after local() has grown.
  void OnLocalMemoryGrown();

 private:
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

  void MoveToGroup(size_t unit);
  void RunGroups(size_t unit, size_t groups);
  void RunFlat(size_t unit, size_t items);
  void StopAfterThisGroup();
  void PrepareTables();
  void Assign(Fiber& fiber, uint32_t index) {
    fiber.index = index;
    const Position position = positions_[index];
    fiber.x = position.x;
    fiber.y = position.y;
    fiber.z = position.z;
    fiber.row_end = position.x + size_t{1};
    fiber.alone = true;
    fiber.group = this;
  }

  // In interleaving.cc.
  void Interleave(Fiber& self);
  Handoff Meet(Meeting& meeting, CallSite site, Combine combine, void* contribution);
  Handoff MeetFirstOrLast(Meeting& meeting, CallSite site, Combine combine);
  Handoff MeetOnSlowPath(CallSite site, Combine combine, void* contribution,
                         intrinsics::Members members);
  void Release(Meeting& meeting);
  void ReleaseSome(Meeting& meeting);
  void Conclude(Meeting& meeting, void* const* contributions);
  void MakeReady(FiberList& fibers);
  Fiber& Start(Fiber& fiber, uint32_t index);
  Fiber& Next();
  void ReleaseLanesIfAllWait();
  Handoff SwitchToNext(Fiber& self);
  Handoff SwitchToNextSlowly(Fiber& self);
  Fiber& NextWhenNoneIsReady();
  void WakeSleepers();

  // In divergence.cc.
  void OnDisagreement(const Meeting& meeting, CallSite site, Combine combine);
  void ReleaseDesertedMeetings();
  bool MoreLanesMayCome(const Meeting& meeting) const;
  void ReleasePartialShuffles();
  void ReleasePartialSubGroupBarriers();
  [[noreturn]] void FailStuck();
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
  bool knows_its_item_ = true;
  bool interleaved_ = false;
  uint32_t started_ = 0;
  uint32_t finished_ = 0;
  uint32_t finished_at_last_stall_ = 0;
  uint64_t seed_ = 0;
  Permutation order_;
  FiberList ready_;
  FiberList yielded_;
  WaitingLanes in_step_;
  MeetingTable meetings_;
  std::vector<Sleeper> sleepers_;
  std::vector<Stored> stored_;
};

}  // namespace syclemu::emulator
