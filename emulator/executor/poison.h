#pragma once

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

}  // namespace syclemu::emulator
