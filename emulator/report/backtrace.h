// Finds the line of the user's own source that led to a place in syclemu.
#pragma once

#include <cstddef>
#include <string>

#include "emulator/report/unwinding.h"
#include "runtime/intrinsics/call_site.h"

namespace syclemu::emulator {

// Gives "FILE:LINE" for the innermost frame outside syclemu and the standard library. Slow: it runs
// addr2line.
std::string UserLine(const Backtrace& backtrace);

// Gives the instructions in so many bytes of code, one on each line. Slow: it runs objdump.
std::string Disassemble(const void* code, size_t bytes);

// Whether the site is known and lies outside syclemu's headers.
bool IsUserSite(intrinsics::CallSite site);

std::string SiteLine(intrinsics::CallSite site);

}  // namespace syclemu::emulator
