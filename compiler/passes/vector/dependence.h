#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/Instruction.h>

#include "compiler/passes/vector/block_schedule.h"

namespace syclemu::compiler {

using ValueSet = llvm::DenseSet<const llvm::Value*>;

// The instructions that depend on a source, through their operands or through the branches that
// lead to them. `is_source` also gets those that are known so far. Afterwards `schedule`, which
// must be new, treats the dependent branches as divergent.
ValueSet Dependents(BlockSchedule& schedule,
                    llvm::function_ref<bool(const llvm::Instruction&, const ValueSet&)> is_source);

}  // namespace syclemu::compiler
