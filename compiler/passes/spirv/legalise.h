#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler::spirv {

// Rewrites valid IR that llc or a GPU's compiler rejects or compiles wrongly, and refuses indirect
// calls. integer_widths.h does the same for integer types.
void Legalise(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
