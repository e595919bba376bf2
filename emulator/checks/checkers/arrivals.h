// Compares the work-items that come to one barrier or collective: the calls by which they got
// there, and the arguments that must be uniform.
#pragma once

#include <cstdint>
#include <vector>

#include "emulator/executor/fibers/work_group.h"
#include "emulator/report/reporter.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::emulator::checks {

// For one group at a time. Its functions are about the running item.
class Arrivals {
 public:
  struct Argument {
    const char* name;
    uint64_t bits;
    bool tolerated;
  };

  explicit Arrivals(const WorkGroup& group);

  void AddArgument(const Argument& argument);
  // `call_path` is a hash of the user's calls that led here.
  void Arrive(intrinsics::Members members, intrinsics::CallSite site, uint64_t call_path);
  // The items in [first, first + span) have met.
  void Conclude(uint32_t first, uint32_t span);

 private:
  struct Arrival {
    const Fiber* item = nullptr;  // Null if nobody waits.
    intrinsics::CallSite site = {};
    uint64_t call_path = 0;
    std::vector<Argument> arguments;
  };

  void Compare(Arrival& first, Severity of_other_path);

  const uint32_t count_;
  const uint32_t sub_group_shift_;
  Arrival next_;
  // The first to arrive at each meeting that is open.
  Arrival of_group_;
  std::vector<Arrival> of_sub_groups_;
};

}  // namespace syclemu::emulator::checks
