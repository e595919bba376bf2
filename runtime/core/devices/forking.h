// What a forked child may not do. Each of these throws errc::runtime, and names the remedy.
#pragma once

#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

// For a call that waits. Throws if commands were in flight at the fork.
void CheckFork();

// For a call that uses `device`. Also throws if the device is hardware that the parent had opened,
// since a driver's threads and mappings do not survive a fork.
void CheckFork(const Device& device);

}  // namespace syclemu::runtime
