#pragma once

#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

// The device whose physical_mem is mapped at `pointer`, or null.
const Device* DeviceOfMapping(const void* pointer, const Context& context);

}  // namespace syclemu::runtime
