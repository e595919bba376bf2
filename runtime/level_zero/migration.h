// Keeps the driver's migration of shared USM from losing the program's writes.
//
// On a discrete GPU, Intel's driver migrates every shared allocation inside the append of any
// launch. It copies the pages first and protects them afterwards, so a write in between is lost.
// A launch that waited for the host is therefore appended by a thread of the program, inside a SYCL
// call, where that thread cannot be writing.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <mutex>
#include <string>

namespace syclemu::level_zero {

// Counts the process's shared allocations that the driver migrates in that way. Thread-safe.
class MigratingMemory {
 public:
  static void NoteAllocated();
  static void NoteFreed();

  // Gives a lock that is held only if there is no such allocation. While the lock is held, the
  // program gets none.
  static std::unique_lock<std::mutex> LockIfAbsent();
};

// Decides when to stop waiting for a thread's next SYCL call, which may never come.
class ThreadWatch {
 public:
  static constexpr uint64_t kPeriodNanoseconds = 20'000'000;

  explicit ThreadWatch(pid_t thread);

  // True once the thread has slept through a whole period, or has ended. True with a note on
  // standard error once it has been busy for two seconds. Call this at least once a period.
  bool GivesUp();

 private:
  pid_t thread_;
  uint64_t started_;
  uint64_t last_look_;
  std::string last_sleep_;
};

}  // namespace syclemu::level_zero
