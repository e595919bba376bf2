// Captures the calls that led here, cheaply enough for every allocation.
#pragma once

#include <array>
#include <cstdint>

namespace syclemu::emulator {

// Addresses of code, innermost first. The first zero ends them.
using Backtrace = std::array<uintptr_t, 24>;

// In a signal handler, this starts at the interrupted instruction. The result lasts for ever.
const Backtrace& CaptureBacktrace();

}  // namespace syclemu::emulator
