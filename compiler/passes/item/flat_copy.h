// Copies of functions with all their calls inlined, for an analysis that must see through helpers
// at any optimisation level. The functions themselves stay as they are.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstrTypes.h>

#include <vector>

namespace syclemu::compiler {

// The calls that lead from a function down to an instruction, and last that instruction.
using CallPath = std::vector<llvm::Instruction*>;

// The copies live in the functions' module for as long as this object does.
class FlatCopies {
 public:
  FlatCopies() = default;
  FlatCopies(const FlatCopies&) = delete;
  FlatCopies& operator=(const FlatCopies&) = delete;
  ~FlatCopies();

  // The copy has its variables in registers. It still calls the work-item intrinsics, functions
  // without a body, and functions that call themselves.
  llvm::Function& Of(llvm::Function& function);

  // Where a load, a store, a call or a branch of a copy came from. Empty for any other instruction.
  CallPath OriginOf(const llvm::Instruction& instruction) const;

 private:
  llvm::Function& Copy(llvm::Function& function);
  void Inline(llvm::CallBase& call);

  llvm::DenseMap<llvm::Function*, llvm::Function*> copies_;  // Null while one is being made.
  std::vector<llvm::Instruction*> originals_;
};

}  // namespace syclemu::compiler
