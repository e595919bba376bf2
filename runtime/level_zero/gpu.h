#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/backend/device_description.h"
#include "runtime/level_zero/ze_types.h"

namespace syclemu::level_zero {

// A device's handles, and what the driver says about it.
struct Gpu {
  ze::Context context = nullptr;
  ze::Device device = nullptr;
  backend::DeviceDescription description;

  uint32_t compute_group = 0;  // The ordinal of the command queue group that runs everything.
  size_t max_fill_pattern = 0;
  ze::GroupCount max_group_count = {};
  bool migrates_shared_memory = false;  // In the driver's library, as migration.h describes.
  double nanoseconds_per_tick = 0;
  uint64_t timestamp_mask = 0;  // The bits that the device's clock and events have in common.
};

Gpu DescribeGpu(ze::Driver driver, ze::Context context, ze::Device device);

}  // namespace syclemu::level_zero
