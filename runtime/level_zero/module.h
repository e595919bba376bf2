#pragma once

#include "runtime/backend/device_image.h"
#include "runtime/level_zero/gpu.h"

namespace syclemu::level_zero {

// Compiles `image`, with the images that it imports from. A failure's message holds the build log.
ze::Module BuildModule(const Gpu& gpu, const backend::DeviceImage& image, bool large_grf);

}  // namespace syclemu::level_zero
