#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler::spirv {

// The optimiser makes integers such as i24 out of small structs and bit-fields. SPIR-V has none,
// and llc rounds their width up in silence, so that a store overwrites its neighbours.
//
// Keeps each such value in the low bits of the next ordinary width. Refuses a function where that
// cannot be done, as for i128.
void WidenIntegers(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
