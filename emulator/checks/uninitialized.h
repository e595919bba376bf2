// Whether a read of memory that has no recorded write is one to report.
#pragma once

#include <cstddef>
#include <cstdint>

#include "emulator/checks/sites.h"
#include "emulator/executor/poison.h"

namespace syclemu::emulator::checks {

// Looking at the contents allows for writes that had no hook.
inline bool ReadsPoison(const Request& request) {
  return (request.touch == Touch::kRead || request.touch == Touch::kAtomicRead ||
          request.touch == Touch::kAtomicUpdate) &&
         HoldsPoison(reinterpret_cast<const std::byte*>(request.address), request.bytes);
}

// Whether the compiler reads there only to copy a struct that is partly written, or to set a
// bit-field. The memory is an array that starts at `array`. Slow the first time at each site.
bool IsIncidental(const Request& request, uintptr_t array, size_t element_bytes);

// Clang's code has reads that the source does not. Call when some of it is loaded.
void ExpectCodeOfClang(bool optimized);

}  // namespace syclemu::emulator::checks
