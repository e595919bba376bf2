#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "tools/driver/ir_text.h"

namespace syclemu::driver {

// What SYCL_EXTERNAL leaves on a function in the IR.
inline constexpr std::string_view kExternalSection = "syclemu_external";

struct DeviceKernel {
  std::uint64_t key;  // See runtime/intrinsics/spirv/kernel_key.h.
  std::uint64_t closure_size;
  std::string entry_point;
};

struct LoweredUnit {
  ir::Module module;
  // These are by the name of a function.
  std::map<std::string, DeviceKernel> kernels;
  std::map<std::string, std::string> sub_group_sizes;
  std::map<std::string, std::string> refusals;   // Why a GPU cannot run it.
  std::map<std::string, std::uint64_t> aspects;  // What its device_has asks for.
  std::set<std::string> shared_statics;  // Each work_group_static that other units can name.
};

// Finishes the optimised IR of one translation unit: gives the calls that are declared in
// runtime/intrinsics/spirv/builtins.h their meaning, maps the C library, and replaces what llc
// cannot compile.
LoweredUnit Lower(std::string_view ir);

bool IsKernel(const ir::Global& global);
// A SYCL_EXTERNAL function that the unit defines for others, and one that it needs from them.
bool IsExport(const ir::Global& global);
bool IsImport(const ir::Global& global);

}  // namespace syclemu::driver
