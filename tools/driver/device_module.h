#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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
};

// Finishes the optimised IR of one translation unit: gives the calls that are declared in
// runtime/intrinsics/spirv/builtins.h their meaning, and maps the C library's math and assert.
//
// Kernels that need doubles, a sub-group size, a large closure or other units go into modules of
// their own, so that what a device lacks stops no other kernel. Throws Error for what cannot run on
// a GPU.
std::vector<DeviceModule> MakeDeviceModules(std::string_view ir);

}  // namespace syclemu::driver
