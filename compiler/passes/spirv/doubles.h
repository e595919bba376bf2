// A device without fp64 rejects a SPIR-V module that so much as names the type double.
#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler::spirv {

// Whether the function has a value that is or holds a double. A SYCL_EXTERNAL function also counts
// what it takes by value in memory, since all images must agree on its signature.
bool NeedsDoubles(const llvm::Function& function);

// Makes each double in the layout of memory an i64, as in a closure with an unused member. No
// function of the module may need doubles.
void HideDoubles(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
