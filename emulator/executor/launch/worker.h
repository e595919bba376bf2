// What one thread needs to run kernels.
#pragma once

#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "emulator/executor/deadlock/spin_detector.h"
#include "emulator/executor/deadlock/stall.h"
#include "emulator/executor/fibers/fiber.h"
#include "emulator/executor/fibers/work_group.h"
#include "emulator/executor/launch/faults.h"
#include "emulator/executor/launch/kernel_run.h"

namespace syclemu::emulator {

// A worker runs one group after another. When a group only spins, the worker parks it and admits
// more, as many as the device keeps resident. A group never moves to another thread.
class Worker {
 public:
  static Worker& OfThisThread();
  // The worker whose kernel is calling.
  static Worker& Current() { return WorkGroup::Current().worker(); }

  // Runs the turns `first`, and then those that it can claim. Errors go to run.Fail.
  void Work(KernelRun& run, uint32_t thread_index = 0, TurnQueue::Turns first = {});

  // Fails the kernel, and abandons all of this thread's work-items without unwinding them.
  [[noreturn]] void Abort(std::exception_ptr error);

  // Called when all items of the current group that could run have yielded. Takes the fiber with
  // which that group is to go on, and gives the fiber to run now.
  Fiber& Rotate(Fiber& continuation, bool progressed);

  // Takes back the last `count` turns that were given to the current group's own loop.
  void TakeBack(size_t count) { turns_.begin -= count; }

  KernelRun& run() const { return *run_; }
  FiberPool& fibers() const { return *fibers_; }
  SpinDetector& spin_detector() { return spin_detector_; }

 private:
  static void FiberMain();

  void RunResidents();
  void RunUnits(WorkGroup& group);
  WorkGroup& AddResident(Fiber& base);
  void Admit();
  bool AdmitMore(size_t limit);
  void Retire();
  void OnStalledRound();
  void OnProgress() {
    stalled_since_ = 0;
    stall_.reset();
  }
  Fiber& NextResident();
  void Tidy(bool aborted);

  FaultHandlers fault_handlers_;
  Fiber home_;
  std::map<size_t, FiberPool> pools_;  // By stack size.
  std::vector<std::unique_ptr<WorkGroup>> groups_;
  SpinDetector spin_detector_;

  // For the kernel in hand.
  KernelRun* run_ = nullptr;
  FiberPool* fibers_ = nullptr;
  uint32_t thread_index_ = 0;
  TurnQueue::Turns turns_;
  size_t residents_ = 0;
  size_t counted_residents_ = 0;  // Against the device's limit.
  std::deque<Fiber*> parked_;     // One for each resident but the running one.
  size_t stalled_rotations_ = 0;
  uint64_t stalled_since_ = 0;
  uint64_t yielded_at_ = 0;
  std::optional<Stall> stall_;
  sigjmp_buf abort_target_ = {};
};

}  // namespace syclemu::emulator
