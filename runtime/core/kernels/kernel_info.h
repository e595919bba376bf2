#pragma once

#include "runtime/backend/command.h"
#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

// Throws errc::nd_range if the launch has more work-groups than can share a root barrier.
void CheckRootSync(const backend::Launch& launch, const Device& device);

}  // namespace syclemu::runtime
