#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/driver/device_globals.h"

namespace syclemu::driver {

// What SYCL_EXTERNAL leaves on a function in the IR.
inline constexpr std::string_view kExternalSection = "syclemu_external";

struct DeviceKernel {
  std::uint64_t key;  // See runtime/intrinsics/spirv/kernel_key.h.
  std::uint64_t closure_size;
  std::string entry_point;
};

// LLVM IR that is ready to become one SPIR-V image.
struct DeviceModule {
  std::string ir;
  std::vector<DeviceKernel> kernels;
  std::vector<std::string> imports;  // Signatures of SYCL_EXTERNAL functions.
  std::vector<std::string> exports;
  std::vector<DeviceGlobal> device_globals;
  std::uint64_t aspects = 0;  // What its functions ask for with device_has.
};

// Finishes the optimised IR of one translation unit: gives the calls that are declared in
// runtime/intrinsics/spirv/builtins.h their meaning, and maps the C library's math and assert.
//
// Code that needs doubles, aspects, a sub-group size, a large closure or other units goes into a
// module of its own, so that what a device lacks stops no other kernel. Throws Error for what
// cannot run on a GPU.
std::vector<DeviceModule> MakeDeviceModules(std::string_view ir);

}  // namespace syclemu::driver
