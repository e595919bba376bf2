#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace syclemu::test_driver {

// The little that the test driver reads and changes of a module.
class Spirv {
 public:
  explicit Spirv(std::span<const uint8_t> bytes);

  const void* data() const { return words_.data(); }
  size_t bytes() const { return words_.size() * sizeof(uint32_t); }

  bool NeedsFp64() const;

  // Gives the sub-group size that the kernels require. If they use sub-groups but require none,
  // they are made to require `fallback`: the CPU runtime would choose a width that no GPU has.
  uint32_t FixSubGroupSize(uint32_t fallback);

 private:
  using Instruction = std::span<const uint32_t>;

  std::vector<Instruction> Find(uint32_t opcode) const;

  std::vector<uint32_t> words_;
};

}  // namespace syclemu::test_driver
