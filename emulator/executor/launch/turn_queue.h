// Hands out the work of one launch to its threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace syclemu::emulator {

// A launch has one turn for each unit of work. Threads claim them in chunks. Only Claim, unclaimed
// and the two functions about single turns may be called while threads are at work.
class TurnQueue {
 public:
  struct Turns {
    bool empty() const { return begin == end; }

    size_t begin = 0;
    size_t end = 0;
  };

  // A length of chunk: each is as long as all before it, and one more.
  static constexpr size_t kDoubling = 0;

  explicit TurnQueue(size_t turns) : whole_{.end = turns} {}

  // Gives no turns once all are taken, or if `may_pause` and the time to pause has come. Each
  // thread has a `thread_index` of its own.
  Turns Claim(uint32_t thread_index, bool may_pause);
  size_t unclaimed() const;

  // `pause_time` is a value of backend::Now, or zero for never.
  void SetPace(size_t chunk, uint64_t pause_time = 0) {
    chunk_ = chunk;
    pause_time_ = pause_time;
  }

  // Memory streams faster when each thread keeps to a share of its own, until that runs out. Shares
  // that are long enough start at multiples of `alignment`. No turn may have been claimed.
  void DivideIntoShares(uint32_t threads, size_t alignment);
  bool has_shares() const { return !shares_.empty(); }

  // For units that wait for one another: from now on, turns go out one at a time and in order.
  void HandOutSingly() { singly_.store(true, std::memory_order_relaxed); }
  bool hands_out_singly() const { return singly_.load(std::memory_order_relaxed); }

 private:
  struct alignas(64) Share {
    std::atomic<size_t> next = 0;
    size_t end = 0;
  };

  Turns ClaimFrom(Share& share, bool may_pause);

  size_t chunk_ = 1;
  uint64_t pause_time_ = 0;
  std::atomic<bool> singly_ = false;
  std::vector<Share> shares_;  // If there are any, they stand in for the whole.
  Share whole_;
};

}  // namespace syclemu::emulator
