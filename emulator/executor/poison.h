#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace syclemu::emulator {

// What uninitialised memory holds: a NaN in every floating-point type, and an unlikely integer.
inline constexpr uint64_t kPoison = 0xffa5ffa5ffa5ffa5;

// The pattern is in phase with addresses, wherever the range starts.
inline void Poison(std::byte* memory, size_t bytes) {
  struct Line {
    uint64_t words[9];
  };
  static constexpr Line kLine = {
      {kPoison, kPoison, kPoison, kPoison, kPoison, kPoison, kPoison, kPoison, kPoison}};
  const auto* pattern =
      reinterpret_cast<const std::byte*>(&kLine) + reinterpret_cast<uintptr_t>(memory) % 2;
  for (; bytes >= 64; bytes -= 64, memory += 64) std::memcpy(memory, pattern, 64);
  std::memcpy(memory, pattern, bytes);
}

inline bool HoldsPoison(const std::byte* memory, size_t bytes) {
  const uint64_t pattern = std::rotr(kPoison, reinterpret_cast<uintptr_t>(memory) % 2 == 0 ? 0 : 8);
  for (; bytes >= 8; bytes -= 8, memory += 8) {
    if (std::memcmp(memory, &pattern, 8) != 0) return false;
  }
  for (size_t i = 0; i < bytes; ++i) {
    if (memory[i] != static_cast<std::byte>(pattern >> i * 8)) return false;
  }
  return true;
}

}  // namespace syclemu::emulator
