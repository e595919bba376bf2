// AMD's hardware prefetchers do not learn from masked loads. Without help, a kernel under a guard
// such as `if (i < n)` streams through memory at a quarter of the speed.
#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Says that a masked load reads memory that may be far from the caches.
void MarkAsDistant(llvm::Instruction& masked_load);

// Puts a prefetch of its own cache lines before each such load, which the hardware does learn from.
// It comes after optimisation, which removes many masks.
void PrefetchForMaskedLoads(llvm::Module& module);

}  // namespace syclemu::compiler
