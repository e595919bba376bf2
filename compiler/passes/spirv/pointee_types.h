#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler::spirv {

// LLVM's pointers have no pointee type and SPIR-V's do, so llc guesses one from each pointer's
// uses. This changes the code where llc would guess badly.
void SteerPointeeTypes(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
