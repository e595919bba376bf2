// Whether a read of memory that has no recorded write is one to report.
#pragma once

#include <cstddef>
#include <cstdint>

#include "emulator/checks/program/sites.h"
#include "emulator/executor/support/poison.h"
#include "emulator/report/allocations.h"

namespace syclemu::emulator::checks {

// Looking at the contents allows for writes that had no hook.
inline bool ReadsPoison(const AccessRequest& request) {
  return (request.kind == AccessKind::kRead || request.kind == AccessKind::kReadToUpdate ||
          request.kind == AccessKind::kAtomicRead || request.kind == AccessKind::kAtomicUpdate) &&
         HoldsPoison(reinterpret_cast<const std::byte*>(request.address), request.bytes);
}

bool PoisonSurrounds(const AccessRequest& request, const Block& block);

// For a read of poison. The host's writes to shared and host USM are not recorded, so there it
// takes two words of poison to rule out data that happens to look like it.
inline bool MayBeUnset(const AccessRequest& request, const Block& block) {
  return block.request.kind == backend::MemoryKind::kDevice || PoisonSurrounds(request, block);
}

// Whether the compiler reads there only to copy a struct that is partly written. The memory is an
// array that starts at `array`.
bool IsIncidental(const AccessRequest& request, uintptr_t array, size_t element_bytes);

// Optimised code from clang has such reads. Call when some of it is loaded.
void ExpectSplitCopies();

}  // namespace syclemu::emulator::checks
