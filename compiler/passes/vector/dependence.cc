#include "compiler/passes/vector/dependence.h"

#include <llvm/IR/Instructions.h>

#include <utility>

namespace syclemu::compiler {

ValueSet Dependents(BlockSchedule& schedule,
                    llvm::function_ref<bool(const llvm::Instruction&, const ValueSet&)> is_source) {
  ValueSet found;
  const auto is_found = [&](const llvm::Value* value) { return found.contains(value); };
  for (bool again = true; std::exchange(again, false);) {
    schedule.Update([&](const llvm::BasicBlock& block) { return is_found(block.getTerminator()); });
    for (const BlockSchedule::Step& step : schedule.steps()) {
      if (step.block == nullptr) continue;
      const bool merges = schedule.MergesLanes(*step.block);
      for (const llvm::Instruction& instruction : *step.block) {
        if (is_found(&instruction)) continue;
        if ((merges && llvm::isa<llvm::PHINode>(instruction)) ||
            llvm::any_of(instruction.operand_values(), is_found) || is_source(instruction, found)) {
          again = found.insert(&instruction).second;
        }
      }
    }
  }
  return found;
}

}  // namespace syclemu::compiler
