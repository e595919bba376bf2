// What a function does with one of its variables, as far as it does so by the variable's name.
#pragma once

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Instructions.h>

#include <cstdint>
#include <vector>

namespace syclemu::compiler {

struct PrivateVariable {
  // A load, a store, or one side of a copy of a fixed size.
  struct Access {
    llvm::Instruction& at() const { return *llvm::cast<llvm::Instruction>(pointer->getUser()); }

    llvm::Use* pointer;
    uint64_t bytes;
    bool writes;
    bool may_be_unset = false;  // It is a load that no write of the whole variable must precede.
  };

  // `storage` has a fixed size.
  PrivateVariable(llvm::AllocaInst& storage, const llvm::DominatorTree& dominators);

  // How far into the variable the access starts.
  llvm::Value* OffsetOf(const Access& access, llvm::IRBuilder<>& builder) const;

  llvm::AllocaInst* storage;
  uint64_t bytes;
  std::vector<Access> accesses;
  // Where its address goes elsewhere. From there on, other code may read or write it.
  std::vector<llvm::Instruction*> escapes;
  bool may_escape_unset = false;
  // The instructions before which its lifetime has begun, and before which it has not yet ended.
  std::vector<llvm::Instruction*> starts;
  std::vector<llvm::Instruction*> ends;
};

}  // namespace syclemu::compiler
