#include "runtime/level_zero/migration.h"

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <fstream>
#include <utility>

#include "runtime/backend/event.h"

namespace syclemu::level_zero {
namespace {

constexpr uint64_t kPatienceNanoseconds = 2'000'000'000;

std::mutex allocation_mutex;
std::atomic<size_t> allocations = 0;

// Gives text that stays the same for as long as one sleep of the thread lasts, and an empty string
// while the thread is awake.
std::string CurrentSleep(pid_t thread) {
  std::ifstream status("/proc/self/task/" + std::to_string(thread) + "/status");
  std::string sleep = "asleep";
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("State:\tR") || line.starts_with("State:\tD")) return "";
    if (line.find("ctxt_switches:") != std::string::npos) sleep += line;
  }
  return sleep;
}

}  // namespace

void MigratingMemory::NoteAllocated() {
  const std::lock_guard lock(allocation_mutex);
  ++allocations;
}

void MigratingMemory::NoteFreed() { --allocations; }

std::unique_lock<std::mutex> MigratingMemory::LockIfAbsent() {
  std::unique_lock lock(allocation_mutex);
  if (allocations != 0) lock.unlock();
  return lock;
}

ThreadWatch::ThreadWatch(pid_t thread)
    : thread_(thread),
      started_(backend::Now()),
      last_look_(started_),
      last_sleep_(CurrentSleep(thread)) {}

bool ThreadWatch::GivesUp() {
  if (backend::Now() - last_look_ < kPeriodNanoseconds) return false;
  const std::string earlier = std::exchange(last_sleep_, CurrentSleep(thread_));
  last_look_ = backend::Now();
  if (!earlier.empty() && earlier == last_sleep_) return true;
  if (last_look_ - started_ < kPatienceNanoseconds) return false;
  static std::atomic<bool> noted = false;
  if (!noted.exchange(true)) {
    std::fputs(
        "syclemu: note: a kernel has been ready for 2 s, and starts now although the program is "
        "busy. The GPU's driver may lose a write that is made to shared USM at this moment. Wait "
        "for the kernel's event, or poll it, to start the kernel safely\n",
        stderr);
  }
  return true;
}

}  // namespace syclemu::level_zero
