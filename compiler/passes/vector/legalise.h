// Rewrites an item function into the few forms of instruction that the widening pass takes.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>

#include <cstdint>
#include <vector>

namespace syclemu::compiler {

// Turns memcpy and its kin into loads and stores, if they are short or use a private variable.
void ExpandMemoryCalls(llvm::Function& item);

// Removes hints, accesses of odd sizes, and the casts to and from vectors that LLVM's scalarizer
// leaves. Marks the loads of captures as invariant.
void Legalise(llvm::Function& item);

// Replaces a load or a store with several of `bytes` each, and gives those.
std::vector<llvm::Instruction*> SplitAccess(llvm::Instruction& access, uint64_t bytes);

}  // namespace syclemu::compiler
