// Small numbers for the places in the code that touch memory.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include "emulator/checks/modules.h"
#include "emulator/report/reporter.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/check.h"

namespace syclemu::emulator::checks {

using intrinsics::host::Touch;

// One access, as a hook hears of it.
struct Request {
  bool writes() const { return touch >= Touch::kWrite && touch != Touch::kAtomicRead; }
  bool atomic() const { return touch >= Touch::kAtomicRead; }
  AddressRange range() const { return {address, address + bytes}; }
  // Such as "a read of 4 bytes".
  std::string ToString() const;

  uintptr_t address;
  size_t bytes;
  Touch touch;
  const void* code;  // Where the hook returns to.
  intrinsics::CallSite site = {};
  bool on_stack = false;  // Of a variable that the items of a hierarchical kernel share.
};

using SiteKey = std::pair<const void*, const void*>;
uint32_t LookUpSite(const SiteKey& key, intrinsics::CallSite site);

// Call from inside the hook. Code in syclemu's headers serves many callers, so it gets a number for
// each `context`, and stands for the first line that reached it there.
inline uint32_t SiteOf(const Request& request, const void* context) {
  struct Entry {
    SiteKey key;
    uint32_t site;
  };
  constexpr size_t kEntries = 251;
  constinit thread_local std::array<Entry, kEntries> cache = {};

  const SiteKey key = {request.site.location != nullptr ? request.site.location : request.code,
                       context};
  Entry& entry = cache[reinterpret_cast<uintptr_t>(key.first) % kEntries];
  if (entry.key != key) entry = {key, LookUpSite(key, request.site)};
  return entry.site;
}

uint32_t AddSite(const Place& place);

Place PlaceOf(uint32_t site);

}  // namespace syclemu::emulator::checks
