// Fills fresh device memory with poison, at little cost. Thread-safe.
#pragma once

#include <cstddef>

#include "runtime/backend/command.h"

namespace syclemu::emulator {

// Covers whole pages with private views of one file, which cost memory only once they are written.
bool MapPoison(std::byte* memory, size_t bytes);

// Puts the work off until a command could see the memory. Most allocations are first overwritten
// by a copy or a fill, and then it is never done.
void PoisonBeforeUse(std::byte* memory, size_t bytes);
// Call before such memory is freed.
void CancelPoison(const std::byte* memory, size_t bytes);

// Exists while a command runs. By then, all that the command can see has its poison.
class PoisonSettled {
 public:
  explicit PoisonSettled(const backend::Command& command);
  PoisonSettled(const PoisonSettled&) = delete;
  PoisonSettled& operator=(const PoisonSettled&) = delete;
  ~PoisonSettled();

 private:
  bool is_kernel_;
};

}  // namespace syclemu::emulator
