#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler::spirv {

// On a GPU, ESIMD's work-items are lanes of one thread here, so one that waits stops the others.
//
// Refuses an ESIMD kernel with a loop that only another work-item can end: the loop polls an atomic
// or volatile location, and none of its branches depends on progress of its own. A bounded loop
// makes progress, and so does one that retries a compare-exchange with what it has just read.
void RefuseSpinWaits(llvm::Module& module);

}  // namespace syclemu::compiler::spirv
