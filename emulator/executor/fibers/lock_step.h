// The lanes of one sub-group that wait for the others to catch up. A GPU runs them in lock-step.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "emulator/executor/fibers/fiber.h"

namespace syclemu::emulator {

class WaitingLanes {
 public:
  bool empty() const { return lanes_ == 0; }
  // The linear local id of the sub-group's first item.
  uint32_t first() const { return first_; }

  // All that wait at one time must be of one sub-group.
  void Add(Fiber& fiber, uint32_t lane, uint32_t position) {
    first_ = fiber.index - lane;
    lanes_ |= uint32_t{1} << lane;
    fibers_[lane] = &fiber;
    positions_[lane] = position;
  }

  // Removes those that are furthest behind in the kernel, and gives them in the order of their
  // lanes.
  FiberList TakeRearmost() {
    uint32_t lowest = UINT32_MAX;
    for (uint32_t left = lanes_; left != 0; left &= left - 1) {
      lowest = std::min(lowest, positions_[std::countr_zero(left)]);
    }
    FiberList rearmost;
    for (uint32_t left = lanes_; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (positions_[lane] != lowest) continue;
      rearmost.PushBack(*fibers_[lane]);
      lanes_ &= ~(uint32_t{1} << lane);
    }
    return rearmost;
  }

 private:
  uint32_t lanes_ = 0;
  uint32_t first_ = 0;
  std::array<Fiber*, 32> fibers_ = {};
  std::array<uint32_t, 32> positions_ = {};
};

}  // namespace syclemu::emulator
