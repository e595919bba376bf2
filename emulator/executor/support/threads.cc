#include "emulator/executor/support/threads.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sched.h>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

#include "emulator/executor/support/float_mode.h"
#include "emulator/executor/support/sanitizers.h"
#include "runtime/backend/event.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator {
namespace {

using backend::Immortal;

// The ForkCount of the process in which oneTBB started its threads.
constexpr uint64_t kNowhere = UINT64_MAX;
std::atomic<uint64_t> started_in = kNowhere;

// A forked child has none of oneTBB's threads, and they may have held oneTBB's locks.
bool ThreadsWereLostInFork() { return started_in != kNowhere && !ThreadsAreStarted(); }

// oneTBB keeps to the number of cores unless it is told otherwise.
void AllowThreads(uint32_t threads) {
  static std::mutex mutex;
  static uint32_t allowed = CoreCount();
  static tbb::global_control* control = nullptr;
  const std::lock_guard lock(mutex);
  if (threads <= allowed) return;
  delete control;
  control = new tbb::global_control(tbb::global_control::max_allowed_parallelism, threads);
  allowed = threads;
}

// Each caller borrows an arena of its own, so it never waits behind, or helps with, another's work.
class Arenas {
 public:
  tbb::task_arena& Take(uint32_t threads) {
    const std::lock_guard lock(mutex_);
    for (auto arena = idle_.begin(); arena != idle_.end(); ++arena) {
      tbb::task_arena& found = **arena;
      if (found.max_concurrency() < static_cast<int>(threads)) continue;
      idle_.erase(arena);
      return found;
    }
    AllowThreads(threads);
    return *new tbb::task_arena(static_cast<int>(threads));
  }

  void PutBack(tbb::task_arena& arena) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(&arena);
  }

 private:
  // As much stack as a process's first thread usually has.
  tbb::global_control stack_size_{tbb::global_control::thread_stack_size, size_t{8} << 20};
  std::mutex mutex_;
  std::vector<tbb::task_arena*> idle_;
};

// Linux may wake a helper on its caller's core, and leave it there for longer than a test runs.
// This moves it once, and pins nothing.
void LeaveCore(int core) {
  cpu_set_t allowed;
  if (sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0)
    sched_setaffinity(0, sizeof allowed, &allowed);
}

// TSan cannot see the synchronisation inside the prebuilt oneTBB, and would report races.
bool CanUseTbb() { return !UnderTsan() && !ThreadsWereLostInFork(); }

void RunOnPlainThreads(uint32_t threads, const std::function<void()>& work) {
  std::vector<std::jthread> helpers;
  for (uint32_t i = 1; i < threads; ++i) helpers.emplace_back(work);
  work();
}

}  // namespace

uint32_t CoreCount() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return std::thread::hardware_concurrency();
  return CPU_COUNT(&cores);
}

void PrepareThreads(uint32_t threads) {
  if (threads <= 1 || !CanUseTbb()) return;
  tbb::task_arena& arena = Immortal<Arenas>().Take(threads);
  arena.initialize();
  Immortal<Arenas>().PutBack(arena);
}

bool ThreadsAreStarted() { return started_in == backend::ForkCount(); }

void RunOnThreads(uint32_t threads, const std::function<void()>& work) {
  const auto as_gpu = [&work] {
    const GpuFloatMode float_mode;
    work();
  };
  if (threads <= 1) return as_gpu();
  if (!CanUseTbb()) return RunOnPlainThreads(threads, as_gpu);

  started_in.store(backend::ForkCount(), std::memory_order_relaxed);
  tbb::task_arena& arena = Immortal<Arenas>().Take(threads);
  arena.execute([&] {
    tbb::task_group helpers;
    const auto help = [&as_gpu, caller = std::this_thread::get_id(), core = sched_getcpu()] {
      if (std::this_thread::get_id() != caller) LeaveCore(core);
      as_gpu();
    };
    for (uint32_t i = 1; i < threads; ++i) helpers.run(help);
    as_gpu();
    helpers.wait();
  });
  Immortal<Arenas>().PutBack(arena);
}

}  // namespace syclemu::emulator
