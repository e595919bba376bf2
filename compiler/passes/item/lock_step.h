// Makes the lanes of a sub-group behave as in lock-step. step_points.h explains how.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Function.h>

#include <vector>

namespace syclemu::compiler {

struct LockStepRoot {
  llvm::Function* function;  // The code of one work-item of an nd_range kernel, or an export.
  bool is_kernel;
};

// Gives, for each root, a function that does the same in lock-step: the root itself if no lane need
// ever stop. Otherwise the functions that lead to a stop are copied, once for each chain of calls,
// so that a helper costs its other callers nothing.
std::vector<llvm::Function*> InLockStep(llvm::ArrayRef<LockStepRoot> roots);

}  // namespace syclemu::compiler
