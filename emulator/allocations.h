// The allocations of all emulated devices, for the checks. Thread-safe.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "emulator/report/backtrace.h"
#include "runtime/backend/backend.h"

namespace syclemu::emulator {

struct Block {
  // Such as "64 bytes of shared USM at 0x..., allocated at test.cc:12".
  std::string ToString() const;

  uintptr_t address;
  backend::Allocation request;
  const backend::DeviceDescription* device;
  Backtrace origin;
};

void AddBlock(const Block& block);
void RemoveBlock(const void* address);

// Gives the block that `address` lies in.
std::optional<Block> FindBlock(const void* address);

}  // namespace syclemu::emulator
