// Checks every access of one launch.
//
// Races are found by happens-before, so they do not depend on the order in which items ran. Within
// a group, barriers and collectives order accesses. Atomics do so only roughly, erring towards
// order: an access precedes another if its item has since released, and the other's has acquired.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "emulator/checks/command_checker.h"
#include "emulator/checks/modules.h"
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
  void OnAtomic(const Request& request, int order);
  void OnFence(int order);
  void Allow(AddressRange range);

  void OnGroupStart(size_t unit) override;
  void OnGroupEnd() override;
  void OnMeeting(uint32_t first, uint32_t span) override;
  void OnGroupStorage(const void* storage, size_t bytes) override;

 private:
  struct Item {
    uint32_t fenced_at = 0;
    bool read_atomic = false;  // A fence or a barrier will make that an acquire.
    bool acquired = false;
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
  void CheckLocal(const Request& request, const Access& access);
  void CheckHostMemory(const Request& request);
  Access Stamp(const Request& request) const;
  bool Precedes(const Access& earlier, uint32_t index);
  bool IsOfThisGroup(const Access& access) const;
  uint32_t MetAt(uint32_t index) const;
  void Release(uint32_t index, uint32_t time);

  KernelChecker& kernel_;
  CommandChecker& command_;
  WorkGroup& group_;
  const AddressRange closure_;
  const uint32_t count_;
  Shadow local_shadow_;

  // For the group in hand. Its clock ticks whenever items synchronise.
  uint32_t unit_ = 0;
  uint32_t first_item_ = 0;
  uint32_t now_ = 0;
  uint32_t group_met_at_ = 0;
  std::vector<uint32_t> sub_group_met_at_;
  std::vector<Item> items_;
  bool any_read_atomic_ = false;
  Announcement announced_;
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

  // Accesses before these times have been released. By item and by group, and grown on demand.
  std::vector<uint32_t> item_released_;
  std::vector<uint32_t> group_released_;
  bool any_released_ = false;
};

}  // namespace syclemu::emulator::checks
