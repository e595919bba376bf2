// What the checks remember of an access.
#pragma once

#include <cstdint>

namespace syclemu::emulator::checks {

// The scope of an atomic or a fence, as far as the checks tell scopes apart.
enum SyncScope : uint32_t { kSubGroup, kWorkGroup, kDevice };

struct AccessRecord {
  static constexpr uint32_t kHost = ~uint32_t{0};

  explicit operator bool() const { return command != 0; }

  uint32_t command = 0;  // Its id on the timeline, or kHost.
  uint32_t item = 0;     // Counted group by group.
  uint32_t time = 0;     // On the clock of the item's group, or for the host on the timeline's.
  uint32_t site : 27 = 0;
  bool writes : 1 = false;
  bool copies_unset : 1 = false;  // It copied memory that nothing had written.
  bool atomic : 1 = false;
  SyncScope scope : 2 = kDevice;
};

// What a report can say of why two accesses race.
struct Cause {
  const char* note = nullptr;
  bool tolerated = false;
  bool is_lock_step = false;
};

}  // namespace syclemu::emulator::checks
