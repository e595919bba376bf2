#include "emulator/executor/launch/turn_queue.h"

#include <algorithm>

#include "runtime/backend/event.h"

namespace syclemu::emulator {

size_t TurnQueue::unclaimed() const {
  size_t turns = whole_.end - whole_.next;
  for (const Share& share : shares_) turns += share.end - share.next;
  return turns;
}

TurnQueue::Turns TurnQueue::ClaimFrom(Share& share, bool may_pause) {
  size_t begin = share.next.load(std::memory_order_relaxed);
  while (begin < share.end) {
    if (pause_time_ != 0 && may_pause && begin != 0 && backend::Now() > pause_time_) break;
    const size_t chunk = chunk_ == kDoubling ? begin + 1 : chunk_;
    const size_t count = hands_out_singly() ? 1 : std::min(chunk, share.end - begin);
    if (share.next.compare_exchange_weak(begin, begin + count, std::memory_order_relaxed)) {
      return {begin, begin + count};
    }
  }
  return {};
}

TurnQueue::Turns TurnQueue::Claim(uint32_t thread_index, bool may_pause) {
  const size_t first = hands_out_singly() ? 0 : thread_index;
  for (size_t i = 0; i < shares_.size(); ++i) {
    const Turns turns = ClaimFrom(shares_[(first + i) % shares_.size()], may_pause);
    if (!turns.empty()) return turns;
  }
  return ClaimFrom(whole_, may_pause);
}

void TurnQueue::DivideIntoShares(uint32_t threads, size_t alignment) {
  shares_ = std::vector<Share>(threads);
  size_t length = whole_.end / threads;
  if (length > alignment) length -= length % alignment;
  for (uint32_t i = 0; i < threads; ++i) {
    shares_[i].next = length * i;
    shares_[i].end = i + 1 == threads ? whole_.end : length * (i + 1);
  }
  whole_.next = whole_.end;
}

}  // namespace syclemu::emulator
