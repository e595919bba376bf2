// Where USM and buffers lie under --check: in one range of addresses, with gaps between them.
#pragma once

#include <sched.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "emulator/checks/shadow.h"
#include "emulator/report/allocations.h"

namespace syclemu::emulator::checks {

// One allocation, live or freed, with the gaps on both sides. It guards itself as a spin lock.
class Plot {
 public:
  static constexpr uint32_t kLive = ~uint32_t{0};

  void lock() {
    while (locked_.exchange(true, std::memory_order_acquire)) sched_yield();
  }
  void unlock() { locked_.store(false, std::memory_order_release); }

  bool Holds(uintptr_t address, size_t bytes) const {
    return block.Contains(address) && bytes <= block.request.bytes - (address - block.address);
  }

  uint32_t freed_at = kLive;  // On the timeline's clock.
  bool returned = false;      // The runtime has given it back, and it has no shadow.
  Shadow shadow;
  Block block;

 private:
  friend class Heap;

  std::atomic<bool> locked_ = false;
  uintptr_t start_ = 0;
  size_t bytes_ = 0;
};

// The whole range can be read and written, so a program survives the faults that are reported.
// Thread-safe.
class Heap {
 public:
  // Throws backend::Error if the host has no room.
  static void Reserve();

  // Gives null for an address that no allocation is near.
  static Plot* PlotAt(uintptr_t address) {
    const size_t offset = address - base_;
    if (offset >= reserved_) return nullptr;
    return std::atomic_ref(plots_[offset / kSlotBytes]).load(std::memory_order_acquire);
  }

  // Sets the block's address, and gives false if there is no room. The memory is zero.
  static bool Allocate(Block& block);
  static void Free(const void* address);

 private:
  static constexpr size_t kSlotBytes = size_t{64} << 10;

  static Plot* TakePlot(size_t bytes);

  static inline uintptr_t base_ = 0;
  static inline size_t reserved_ = 0;
  static inline Plot** plots_ = nullptr;  // One entry for each slot.
};

}  // namespace syclemu::emulator::checks
