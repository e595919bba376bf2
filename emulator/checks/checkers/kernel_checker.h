// Checks every access of one launch.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "emulator/checks/checkers/arrivals.h"
#include "emulator/checks/checkers/bad_subscripts.h"
#include "emulator/checks/checkers/command_checker.h"
#include "emulator/checks/order/group_order.h"
#include "emulator/checks/program/modules.h"
#include "emulator/executor/fibers/work_group.h"
#include "emulator/executor/launch/observer.h"

namespace syclemu::emulator::checks {

class KernelChecker;

class alignas(64) GroupChecker final : public GroupObserver {
 public:
  GroupChecker(KernelChecker& kernel, WorkGroup& group);

  // Null in host code, and in a kernel that is not checked.
  static GroupChecker* Current() {
    if (intrinsics::host::current_item == nullptr) return nullptr;
    return static_cast<GroupChecker*>(WorkGroup::Current().observer());
  }

  // Whether the address is the emulator's own state or the closure, which kernels read all the
  // time.
  bool IsOwnState(uintptr_t address) const {
    return AddressRange::Of(Fiber::Current()).Contains(address) ||
           AddressRange::Of(intrinsics::host::current_item).Contains(address) ||
           AddressRange::Of(group_).Contains(address) || closure_.Contains(address);
  }

  // For the running item.
  void OnPlainAccess(const AccessRequest& request);
  void OnAnnouncedAccess(const AccessRequest& request);
  void OnAtomic(const AccessRequest& request, int order, SyncScope scope);
  void OnMisaligned(const AccessRequest& request, size_t alignment);
  void OnFence(int order, SyncScope scope) { order_.Fence(Index(), order, scope); }
  void OnSignal(uintptr_t barrier) { order_.Signal(Index(), barrier); }
  void OnAwait(uintptr_t barrier) { order_.Await(Index(), barrier); }
  void OnBadSubscript(const AccessRequest& request, const BadSubscript& subscript);
  void OnAtomicObject(const AccessRequest& request, intrinsics::host::AtomicSpace claimed,
                      bool is_private);
  // Gives whether the item may be spinning, since its group has done nothing else for so long.
  bool OnVolatileRead() { return ++volatile_reads_ > kVolatileReadsBeforeSpin; }
  // `describe` gives the message, and is called only for the first such fault at the site.
  template <class Describe>
  void OnFault(ReportKind kind, Severity severity, const AccessRequest& request,
               const Describe& describe) {
    const AccessRecord access = Stamp(request);
    if (command_.IsNew(kind, severity, access))
      command_.ReportNow(kind, severity, request, access, describe());
  }
  Arrivals& arrivals() { return arrivals_; }
  uint32_t command_id() const { return command_.id(); }
  // The barrier that it enters next fences only these.
  void LimitBarrier(Spaces fenced) { limited_barrier_ = {Index(), fenced}; }
  void Allow(AddressRange range);

  // Tells the running item from those of all launches.
  uint64_t Identity() const {
    return uint64_t{command_.id()} << 32 | (order_.first_item() + Index());
  }

  // In a hierarchical kernel, one item acts for each in turn. Its frames lie below `frame`.
  void ActAs(uint32_t index, uintptr_t frame);
  void StopActing();
  void MeetAll() { OnMeeting(0, count_); }

  void OnGroupStart(size_t unit) override;
  void OnGroupEnd() override;
  void OnMeeting(uint32_t first, uint32_t span) override;
  void OnLockStep(uint32_t first) override { order_.Step(first); }
  void OnGroupStorage(const void* storage, size_t bytes) override;

 private:
  static constexpr uint64_t kVolatileReadsBeforeSpin = 4096;

  struct AccessOrder;

  struct LimitedBarrier {
    uint32_t index = 0;
    Spaces fenced = kBothSpaces;
  };

  // What the item last announced, which it is now carrying out.
  struct Announcement {
    AddressRange range = {};
    const Fiber* fiber = nullptr;
    uint32_t index = 0;
    const void* site = nullptr;
    bool writes = false;
  };

  void Check(const AccessRequest& request);
  void CheckBufferParts(Chunk& chunk, const AccessRequest& request, const AccessRecord& access);
  void CheckVariable(AccessRequest request, const AccessRecord& access);
  void OnOutsideLocal(const AccessRequest& request, const AccessRecord& access, size_t offset);
  void CheckGroupMemory(Shadow& shadow, size_t offset, const AccessRequest& request,
                        const AccessRecord& access);
  void CheckWritable(const AccessRequest& request);
  void CheckHostMemory(const AccessRequest& request);
  void CheckConstant(const AccessRequest& request, AddressRange segment);
  uint32_t Index() const { return acting_as_ + Fiber::Current().index; }
  bool IsNearLocal(uintptr_t address) const;
  AccessRecord Stamp(const AccessRequest& request) const;

  KernelChecker& kernel_;
  CommandChecker& command_;
  WorkGroup& group_;
  const AddressRange closure_;
  const uint32_t count_;
  Shadow local_shadow_;
  GroupOrder order_;
  Arrivals arrivals_;
  std::vector<AddressRange> allowed_;     // Memory of the host that the kernel may use.
  AddressRange captured_constants_ = {};  // A segment that the closure points into.
  std::unordered_set<const void*> judged_constant_reads_;  // By their code.
  uint64_t volatile_reads_ = 0;                            // Since the last write or meeting.

  SyncScope scope_ = kDevice;  // Of the atomic in hand.
  LimitedBarrier limited_barrier_;
  Announcement announced_;

  // While an item of a hierarchical kernel runs.
  uint32_t acting_as_ = 0;
  AddressRange group_variables_ = {};
  std::optional<Shadow> variables_shadow_;
};

class KernelChecker final : public LaunchObserver {
 public:
  KernelChecker(RunningCommand& command, const backend::Launch& launch)
      : command_(command), launch_(launch) {}

  bool AllowsThreads() const override;
  GroupObserver& Watch(WorkGroup& group) override;

 private:
  friend class GroupChecker;

  RunningCommand& command_;
  const backend::Launch& launch_;
  std::mutex mutex_;  // For groups_.
  std::deque<GroupChecker> groups_;
  DeviceReleases releases_;
  std::atomic<bool> any_released_ = false;
};

}  // namespace syclemu::emulator::checks
