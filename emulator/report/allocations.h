// The allocations of all emulated devices, for reports. Thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "emulator/report/backtrace.h"
#include "runtime/backend/backend.h"

namespace syclemu::emulator {

struct Block {
  bool Contains(uintptr_t place) const { return place - address < request.bytes; }

  // Such as "the allocation is 64 bytes of shared USM at 0x..., made at test.cc:12".
  std::string ToString() const;

  uintptr_t address = 0;
  backend::Allocation request = {};
  const backend::DeviceDescription* device = nullptr;
  const Backtrace* origin = nullptr;
  const Backtrace* freed = nullptr;
};

void AddBlock(const Block& block);
void MarkBlockFreed(const void* address, const Backtrace& where);
void RemoveBlock(const void* address);

// Visits those that are not freed. `visit` must not call the functions here.
void ForEachBlock(const std::function<void(const Block&)>& visit);

// Gives the block that `address` lies in.
std::optional<Block> FindBlock(const void* address);
// Gives how many bytes of that block lie from `address` on, or SIZE_MAX if there is none.
size_t RoomAt(const void* address);
// Looks among the last few that were removed, too.
std::optional<Block> FindRecentBlock(const void* address);

}  // namespace syclemu::emulator
