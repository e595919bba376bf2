// vISA's instructions that work channel by channel on registers.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "compiler/passes/xe/visa_scope.h"

namespace syclemu::compiler::xe {

// Completes an instruction that has its predicate and its channels, from the operands in `text`.
// `opcode` is the parts of its name, such as {"cmp", "ge"}.
void ReadArithmetic(llvm::ArrayRef<llvm::StringRef> opcode, VisaText& text, VisaScope& scope,
                    Instruction& instruction);

bool IsArithmetic(llvm::StringRef name);

}  // namespace syclemu::compiler::xe
