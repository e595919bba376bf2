// An address payload is a variable of the whole kernel, since a GPU's compiler inlines every call.
// So programs make one in a constructor, and use it long after that has returned.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Instructions.h>

namespace syclemu::compiler::xe {

// Moves each variable to the frame of the kernel or the exported function that reaches it, with a
// copy for each chain of calls. The functions in between get a further parameter.
void MoveToOutermostFrame(llvm::ArrayRef<llvm::AllocaInst*> variables);

}  // namespace syclemu::compiler::xe
