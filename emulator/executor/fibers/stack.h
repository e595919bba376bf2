// Memory for the stacks of fibers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace syclemu::emulator {

// Several stacks in one mapping, each above a region that faults when touched.
class StackSlab {
 public:
  static constexpr size_t kStacks = 16;
  static constexpr size_t kGuardBytes = size_t{64} << 10;

  // Throws backend::Error when the host has no room.
  explicit StackSlab(size_t stack_bytes);
  StackSlab(const StackSlab&) = delete;
  StackSlab& operator=(const StackSlab&) = delete;
  ~StackSlab();

  // At least as large as was asked.
  std::span<std::byte> stack(size_t index) const;

 private:
  void Guard(std::byte* region);

  size_t spacing_;
  std::byte* memory_;
  int protected_guards_ = 0;
  std::array<uintptr_t, kStacks> valgrind_ids_ = {};
};

}  // namespace syclemu::emulator
