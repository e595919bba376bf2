#pragma once

#include <llvm/IR/Function.h>

#include "compiler/passes/vector/built_ins.h"
#include "compiler/passes/vector/launch_shape.h"

namespace syclemu::compiler {

// Each gives an emulator::CompiledCode::VectorEntry, into which it has inlined its argument.
llvm::Function* LoopOverGroups(llvm::Function& group);
llvm::Function* LoopOverRange(llvm::Function& vector, const LaunchShape& shape,
                              const VectorLayout& layout);

// Gives an intrinsics::ForEachIndependent a new body, which calls `vector`.
void RewriteInnerLoop(llvm::Function& loop, llvm::Function& vector, const VectorLayout& layout);

}  // namespace syclemu::compiler
