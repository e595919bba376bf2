// Small numbers for the places in the code that touch memory.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <utility>

#include "emulator/checks/program/address_range.h"
#include "emulator/report/reporter.h"
#include "runtime/backend/per_thread.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/check.h"

namespace syclemu::emulator::checks {

using intrinsics::host::AccessKind;

// One access, as a hook is told of it.
struct AccessRequest {
  bool writes() const { return kind >= AccessKind::kWrite && kind != AccessKind::kAtomicRead; }
  bool atomic() const { return kind >= AccessKind::kAtomicRead; }
  AddressRange range() const { return {address, address + bytes}; }
  // Such as "a read of 4 bytes".
  std::string ToString() const;

  uintptr_t address;
  size_t bytes;
  AccessKind kind;
  const void* code;  // Where the hook returns to.
  intrinsics::CallSite site = {};
  uint8_t alignment = 1;  // What the compiler takes the address to have.
  bool on_stack = false;  // Of a variable that the items of a hierarchical kernel share.
};

using SiteKey = std::pair<const void*, const void*>;
uint32_t LookUpSite(const SiteKey& key, intrinsics::CallSite site);

// Rises when a library is unloaded, after which its addresses may come to mean other sites.
inline std::atomic<uint32_t> site_epoch = 0;

// Call from inside the hook. Code in syclemu's headers serves many callers, so it gets a number for
// each `context`, and stands for the first line that reached it there.
inline uint32_t SiteOf(const AccessRequest& request, const void* context) {
  struct Entry {
    SiteKey key;
    uint32_t site;
    uint32_t epoch;
  };
  constexpr size_t kEntries = 251;
  auto& cache = backend::PerThread<std::array<Entry, kEntries>>::Get();
  const uint32_t epoch = site_epoch.load(std::memory_order_relaxed);

  const SiteKey key = {request.site.location != nullptr ? request.site.location : request.code,
                       context};
  Entry& entry = cache[reinterpret_cast<uintptr_t>(key.first) % kEntries];
  if (entry.key != key || entry.epoch != epoch) entry = {key, LookUpSite(key, request.site), epoch};
  return entry.site;
}

uint32_t AddSite(const Place& place);

Place PlaceOf(uint32_t site);

}  // namespace syclemu::emulator::checks
