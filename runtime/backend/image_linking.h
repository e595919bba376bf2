#pragma once

#include <string>
#include <vector>

#include "runtime/backend/device_image.h"

namespace syclemu::backend {

struct LinkedImages {
  std::vector<const DeviceImage*> images;
  std::string error;  // Names a function that no image defines, or is empty.
};

// `image`, then the registered images that define the functions it needs, directly or not.
LinkedImages ImagesToLink(const DeviceImage& image);

}  // namespace syclemu::backend
