// Without AVX-512, many masked accesses are slow. x86 has none for elements of one or two bytes, so
// LLVM tests each lane in turn, and AMD's processors take about 20 cycles for any masked store.
// Most masks are full when the code runs, as under `if (i < n)`.
#pragma once

#include <llvm/IR/Module.h>

#include "compiler/passes/vector/launch_shape.h"

namespace syclemu::compiler {

// Gives each slow access a test of its mask, and a plain access for when that is full. It comes
// after optimisation, which removes many masks.
void BypassSlowMasks(llvm::Module& module, Target target);

}  // namespace syclemu::compiler
