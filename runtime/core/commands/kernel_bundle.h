#pragma once

#include <cstdint>
#include <memory>
#include <sycl/kernel_bundle.hpp>
#include <vector>

#include "runtime/core/devices/platforms.h"
#include "runtime/core/kernels/constant_table.h"

namespace syclemu::runtime {

// Kernels are built when first launched, so a bundle in any state is only a selection of them.
struct Bundle {
  sycl::context context;
  std::vector<sycl::device> devices;
  std::vector<sycl::kernel_id> kernels;
  ConstantTable constants;
};

// Throws errc::kernel_not_supported unless the bundle has the kernel of that name for `device`.
void CheckInBundle(const Bundle& bundle, const void* name, const Device& device);

}  // namespace syclemu::runtime
