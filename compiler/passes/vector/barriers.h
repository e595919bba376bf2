#pragma once

#include <llvm/IR/Function.h>

namespace syclemu::compiler {

// Makes a function for one vector run all the `vectors` of a work-group. The code between barriers
// becomes loops over those. Its variables must be in registers, and its loops in LLVM's simplified
// and loop-closed forms. Afterwards the variables are in memory.
void LoopOverVectors(llvm::Function& function, unsigned vectors);

}  // namespace syclemu::compiler
