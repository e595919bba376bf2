#include "tests/level_zero/driver/spirv.h"

#include <algorithm>
#include <cstring>

namespace syclemu::test_driver {
namespace {

constexpr size_t kHeaderWords = 5;
constexpr uint32_t kOpEntryPoint = 15;
constexpr uint32_t kOpExecutionMode = 16;
constexpr uint32_t kOpCapability = 17;
constexpr uint32_t kOpDecorate = 71;
constexpr uint32_t kCapabilityFloat64 = 10;
constexpr uint32_t kCapabilitySubgroupDispatch = 58;
constexpr uint32_t kModeSubgroupSize = 35;
constexpr uint32_t kDecorationBuiltIn = 11;
constexpr uint32_t kFirstSubGroupBuiltIn = 36;

}  // namespace

Spirv::Spirv(std::span<const uint8_t> bytes) : words_(bytes.size() / sizeof(uint32_t)) {
  std::memcpy(words_.data(), bytes.data(), this->bytes());
}

// An instruction's first word has its length in the upper half, and its opcode in the lower.
std::vector<Spirv::Instruction> Spirv::Find(uint32_t opcode) const {
  std::vector<Instruction> found;
  for (size_t at = kHeaderWords; at < words_.size() && words_[at] >> 16 != 0;) {
    const Instruction instruction(&words_[at], words_[at] >> 16);
    if ((instruction[0] & 0xffff) == opcode) found.push_back(instruction);
    at += instruction.size();
  }
  return found;
}

bool Spirv::NeedsFp64() const {
  return std::ranges::any_of(Find(kOpCapability),
                             [](Instruction words) { return words[1] == kCapabilityFloat64; });
}

uint32_t Spirv::FixSubGroupSize(uint32_t fallback) {
  for (const Instruction mode : Find(kOpExecutionMode)) {
    if (mode[2] == kModeSubgroupSize) return mode[3];
  }
  const bool uses_sub_groups = std::ranges::any_of(Find(kOpDecorate), [](Instruction words) {
    return words[2] == kDecorationBuiltIn && words[3] >= kFirstSubGroupBuiltIn;
  });
  if (!uses_sub_groups) return fallback;

  std::vector<uint32_t> modes;
  const uint32_t* after_entry_points = words_.data() + kHeaderWords;
  for (const Instruction entry : Find(kOpEntryPoint)) {
    modes.insert(modes.end(), {4 << 16 | kOpExecutionMode, entry[2], kModeSubgroupSize, fallback});
    after_entry_points = entry.data() + entry.size();
  }
  words_.insert(words_.begin() + (after_entry_points - words_.data()), modes.begin(), modes.end());
  words_.insert(words_.begin() + kHeaderWords,
                {2 << 16 | kOpCapability, kCapabilitySubgroupDispatch});
  return fallback;
}

}  // namespace syclemu::test_driver
