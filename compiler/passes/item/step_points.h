// Where the lanes of a sub-group must wait for one another, for a kernel to behave as in lock-step.
//
// The emulator runs one lane at a time, until that lane has to wait. That differs from lock-step
// only where an access may follow a conflicting one with no barrier between them. So each lane
// stops before such an access, and the lanes that are furthest behind in the kernel go on first.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>

#include <cstdint>
#include <vector>

namespace syclemu::compiler {

struct StepPoint {
  const llvm::Instruction* before;
  uint32_t position;        // Lanes at lower positions are further behind.
  bool needs_local_memory;  // In a group without any, no lane need stop here.
};

// `function` is one of FlatCopies. See FindSharedAccesses for `is_kernel`.
std::vector<StepPoint> FindStepPoints(llvm::Function& function, bool is_kernel);

}  // namespace syclemu::compiler
