#include "emulator/host_deadlock.h"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "emulator/executor/deadlock/host_threads.h"
#include "emulator/report/reporter.h"

namespace syclemu::emulator {
namespace {

constexpr uint64_t kNanosecondsBeforeWarning = 5'000'000'000;

// By thread, how often it has run. Empty unless all other threads sleep with no time limit.
std::optional<std::map<int, uint64_t>> OtherSleepers() {
  const std::vector<int> threads = ThreadIds();
  if (threads.empty()) return std::nullopt;
  std::map<int, uint64_t> sleepers;
  for (const int thread : threads) {
    if (thread == gettid()) continue;
    const std::optional<uint64_t> switches = SwitchesOfSleeper(thread);
    if (!switches) return std::nullopt;
    sleepers[thread] = *switches;
  }
  return sleepers;
}

bool CanNeverEnd(const backend::Event& awaited) {
  const auto earlier = OtherSleepers();
  if (!earlier || CanBeWokenFromOutside()) return false;
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  if (OtherSleepers() != earlier) return false;
  const std::lock_guard lock(backend::GraphMutex());
  return backend::ReadyWork() == 0 && awaited.status() != backend::Event::Status::kComplete;
}

void ReportWait(Severity severity, const std::string& verb) {
  Report(ReportKind::kDeadlock, severity, Place::Of({}), [&] {
    return Finding{"the host " + verb + " for a command that waits for a live host accessor",
                   {"destroy the host accessor before this wait"}};
  });
}

}  // namespace

void OnBlockedWait(const backend::Event& awaited, uint64_t blocked_since) {
  if (CanNeverEnd(awaited)) {
    ReportWait(Severity::kFatal, "waits");
  } else if (backend::Now() - blocked_since > kNanosecondsBeforeWarning) {
    ReportWait(Severity::kTolerated, "has waited 5 s");
    if (LevelOf(ReportKind::kDeadlock, Severity::kTolerated) != CheckLevel::kError) return;
  } else {
    return;
  }
  // The wait may be in a destructor, so an exception is no way out.
  std::fflush(stdout);
  _exit(1);
}

}  // namespace syclemu::emulator
