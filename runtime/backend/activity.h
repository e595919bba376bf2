// What a kernel did, for the timeline. Public headers include this, so it is C++17.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace syclemu::backend {

enum class Activity {
  kGroupMeetings,  // Barriers and collectives, once for each group that passes one.
  kSubGroupMeetings,
  kGlobalBytesLoaded,  // These five are ESIMD's.
  kGlobalBytesStored,
  kLocalBytesLoaded,
  kLocalBytesStored,
  kAtomics,
};

inline constexpr size_t kActivities = static_cast<size_t>(Activity::kAtomics) + 1;

struct ActivityCounts {
  std::array<std::atomic<uint64_t>, kActivities> counts = {};
  std::atomic<bool> measured = false;       // Neither hardware nor the vector form counts.
  std::atomic<const char*> form = nullptr;  // The emulator's name for the code that ran.
};

}  // namespace syclemu::backend
