#pragma once

#include <unistd.h>

#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

#include "runtime/backend/backend.h"
#include "runtime/level_zero/recycler.h"
#include "runtime/level_zero/signals.h"
#include "runtime/level_zero/work.h"

namespace syclemu::level_zero {

class Engine;

using CommandList = Recycler<ze::CommandList>::Loan;

// One command on its way through a device. Its Engine serialises the calls.
class Operation : public backend::Event {
 public:
  Operation(Engine& engine, CommandList list, const backend::QueueOptions& options);

  void* NativeHandle() override { return signal_.get(); }

  pid_t submitter() const { return submitter_; }
  ze::CommandList list() const { return list_.get(); }
  bool leaves_allocations() const { return work_.leaves_allocations; }

  void SetWork(Work work, Signals& signals);
  void Fail(std::exception_ptr error);

  // Notes unfinished work that `self` needs. If that reaches the device later, it brings `self`.
  static void Follow(const std::shared_ptr<Operation>& self, const backend::EventPtr& dependency);

  // Hands this to the device, provided that the device itself can wait for all that is unfinished
  // before it. Gives the followers for which that may now hold too.
  std::vector<std::shared_ptr<Operation>> TryAppend(bool may_migrate);
  // Whether this is a launch that has yet to be appended.
  bool MustMigrate() const { return work_.migrates && !appended_ && !error_; }
  // From here on only the engine's thread changes this, and it will not be appended if it was not.
  void Settle();

  // Gives whether this has ended, well or badly. One that was never appended runs here.
  bool Await(uint64_t nanoseconds);
  // Lets go of what the device needed. This object may be gone when it returns.
  void Finish();

 private:
  void OnReady() override;

  // Null unless `event` belongs to the same device.
  Operation* Sibling(const backend::EventPtr& event) const;
  void AppendSteps(std::vector<ze::Event>& waits);
  void RunOnHost();
  void ReadTimestamps();

  Engine& engine_;
  const bool profiling_;
  const pid_t submitter_ = gettid();
  CommandList list_;
  Work work_;
  Signal signal_;
  Signal start_signal_;  // For profiling several steps.
  std::exception_ptr error_;
  bool appended_ = false;
  bool settled_ = false;
  std::vector<backend::EventPtr> dependencies_;  // Also keeps their signals from being reused.
  std::vector<std::shared_ptr<Operation>> followers_;
};

}  // namespace syclemu::level_zero
