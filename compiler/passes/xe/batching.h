// Each of Xe's operations makes the lanes of a sub-group meet, and on fibers the switches take
// longer than a dpas does. So operations that follow one another share a meeting, unless one needs
// another's result or the lane touches memory between them.
#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Comes after optimisation, which unrolls the loops over a tile. Makes the batches that
// simd/xe/program.h describes.
void BatchXeOperations(llvm::Module& module);

}  // namespace syclemu::compiler
