#pragma once

#include <llvm/IR/Function.h>

#include "compiler/passes/vector/built_ins.h"

namespace syclemu::compiler {

// Replaces each variable of an item function that is still in memory with one for a whole vector,
// and each call for a group's scratch memory with a variable. Nothing may optimise the function
// afterwards, since LLVM would take those variables for the work-item's own.
//
// If all uses of a variable are plain to see, its lanes are interleaved, so that `array[i]` with a
// uniform `i` is one vector. Otherwise each lane has a copy in one piece.
void PlacePrivateMemory(llvm::Function& item, const VectorLayout& layout);

}  // namespace syclemu::compiler
