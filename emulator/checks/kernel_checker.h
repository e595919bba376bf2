// Checks every access of one launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "emulator/checks/command_checker.h"
#include "emulator/checks/modules.h"
#include "emulator/checks/ordering.h"
#include "emulator/checks/strays.h"
#include "emulator/executor/observer.h"
#include "emulator/executor/work_group.h"

namespace syclemu::emulator::checks {

class KernelChecker;

class GroupChecker final : public GroupObserver {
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
  void OnPlainAccess(const Request& request);
  void OnAnnouncedAccess(const Request& request);
  void OnAtomic(const Request& request, int order, Reach reach);
  void OnFence(int order, Reach reach) { order_.Fence(Index(), order, reach); }
  void OnSignal(uintptr_t barrier) { order_.Signal(Index(), barrier); }
  void OnAwait(uintptr_t barrier) { order_.Await(Index(), barrier); }
  void OnStray(const Request& request, const Stray& stray);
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
  void OnGroupStorage(const void* storage, size_t bytes) override;

 private:
  struct Judge;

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

  void Check(const Request& request);
  void CheckBufferParts(Plot& plot, const Request& request, const Access& access);
  void CheckVariable(Request request, const Access& access);
  void OnOutsideLocal(const Request& request, const Access& access, size_t offset);
  void CheckGroupMemory(Shadow& shadow, size_t offset, const Request& request,
                        const Access& access);
  void CheckHostMemory(const Request& request);
  uint32_t Index() const { return acting_as_ + Fiber::Current().index; }
  bool IsNearLocal(uintptr_t address) const;
  Access Stamp(const Request& request) const;

  KernelChecker& kernel_;
  CommandChecker& command_;
  WorkGroup& group_;
  const AddressRange closure_;
  const uint32_t count_;
  Shadow local_shadow_;
  GroupOrder order_;

  Reach reach_ = kDevice;  // Of the atomic in hand.
  LimitedBarrier limited_barrier_;
  Announcement announced_;

  // While an item of a hierarchical kernel runs.
  uint32_t acting_as_ = 0;
  AddressRange group_variables_ = {};
  std::optional<Shadow> variables_shadow_;
};

class KernelChecker final : public LaunchObserver {
 public:
  KernelChecker(CommandChecker& command, const backend::Launch& launch, const Machine& machine);

  GroupObserver& Watch(WorkGroup& group) override { return groups_.emplace_back(*this, group); }

 private:
  friend class GroupChecker;

  CommandChecker& command_;
  const backend::Launch& launch_;
  std::deque<GroupChecker> groups_;
  std::vector<AddressRange> allowed_;
  DeviceReleases releases_;
  bool any_released_ = false;
};

}  // namespace syclemu::emulator::checks
