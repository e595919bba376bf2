// Philox4x32-10, from Salmon and others, "Parallel random numbers: as easy as 1, 2, 3" (2011).
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace syclemu::mkl {

class Philox {
 public:
  using Seed = std::uint64_t;
  // Next gives a number below this.
  static constexpr std::uint64_t kModulus = std::uint64_t{1} << 32;
  // The specification makes a real number of the word as a signed integer.
  static constexpr bool kIsSigned = true;

  // The key, then the counter's low and high halves.
  explicit Philox(std::initializer_list<Seed> seeds)
      : key_(Item(seeds, 0)), low_(Item(seeds, 1)), high_(Item(seeds, 2)) {}

  std::uint32_t Next() {
    if (!has_block_) MakeBlock();
    const std::uint32_t word = block_[position_];
    if (++position_ == 4) Advance(1, 0, 0);
    return word;
  }

  // `count` has the 64-bit digits of a number of words, lowest first.
  void Skip(std::initializer_list<std::uint64_t> count) {
    const std::uint32_t position = position_ + Item(count, 0) % 4;
    Advance(Item(count, 0) >> 2 | Item(count, 1) << 62, Item(count, 1) >> 2 | Item(count, 2) << 62,
            0);
    Advance(position / 4, 0, position % 4);
  }

 private:
  static std::uint64_t Item(std::initializer_list<std::uint64_t> list, std::size_t index) {
    return index < list.size() ? list.begin()[index] : 0;
  }

  void Advance(std::uint64_t low, std::uint64_t high, std::uint32_t position) {
    low_ += low;
    high_ += high + (low_ < low ? 1 : 0);
    position_ = position;
    has_block_ = false;
  }

  void MakeBlock() {
    std::uint32_t c0 = low_, c1 = low_ >> 32, c2 = high_, c3 = high_ >> 32;
    std::uint32_t k0 = key_, k1 = key_ >> 32;
    for (int round = 0; round < 10; ++round) {
      const std::uint64_t first = std::uint64_t{0xD2511F53} * c0;
      const std::uint64_t second = std::uint64_t{0xCD9E8D57} * c2;
      c0 = (second >> 32) ^ c1 ^ k0;
      c1 = second;
      c2 = (first >> 32) ^ c3 ^ k1;
      c3 = first;
      k0 += 0x9E3779B9;
      k1 += 0xBB67AE85;
    }
    block_[0] = c0;
    block_[1] = c1;
    block_[2] = c2;
    block_[3] = c3;
    has_block_ = true;
  }

  std::uint64_t key_;
  std::uint64_t low_;  // With `high_`, the counter of the block that the next word is in.
  std::uint64_t high_;
  std::uint32_t block_[4] = {};
  std::uint32_t position_ = 0;
  bool has_block_ = false;
};

}  // namespace syclemu::mkl
