// What the program's own files put at an address.
#pragma once

#include <cstdint>

#include "emulator/checks/program/address_range.h"

namespace syclemu::emulator::checks {

struct Segment {
  enum class Kind { kNone, kVariable, kConstant, kThreadLocal };

  Kind kind = Kind::kNone;
  AddressRange range = {};
};

// Looks through the program and its libraries. Thread-local storage is the calling thread's.
Segment FindSegment(uintptr_t address);

bool IsMapped(uintptr_t address);

}  // namespace syclemu::emulator::checks
