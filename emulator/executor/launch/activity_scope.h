#pragma once

#include <array>

#include "runtime/backend/activity.h"
#include "runtime/intrinsics/host/activity.h"

namespace syclemu::emulator {

// Counts what this thread does for a kernel, and adds it to `total` at the end. Null counts
// nothing.
class ActivityScope {
 public:
  explicit ActivityScope(backend::ActivityCounts* total) : total_(total) {
    if (total_ != nullptr) intrinsics::host::tallies = own_.data();
  }
  ActivityScope(const ActivityScope&) = delete;
  ActivityScope& operator=(const ActivityScope&) = delete;

  ~ActivityScope() {
    if (total_ == nullptr) return;
    intrinsics::host::tallies = nullptr;
    for (size_t i = 0; i < own_.size(); ++i) total_->counts[i] += static_cast<uint64_t>(own_[i]);
    total_->measured = true;
  }

 private:
  backend::ActivityCounts* total_;
  std::array<intrinsics::host::Tally, backend::kActivities> own_ = {};
};

inline void CountMeeting(bool of_work_group) {
  using backend::Activity;
  intrinsics::host::Count(of_work_group ? Activity::kGroupMeetings : Activity::kSubGroupMeetings,
                          1);
}

}  // namespace syclemu::emulator
