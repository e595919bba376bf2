#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Makes device code give the same bits however it is optimised, and for whichever processor:
// - the C library's math functions become those of runtime/intrinsics/math/library.h;
// - a product and a sum that may be fused are fused;
// - the freedoms of -ffast-math are withdrawn.
void PinFloatingPoint(llvm::Module& module);

}  // namespace syclemu::compiler
