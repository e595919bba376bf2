// The order that a schedule gives to the numbers below a count, computed without a table.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/settings/settings.h"

namespace syclemu::emulator {

// Hashes `value` into `seed`, with the finaliser of SplitMix64.
constexpr uint64_t Mix(uint64_t seed, uint64_t value) {
  uint64_t bits = seed * 0xd1342543de82ef95 + value + 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class Permutation {
 public:
  Permutation() = default;
  Permutation(Schedule::Order order, uint64_t seed, size_t count)
      : order_(order), seed_(seed), count_(count) {}

  size_t operator()(size_t turn) const {
    if (order_ == Schedule::Order::kForward) return turn;
    if (order_ == Schedule::Order::kReverse) return count_ - 1 - turn;
    // Following a cycle of a wider permutation until it re-enters the range is a permutation too.
    do {
      turn = Scramble(turn);
    } while (turn >= count_);
    return turn;
  }

 private:
  // A Feistel network over the smallest even number of bits that holds the count.
  size_t Scramble(size_t number) const {
    const int half = (static_cast<int>(std::bit_width(count_)) + 1) / 2;
    const uint64_t mask = (uint64_t{1} << half) - 1;
    for (uint64_t round = 0; round < 4; ++round) {
      const uint64_t low = number & mask;
      number = low << half | ((number >> half ^ Mix(seed_, low << 2 | round)) & mask);
    }
    return number;
  }

  Schedule::Order order_ = Schedule::Order::kForward;
  uint64_t seed_ = 0;
  size_t count_ = 0;
};

}  // namespace syclemu::emulator
