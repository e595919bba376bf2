// Makes a kernel's vector form, in which one instruction works for many work-items.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/Support/Error.h>

#include "compiler/passes/vector/launch_shape.h"
#include "compiler/passes/vector/optimiser.h"

namespace syclemu::compiler {

// `body` is a Body's call operator. Its module has only what that reaches, all of it internal.
// Gives an emulator::CompiledCode::VectorEntry, or why there can be none.
llvm::Expected<llvm::Function*> MakeVectorForm(llvm::Function& body, const LaunchShape& shape,
                                               Target target, const Optimiser& optimiser);

// For a kernel whose items have loops of intrinsics::ForEachIndependent: makes their turns the
// lanes of vectors. Gives how many loops there are, or why one of them has been left as it was.
llvm::Expected<int> VectoriseInnerLoops(llvm::Function& root, const LaunchShape& shape,
                                        Target target, const Optimiser& optimiser);

}  // namespace syclemu::compiler
