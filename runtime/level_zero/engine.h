// Feeds one device, and turns the ends of its commands into completions in the event graph.
//
// A command goes to the device as soon as all that it still waits for is there too, with those
// events as its wait list. Behind anything else, such as a host task, it stays on the host: the
// device never waits for the host, so a blocked command stalls no other. A launch that has
// stayed on the host may then be held for a thread of the program, as migration.h explains.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "runtime/backend/backend.h"
#include "runtime/level_zero/gpu.h"
#include "runtime/level_zero/kernels.h"
#include "runtime/level_zero/migration.h"
#include "runtime/level_zero/operation.h"

namespace syclemu::level_zero {

// Thread-safe. Never destroy one that has had a command: its thread runs until the process ends.
class Engine {
 public:
  explicit Engine(Gpu gpu) : gpu_(std::move(gpu)) {}

  const Gpu& gpu() const { return gpu_; }
  Kernels& kernels() { return kernels_; }

  CommandList BorrowCommandList();

  backend::EventPtr Submit(backend::Command command,
                           std::span<const backend::EventPtr> dependencies, const CommandList& list,
                           const backend::QueueOptions& options);

  // Takes an operation whose dependencies are complete. Does not block.
  void Watch(Operation& operation);

  // Gives what `calls` throws. Once the device is lost, gives that error without calling it.
  std::exception_ptr Attempt(const std::function<void()>& calls);

 private:
  // These three need append_mutex_.
  static void AppendWithFollowers(Operation& operation, bool may_migrate);
  void Hold(Operation& launch);
  void AppendHeld();

  // The engine's own thread.
  [[noreturn]] void Run();
  void TakeReady(std::vector<Operation*>& running);
  void AppendHeldIfOverdue();
  void ReleaseAllocations(const Operation& ended);

  const Gpu gpu_;
  Kernels kernels_{gpu_};
  Signals plain_signals_{gpu_, false};
  Signals timed_signals_{gpu_, true};
  Recycler<ze::CommandList> lists_;
  std::once_flag started_;

  // Guards command lists, kernels' arguments, and operations until they settle.
  std::mutex append_mutex_;
  std::vector<Operation*> held_;
  bool errand_posted_ = false;

  // For the engine's thread alone.
  std::optional<ThreadWatch> watch_;  // Set whenever a launch is held.
  std::set<ze::CommandList> lists_with_allocations_;

  // May be taken with GraphMutex held.
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Operation*> ready_;
  std::exception_ptr loss_;
};

}  // namespace syclemu::level_zero
