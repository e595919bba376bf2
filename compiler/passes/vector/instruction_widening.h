// Vector code for all that is inside a block.
#pragma once

#include <llvm/IR/Instructions.h>

#include "compiler/passes/vector/lanes.h"
#include "compiler/passes/vector/memory_access.h"

namespace syclemu::compiler {

class InstructionWidener {
 public:
  explicit InstructionWidener(Lanes& lanes) : lanes_(lanes), accesses_(lanes) {}

  // Not for a phi or a terminator.
  void Widen(llvm::Instruction& instruction);

 private:
  // Gives false if the call is of no built-in.
  bool WidenBuiltIn(llvm::CallBase& call);
  void WidenShuffle(llvm::CallBase& call);
  void WidenBarrier(llvm::CallBase& call);
  void KeepScalar(llvm::Instruction& instruction);
  Values BasesOf(llvm::Instruction& instruction);

  Lanes& lanes_;
  MemoryAccesses accesses_;
};

}  // namespace syclemu::compiler
