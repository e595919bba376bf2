// Vector code for atomic and volatile accesses. Lanes take their turns in order.
#pragma once

#include <llvm/IR/Instruction.h>

#include "compiler/passes/vector/lanes.h"

namespace syclemu::compiler {

// Whether an address is certainly in the work-group's local memory, which no other thread uses.
bool IsLocal(const llvm::Value* address);

// Gives the vector of results, or null if the instruction has none.
llvm::Value* WidenAtomic(Lanes& lanes, llvm::Instruction& access);

}  // namespace syclemu::compiler
