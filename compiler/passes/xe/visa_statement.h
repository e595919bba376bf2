// Statements of inline vISA, the assembly language of Intel's GPU compiler.
#pragma once

#include <llvm/IR/InstrTypes.h>

#include <string>

#include "compiler/passes/xe/runtime_calls.h"

namespace syclemu::compiler::xe {

// Inline assembly is vISA if an operand has the constraint "rw".
bool IsVisa(const llvm::CallBase& call);

struct VisaRefusal {
  std::string instruction;
  std::string reason;
};

// Gives the uses of the statement other values, or throws a VisaRefusal.
void LowerVisa(RuntimeCalls& runtime);

}  // namespace syclemu::compiler::xe
