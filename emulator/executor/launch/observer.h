// How a checker watches a launch. Each item of an observed launch gets a call of the kernel's loop.
#pragma once

#include <cstddef>
#include <cstdint>

namespace syclemu::emulator {

class WorkGroup;

// Follows the groups that one WorkGroup object runs.
class GroupObserver {
 public:
  virtual ~GroupObserver() = default;

  virtual void OnGroupStart(size_t unit) = 0;
  virtual void OnGroupEnd() = 0;
  // Items with linear local ids in [first, first + span) have met at a barrier or collective.
  virtual void OnMeeting(uint32_t first, uint32_t span) = 0;
  // The lanes of the sub-group that starts at `first` have waited for one another, for lock-step.
  virtual void OnLockStep(uint32_t first) = 0;
  // The running item is about to use GroupStorage.
  virtual void OnGroupStorage(const void* storage, size_t bytes) = 0;
};

class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;

  // Whether the launch may be spread over threads.
  virtual bool AllowsThreads() const = 0;

  // The result lasts as long as this object. Each thread calls this for its own groups.
  virtual GroupObserver& Watch(WorkGroup& group) = 0;
};

}  // namespace syclemu::emulator
