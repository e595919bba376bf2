// The memory of an emulated device, which is host memory with a device's limits.
#pragma once

#include <atomic>
#include <cstdint>

#include "runtime/backend/backend.h"

namespace syclemu::emulator {

// Thread-safe. Device memory starts out as poison.
class Memory {
 public:
  explicit Memory(const backend::DeviceDescription& device) : device_(device) {}

  // Gives null when the device's memory or the host's runs out.
  void* Allocate(const backend::Allocation& request);
  void Free(void* address, const backend::Allocation& request);

 private:
  const backend::DeviceDescription& device_;
  std::atomic<uint64_t> used_ = 0;
};

// Reports a copy or fill that runs past the end of an allocation, and makes it a Marker.
void CheckBounds(backend::Command& command);

}  // namespace syclemu::emulator
