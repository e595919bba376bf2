// What is known of each Intel GPU from its architecture alone. Profiles and hardware share it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/backend/device_description.h"

namespace syclemu::backend {

// An entry point takes up to three pointers besides the closure.
inline constexpr size_t kHiddenArgumentBytes = 3 * sizeof(void*);

struct Architecture {
  // Each has all that the one before has.
  enum class Generation : uint8_t { kXeLpOrOlder, kXeHpg, kXeHpcOrNewer };

  std::string_view name;  // As ocloc spells it.
  uint32_t major, minor;  // Of the IP version.
  Generation generation = Generation::kXeLpOrOlder;
  bool dpas = false;
  bool dpasw = false;
};

std::span<const Architecture> Architectures();

// Both give null for an unknown one. A name may have any case, `_` for `-`, or be a usual alias.
const Architecture* FindArchitecture(std::string_view name);
const Architecture* FindArchitecture(uint32_t ip_version);

// Sets the architecture's name and the features that follow from it.
void Describe(const Architecture& architecture, DeviceDescription& description);

}  // namespace syclemu::backend
