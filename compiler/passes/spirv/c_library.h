#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler::spirv {

// Redirects calls of the C library: <math.h> and printf to OpenCL.std instructions, and memmove,
// assert and a few more to their definitions in runtime/intrinsics/spirv/c_library.h.
void LowerCLibrary(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
