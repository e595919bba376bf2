#pragma once

#include <llvm/IR/Function.h>

#include "compiler/passes/vector/built_ins.h"

namespace syclemu::compiler {

// Gives a function with the same parameters that runs `item` for each lane of a vector. `item` must
// have been through Legalise. The result keeps its variables in memory, and its barriers as calls.
llvm::Function* Widen(llvm::Function& item, const VectorLayout& layout);

}  // namespace syclemu::compiler
