#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace syclemu::emulator::checks {

// A time for each key, zero at first. It is a trie whose nodes are shared between copies, so a copy
// is free, and a join costs only what the two clocks do not share.
class VectorClock {
 public:
  bool empty() const { return root_ == nullptr; }
  uint32_t At(uint64_t key) const;

  void Raise(uint64_t key, uint32_t time);

  // Raises each time to that of `other`. Gives the number of nodes that it had to compare.
  size_t Join(const VectorClock& other) {
    return other.empty() || other.root_ == root_ ? 0 : JoinSome(other);
  }

 private:
  size_t JoinSome(VectorClock other);
  void Grow();

  std::shared_ptr<void> root_;
  int height_ = 0;  // A leaf's is zero.
};

}  // namespace syclemu::emulator::checks
