// Where USM and buffers lie under --check: in one range of addresses, with gaps between them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "emulator/checks/shadow/address_lock.h"
#include "emulator/checks/shadow/shadow.h"
#include "emulator/report/allocations.h"

namespace syclemu::emulator::checks {

// One allocation, live or freed, with the gaps on both sides.
class Chunk {
 public:
  static constexpr uint32_t kLive = ~uint32_t{0};

  // Any lock on a chunk lets a thread read the members, and use the shadow of the locked bytes. To
  // change a member, lock all addresses.
  using Lock = AddressLock<Chunk, Shadow::kPageShift>;

  bool Holds(uintptr_t address, size_t bytes) const {
    return block.Contains(address) && bytes <= block.request.bytes - (address - block.address);
  }

  uint32_t freed_at = kLive;  // On the timeline's clock.
  bool returned = false;      // The runtime has given it back, and it has no shadow.
  Shadow shadow;
  Block block;

 private:
  friend class Heap;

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
  static Chunk* ChunkAt(uintptr_t address) {
    const size_t offset = address - base_;
    if (offset >= reserved_) return nullptr;
    return std::atomic_ref(chunks_[offset / kSlotBytes]).load(std::memory_order_acquire);
  }

  // Sets the block's address, and gives false if there is no room. The memory is zero.
  static bool Allocate(Block& block);
  // `now` is the time on the timeline's clock.
  static void Free(const void* address, uint32_t now);

 private:
  static constexpr size_t kSlotBytes = size_t{64} << 10;

  static Chunk* TakeChunk(size_t bytes);

  static inline uintptr_t base_ = 0;
  static inline size_t reserved_ = 0;
  static inline Chunk** chunks_ = nullptr;  // One entry for each slot.
};

}  // namespace syclemu::emulator::checks
