#pragma once

#include <cstdint>

#include "runtime/backend/activity.h"
#include "runtime/intrinsics/attributes.h"

namespace syclemu::intrinsics::host {

enum class Tally : uint64_t {};  // A type of its own, which a kernel's stores cannot alias.

// This thread's counts for the running kernel. Null unless a timeline is being written.
extern __thread Tally* tallies __attribute__((tls_model("initial-exec")));

SYCLEMU_INLINE void Count(backend::Activity activity, uint64_t amount) {
  if (__builtin_expect(static_cast<long>(tallies != nullptr), 0) != 0) {
    Tally& tally = tallies[static_cast<int>(activity)];
    tally = Tally{static_cast<uint64_t>(tally) + amount};
  }
}

}  // namespace syclemu::intrinsics::host
