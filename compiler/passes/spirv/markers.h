#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler::spirv {

// Replaces each call of the `__syclemu_` functions that runtime/intrinsics/spirv/builtins.h
// declares, by a value or by a note of device_code.h.
//
// Every function but a kernel gains three parameters: the kernel's local memory, its failure record
// and its table of device_globals. A GPU has nowhere else to keep them.
void LowerMarkers(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
