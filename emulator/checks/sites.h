// Small numbers for the places in the code that touch memory.
#pragma once

#include <cstdint>
#include <string>

#include "emulator/report/reporter.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/check.h"

namespace syclemu::emulator::checks {

using intrinsics::host::Touch;

// One access, as a hook hears of it.
struct Request {
  bool writes() const { return touch >= Touch::kWrite && touch != Touch::kAtomicRead; }
  bool atomic() const { return touch >= Touch::kAtomicRead; }
  // Such as "a 4-byte read".
  std::string ToString() const;

  uintptr_t address;
  size_t bytes;
  Touch touch;
  const void* code;  // Where the hook returns to.
  intrinsics::CallSite site = {};
};

// Call from inside the hook. Code in syclemu's headers serves many callers, so it gets a number for
// each `context`, and stands for the first line that reached it there.
uint32_t SiteOf(const Request& request, const void* context);
uint32_t AddSite(const Place& place);

Place PlaceOf(uint32_t site);

}  // namespace syclemu::emulator::checks
