// The bytes that compiler/passes/check/ adds after a private array whose address is passed on.
//
// They hold words that depend on their own addresses, so finding one needs no table. Two such words
// in a row are too unlikely to be data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace syclemu::emulator::checks {

class Redzones {
 public:
  // `begin` and `bytes` are multiples of 4. A launch that is aborted leaves its redzones on the
  // stack, so those of each command have other words.
  static void Arm(uintptr_t begin, size_t bytes, uint32_t command) {
    key_ = command * 0x85ebca6b | 1;
    for (uintptr_t at = begin; at != begin + bytes; at += 4) {
      *reinterpret_cast<uint32_t*>(at) = WordAt(at);
    }
  }
  static void Disarm(uintptr_t begin, size_t bytes) {
    std::memset(reinterpret_cast<void*>(begin), 0, bytes);
  }
  // Call when the thread starts on a launch.
  static void Forget() { key_ = 0; }

  static bool Any() { return key_ != 0; }

  // For an address on the running item's stack.
  static bool Contain(uintptr_t address) {
    const uintptr_t word = address / 4 * 4;
    uint32_t found[2];
    std::memcpy(found, reinterpret_cast<const void*>(word), sizeof found);
    return found[0] == WordAt(word) && found[1] == WordAt(word + 4);
  }

 private:
  static uint32_t WordAt(uintptr_t address) {
    return static_cast<uint32_t>(address) * 0x9e3779b1 ^ key_;
  }

  static inline __thread uint32_t key_ __attribute__((tls_model("initial-exec"))) = 0;
};

}  // namespace syclemu::emulator::checks
