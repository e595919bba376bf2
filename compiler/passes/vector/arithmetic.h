// Vector code for the instructions that do not touch memory.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Instruction.h>

#include "compiler/passes/vector/lanes.h"

namespace syclemu::compiler {

// `vector_of` gives the vector of an operand. The result never traps, whatever the inactive lanes
// hold. It is null for a call that has no vector form.
llvm::Value* WidenArithmetic(Lanes& lanes, llvm::Instruction& instruction,
                             llvm::function_ref<llvm::Value*(llvm::Value*)> vector_of);

// For `id < limit` and its kin, where `id` rises by one from lane to lane: scalar code finds the
// lane at which the result changes, and one comparison of bytes makes the mask. Gives null for any
// other comparison, and where that would not be quicker.
llvm::Value* CompareWithRising(Lanes& lanes, llvm::ICmpInst& comparison);

// Each lane gets the element of `values`, which has 32 bits, that its element of `sources` names.
llvm::Value* Permute(Lanes& lanes, llvm::Value* values, llvm::Value* sources);

}  // namespace syclemu::compiler
