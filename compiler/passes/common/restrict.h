// `__restrict` promises that nothing else writes the memory during the call, and LLVM moves
// accesses across barriers on the strength of that. Kernels put it on memory that other work-items
// write.
#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Takes the promise from the parameters of each function in which a work-item may wait for others.
void DropRestrictAroundBarriers(llvm::Module& module);

}  // namespace syclemu::compiler
