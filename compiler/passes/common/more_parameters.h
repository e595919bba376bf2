// Gives functions parameters that their source does not have.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace syclemu::compiler {

// A function that takes over the name and the body of `old`, which the caller must erase.
inline llvm::Function& WithMoreParameters(llvm::Function& old, llvm::ArrayRef<llvm::Type*> more) {
  std::vector<llvm::Type*> parameters = old.getFunctionType()->params();
  llvm::append_range(parameters, more);
  auto* function =
      llvm::Function::Create(llvm::FunctionType::get(old.getReturnType(), parameters, false),
                             old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), function);
  function->copyAttributesFrom(&old);
  function->copyMetadata(&old, 0);
  function->takeName(&old);
  function->splice(function->begin(), &old);
  for (auto [from, to] : llvm::zip(old.args(), function->args())) {
    to.takeName(&from);
    from.replaceAllUsesWith(&to);
  }
  return *function;
}

// Replaces `old` with a call of such a function.
inline void PassMoreArguments(llvm::CallInst& old, llvm::Function& callee,
                              llvm::ArrayRef<llvm::Value*> more) {
  std::vector<llvm::Value*> arguments(old.arg_begin(), old.arg_end());
  llvm::append_range(arguments, more);
  auto* call = llvm::CallInst::Create(&callee, arguments, "", old.getIterator());
  call->setCallingConv(old.getCallingConv());
  call->setAttributes(old.getAttributes());
  call->setDebugLoc(old.getDebugLoc());
  call->takeName(&old);
  old.replaceAllUsesWith(call);
  old.eraseFromParent();
}

}  // namespace syclemu::compiler
