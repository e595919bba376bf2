// One launch of a kernel, as the threads that run it share it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>

#include "emulator/executor/launch/observer.h"
#include "emulator/executor/launch/turn_queue.h"
#include "emulator/executor/support/permutation.h"
#include "emulator/executor/vector/compiled_code.h"
#include "runtime/backend/command.h"
#include "runtime/backend/device_description.h"
#include "runtime/settings/settings.h"

namespace syclemu::emulator {

struct KernelHistory;

// How a device runs its kernels.
struct Machine {
  backend::DeviceDescription description;
  uint32_t threads = 1;
  size_t stack_bytes = 0;  // Zero for the defaults.
  Schedule schedule;
  ExecutorSettings executor = {};
};

// A unit of work is a work-group, or an item of a kernel that has none. Threads claim turns, and
// the schedule maps each turn to a unit.
class KernelRun {
 public:
  // `ordinal` tells launches apart, so that a random schedule differs between them.
  KernelRun(const backend::Launch& launch, const Machine& machine, uint64_t ordinal,
            LaunchObserver* observer = nullptr);

  // Runs all of the kernel, on this thread and others. Gives the error that ended it, if any.
  std::exception_ptr Run();

  TurnQueue& turns() { return turns_; }
  size_t UnitAt(size_t turn) const { return order_(turn); }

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
  // Whether a thread's own stack may be too small for the kernel.
  bool needs_own_stack() const;

  // The code to run. These change only while no thread works on the launch.
  backend::Kernel::FlatEntry run_flat() const { return run_flat_; }
  backend::Kernel::GroupedEntry run_grouped() const { return run_grouped_; }
  CompiledCode::VectorEntry run_vector() const { return run_vector_; }  // Null for the item form.

 private:
  void Adopt(const CompiledCode& code);
  void RunOneUnit(bool may_change_form);
  void RunUnits(bool may_change_form);
  float RunUntilPause(uint32_t threads, float nanoseconds_per_item, KernelHistory& history);
  float MeasureFirstUnits();
  void RecordForm() const;
  uint32_t ThreadsWorthUsing(float nanoseconds_per_item) const;
  void RunUnderTsan();

  const backend::Launch& launch_;
  const Machine& machine_;
  LaunchObserver* observer_;
  backend::Extent group_count_;
  size_t units_;
  uint64_t seed_;
  Permutation order_;

  backend::Kernel::FlatEntry run_flat_;
  backend::Kernel::GroupedEntry run_grouped_;
  CompiledCode::VectorEntry run_vector_ = nullptr;
  const CompiledCode* code_ = nullptr;  // Null while the form may still change.
  bool started_on_fibers_ = false;

  std::atomic<size_t> residents_ = 0;  // Of the threads whose groups have waited for others.
  std::atomic<bool> failed_ = false;
  std::exception_ptr error_;
  TurnQueue turns_;
};

}  // namespace syclemu::emulator
