// The memory of an emulated device, which is host memory with a device's limits.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "emulator/report/reporter.h"
#include "runtime/backend/backend.h"

namespace syclemu::emulator {

// Thread-safe. Device memory starts out as poison.
class Memory {
 public:
  explicit Memory(const backend::DeviceDescription& device) : device_(device) {}

  // Gives null when the device's memory or the host's runs out.
  void* Allocate(const backend::Allocation& request);
  void Free(void* address, const backend::Allocation& request);

  // Count bytes against the device's memory. Charge gives false, and counts none, if it is full.
  bool Charge(uint64_t bytes);
  void Refund(uint64_t bytes) { used_ -= bytes; }

 private:
  const backend::DeviceDescription& device_;
  std::atomic<uint64_t> used_ = 0;
};

// Reports `bytes` at `address` that do not fit their allocation. `action` is such as "a copy
// reads". Gives false, unless the allocation has just gone.
[[gnu::cold]] bool ReportOverrun(const char* action, const void* address, __uint128_t bytes,
                                 const Place& place, Severity severity);

// The program has freed this USM, which commands in flight may still use.
void MarkFreed(const void* address);

// Names the allocation that `address` lies in, even if that was just freed.
void ReportInvalidFree(const void* address, const std::string& message);

// Reports a copy or fill that runs past the end of an allocation, and makes it a Marker.
void CheckBounds(backend::Command& command);

}  // namespace syclemu::emulator
