// What the program's own files put at an address.
#pragma once

#include <cstddef>
#include <cstdint>

namespace syclemu::emulator::checks {

struct AddressRange {
  static AddressRange At(const void* address, size_t bytes) {
    return {reinterpret_cast<uintptr_t>(address), reinterpret_cast<uintptr_t>(address) + bytes};
  }
  template <class T>
  static AddressRange Of(const T& object) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    return At(static_cast<const void*>(&object), sizeof(T));
  }

  bool Contains(uintptr_t address) const { return address - begin < end - begin; }
  bool Covers(AddressRange other) const { return begin <= other.begin && other.end <= end; }

  uintptr_t begin;
  uintptr_t end;
};

struct Segment {
  enum class Kind { kNone, kVariable, kConstant, kThreadLocal };

  Kind kind = Kind::kNone;
  AddressRange range = {};
};

// Looks through the program and its libraries. Thread-local storage is the calling thread's.
Segment FindSegment(uintptr_t address);

bool IsMapped(uintptr_t address);

}  // namespace syclemu::emulator::checks
