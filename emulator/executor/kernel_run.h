// One launch of a kernel, as the threads that run it share it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <vector>

#include "emulator/executor/observer.h"
#include "emulator/executor/permutation.h"
#include "runtime/backend/command.h"
#include "runtime/backend/device_description.h"
#include "runtime/settings/settings.h"

namespace syclemu::emulator {

// How a device runs its kernels.
struct Machine {
  backend::DeviceDescription description;
  uint32_t threads = 1;
  size_t stack_bytes = 0;  // Zero for the defaults.
  Schedule schedule;
};

// A unit of work is a work-group, or an item of a kernel that has none. Threads claim turns, and
// the schedule maps each turn to a unit.
class KernelRun {
 public:
  struct Turns {
    bool empty() const { return begin == end; }

    size_t begin = 0;
    size_t end = 0;
  };

  // `ordinal` tells launches apart, so that a random schedule differs between them.
  KernelRun(const backend::Launch& launch, const Machine& machine, uint64_t ordinal,
            LaunchObserver* observer = nullptr);

  // Runs all of the kernel, on this thread and others. Gives the error that ended it, if any.
  std::exception_ptr Run();

  // For the workers. Gives no turns once all are taken or the kernel has failed, or while
  // `may_pause` and the calling thread should first get help. Each thread has a `seat` of its own.
  Turns Claim(uint32_t seat, bool may_pause);
  size_t UnclaimedTurns() const;
  size_t UnitAt(size_t turn) const { return order_(turn); }

  // Units wait for one another, so from now on they are handed out singly and in order.
  void OnStall();

  // Keeps the first error.
  void Fail(std::exception_ptr error);
  bool failed() const { return failed_.load(std::memory_order_relaxed); }

  // How many groups the device would run at once.
  size_t ResidentLimit(size_t local_memory_bytes) const;
  // Counts more groups as resident, as far as `limit` allows. Gives how many.
  size_t AdmitUpTo(size_t wanted, size_t limit);
  void Dismiss(size_t groups) { residents_.fetch_sub(groups, std::memory_order_relaxed); }

  const backend::Launch& launch() const { return launch_; }
  const backend::Kernel& kernel() const { return *launch_.kernel; }
  const Machine& machine() const { return machine_; }
  bool flat() const { return kernel().run_flat != nullptr; }
  bool forward() const { return machine_.schedule.order == Schedule::Order::kForward; }
  // Whether the kernel's own loops may run many items, or many groups, in one call.
  bool runs_freely() const { return forward() && observer_ == nullptr; }
  LaunchObserver* observer() const { return observer_; }
  uint64_t seed() const { return seed_; }
  const backend::Extent& group_count() const { return group_count_; }
  uint32_t sub_group_size() const;
  size_t stack_bytes() const;

 private:
  struct alignas(64) Stretch {
    std::atomic<size_t> next = 0;
    size_t end = 0;
  };

  Turns ClaimFrom(Stretch& stretch, bool may_pause);
  void RunInStretches(uint32_t threads);
  float MeasureFirstUnits();
  uint32_t ThreadsWorthUsing(float nanoseconds_per_item) const;
  void RunUnderTsan();

  const backend::Launch& launch_;
  const Machine& machine_;
  LaunchObserver* observer_;
  backend::Extent group_count_;
  size_t units_;
  uint64_t seed_;
  Permutation order_;

  size_t chunk_ = 1;
  uint64_t pause_time_ = 0;
  std::atomic<bool> singly_ = false;
  std::atomic<size_t> residents_ = 0;  // Of the threads whose groups have waited for others.
  std::atomic<bool> failed_ = false;
  std::exception_ptr error_;
  Stretch whole_;
  std::vector<Stretch> stretches_;  // If there are any, they stand in for the whole.
};

}  // namespace syclemu::emulator
