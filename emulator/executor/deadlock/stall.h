// Watches a thread whose work-items all spin, and proves it if they can never stop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "emulator/executor/deadlock/spin_detector.h"
#include "emulator/executor/support/permutation.h"

namespace syclemu::emulator {

inline uint64_t MixBytes(uint64_t seed, const void* data, size_t bytes) {
  return Mix(seed, std::hash<std::string_view>()({static_cast<const char*>(data), bytes}));
}

// The proof has four parts. Each resident group keeps coming back to a state that it had before.
// No allocation changes meanwhile. Every other thread of the process is stalled likewise, or sleeps
// throughout and with no time limit. And no signal or other process can wake the program.
class Stall {
 public:
  Stall();
  Stall(const Stall&) = delete;
  Stall& operator=(const Stall&) = delete;
  ~Stall();

  // Whether any thread has one.
  static bool AnyExists();

  // Takes the fingerprint of one of the thread's `residents`, when all its items have yielded.
  void Observe(const void* group, uint64_t fingerprint, size_t residents);

  // Call often: it takes several calls, over some time, to give true.
  bool IsDeadlock();

 private:
  struct Cycle {
    SpinDetector detector;
    bool closed = false;
  };

  struct Snapshot {
    uint64_t epoch;                    // Changes whenever a stall starts or ends.
    std::map<int, uint64_t> laps;      // By thread: how often all its groups have closed a cycle.
    std::map<int, uint64_t> sleepers;  // The other threads, each with its SwitchesOfSleeper.
    uint64_t memory;
  };

  static std::optional<Snapshot> TakeSnapshot();

  std::map<const void*, Cycle> cycles_;
  size_t closed_ = 0;
  uint64_t next_look_ = 0;
  std::optional<Snapshot> earlier_;
};

}  // namespace syclemu::emulator
