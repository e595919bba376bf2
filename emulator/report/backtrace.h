// Finds the calls in the program's source that led to a place in syclemu.
#pragma once

#include <string>
#include <vector>

#include "emulator/report/symbolizer.h"
#include "emulator/report/unwinding.h"
#include "runtime/intrinsics/call_site.h"

namespace syclemu::emulator {

// The program's calls, innermost first, without those in syclemu and the standard library. In a
// kernel the chain ends with the kernel.
struct CallChain {
  static CallChain Of(const Backtrace& backtrace);
  // The chain of the site alone.
  static CallChain Of(intrinsics::CallSite site);

  // The innermost frame outside the system's headers, or null if there is none.
  const Frame* UserFrame() const;
  // That frame's "FILE:LINE".
  std::string UserLine() const;

  std::vector<Frame> frames;
};

inline std::string UserLine(const Backtrace& backtrace) {
  return CallChain::Of(backtrace).UserLine();
}

// Whether the site is known and lies outside syclemu's headers.
bool IsUserSite(intrinsics::CallSite site);

std::string SiteLine(intrinsics::CallSite site);

}  // namespace syclemu::emulator
