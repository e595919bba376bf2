// Small steps that several passes take on IR.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <cstdint>
#include <vector>

namespace syclemu::compiler {

// A snapshot, so that the caller may add and erase instructions, and split blocks.
template <class Kind = llvm::Instruction>
std::vector<Kind*> InstructionsOf(llvm::Function& function) {
  std::vector<Kind*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* wanted = llvm::dyn_cast<Kind>(&instruction)) found.push_back(wanted);
  }
  return found;
}

inline llvm::GlobalVariable* DefineConstant(llvm::Module& module, llvm::Constant* value,
                                            const llvm::Twine& name = "syclemu.data") {
  return new llvm::GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                  llvm::GlobalValue::InternalLinkage, value, name);
}

// `access` is a load or a store.
inline uint64_t BytesAccessed(const llvm::Instruction& access) {
  return access.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
}

// For a function that gives nothing, and that is only ever called.
inline void EraseCallsOf(llvm::Module& module, llvm::StringRef name) {
  llvm::Function* const function = module.getFunction(name);
  while (function != nullptr && !function->use_empty()) {
    llvm::cast<llvm::Instruction>(function->user_back())->eraseFromParent();
  }
}

}  // namespace syclemu::compiler
