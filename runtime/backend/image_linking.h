#pragma once

#include <vector>

#include "runtime/backend/device_image.h"

namespace syclemu::backend {

// `image`, then the registered images that define the functions it needs, directly or not.
// Throws Error, naming the function, if none does.
std::vector<const DeviceImage*> ImagesToLink(const DeviceImage& image);

}  // namespace syclemu::backend
