// Integer division and remainder, which x86 has no vector instruction for, and which can trap.
#pragma once

#include "compiler/passes/vector/lanes.h"

namespace syclemu::compiler {

llvm::Value* WidenDivision(Lanes& lanes, llvm::Instruction& division, llvm::Value* dividend,
                           llvm::Value* divisor);

// Ends the kernel if an active lane would trap in this division.
void CheckDivision(Lanes& lanes, llvm::Instruction& division);

// Makes each division that would trap report itself, and then divide by one. It comes before
// widening, and the call slows down the loops around it.
void SurviveBadDivisions(llvm::Function& item);

}  // namespace syclemu::compiler
