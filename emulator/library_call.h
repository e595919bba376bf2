#pragma once

#include <cstdint>

#include "emulator/report/reporter.h"
#include "runtime/backend/library_call.h"

namespace syclemu::emulator {

// Runs the call on the operands themselves. An operand that runs past the end of its allocation is
// reported at `submitted_at`, and ends the call with backend::Error.
void RunLibraryCall(const backend::LibraryCall& call, const Place& submitted_at, uint32_t threads);

}  // namespace syclemu::emulator
