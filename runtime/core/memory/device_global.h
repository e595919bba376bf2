#pragma once

#include "runtime/backend/device_image.h"
#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

// The table in which the kernels of `image` find their device_globals. Null if they use none, and
// on the emulator, which does not run the image.
const backend::DeviceGlobalPlace* DeviceGlobalPlaces(const backend::DeviceImage& image,
                                                     const Device& device);

}  // namespace syclemu::runtime
