// Carries the values that are live at a barrier to the code after it.
#pragma once

#include <llvm/IR/Instructions.h>

#include <utility>
#include <vector>

#include "compiler/passes/vector/dependence.h"

namespace syclemu::compiler {

struct Barrier {
  llvm::CallInst* call;  // The last instruction before its block's branch to `resume`.
  llvm::BasicBlock* resume;

  // For each value that the whole group has in common, two variables. Every vector writes the first
  // at the barrier. It must be copied to the second before any goes on.
  std::vector<std::pair<llvm::AllocaInst*, llvm::AllocaInst*>> common = {};
};

// Afterwards no register lives across a barrier. A cheap
// value is computed again, and any other is saved. `differing` has the values that may differ
// between the vectors. It is null if all may.
void CarryAcrossBarriers(llvm::Function& function, std::vector<Barrier>& barriers, unsigned vectors,
                         const ValueSet* differing);

}  // namespace syclemu::compiler
