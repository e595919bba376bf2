#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <cwchar>

#include "runtime/intrinsics/host/state.h"

namespace syclemu::emulator {

using intrinsics::host::kPoison;

// The pattern is in phase with addresses, wherever a range starts.
inline std::byte PoisonAt(const std::byte* address) {
  return static_cast<std::byte>(kPoison >> reinterpret_cast<uintptr_t>(address) % 2 * 8);
}

inline void Poison(std::byte* memory, size_t bytes) {
  std::byte* const end = memory + bytes;
  for (; memory != end && reinterpret_cast<uintptr_t>(memory) % sizeof(wchar_t) != 0; ++memory) {
    *memory = PoisonAt(memory);
  }
  // The C library has the widest stores that this processor offers.
  const size_t words = (end - memory) / sizeof(wchar_t);
  std::wmemset(reinterpret_cast<wchar_t*>(memory), static_cast<wchar_t>(kPoison), words);
  for (memory += words * sizeof(wchar_t); memory != end; ++memory) *memory = PoisonAt(memory);
}

inline bool HoldsPoison(const std::byte* memory, size_t bytes) {
  const uint64_t pattern = std::rotr(kPoison, reinterpret_cast<uintptr_t>(memory) % 2 == 0 ? 0 : 8);
  for (; bytes >= 8; bytes -= 8, memory += 8) {
    if (std::memcmp(memory, &pattern, 8) != 0) return false;
  }
  for (size_t i = 0; i < bytes; ++i) {
    if (memory[i] != PoisonAt(memory + i)) return false;
  }
  return true;
}

}  // namespace syclemu::emulator
