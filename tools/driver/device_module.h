#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/driver/device_globals.h"
#include "tools/driver/lowering.h"

namespace syclemu::driver {

// LLVM IR that is ready to become one SPIR-V image.
struct DeviceModule {
  std::string ir;
  std::vector<DeviceKernel> kernels;
  std::vector<std::string> imports;  // Signatures of SYCL_EXTERNAL functions.
  std::vector<std::string> exports;
  std::vector<DeviceGlobal> device_globals;
  std::uint64_t aspects = 0;  // What its functions ask for with device_has.
};

// Lowers the optimised IR of one translation unit, and splits it. Code that needs doubles, aspects,
// a sub-group size, a large closure or other units goes into a module of its own, so that what a
// device lacks stops no other kernel. Throws Error for what cannot run on a GPU.
std::vector<DeviceModule> MakeDeviceModules(std::string_view ir);

}  // namespace syclemu::driver
