// How a checker watches a launch. An observed launch runs on one thread, one item at a time.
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
  // The running item is about to use GroupStorage.
  virtual void OnGroupStorage(const void* storage, size_t bytes) = 0;
};

class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;

  // The result lasts as long as this object.
  virtual GroupObserver& Watch(WorkGroup& group) = 0;
};

}  // namespace syclemu::emulator
