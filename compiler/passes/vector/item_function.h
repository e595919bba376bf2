// The item function is a kernel for one work-item, with nothing left to inline. It has the
// parameters that built_ins.h lists, and learns of its lane from built-ins.
#pragma once

#include <llvm/IR/Function.h>

#include "compiler/passes/vector/built_ins.h"
#include "compiler/passes/vector/launch_shape.h"

namespace syclemu::compiler {

// `body` is a Body's call operator, or an inner loop's, with its callees inlined.
inline bool HasGroups(const llvm::Function& body) { return body.arg_size() == 1; }
inline bool IsInnerLoop(const llvm::Function& body) { return body.arg_size() == 2; }

// Whether the kernel needs each vector to be one sub-group.
bool UsesSubGroups(llvm::Function& body);

// Lock-step and collectives can ask for more than `most_lanes`.
VectorLayout ChooseLayout(llvm::Function& body, const LaunchShape& shape, Target target,
                          unsigned most_lanes);

llvm::Function* MakeItemFunction(llvm::Function& body, const LaunchShape& shape,
                                 const VectorLayout& layout);

}  // namespace syclemu::compiler
