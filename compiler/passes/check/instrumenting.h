// What the passes of --check share.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <vector>

#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {

// On each function of the device pass, so that it is still known after linking.
inline constexpr llvm::StringLiteral kDeviceCodeLabel = "syclemu-device-code";

// Whether the function has a body, and is not from syclemu's headers or the system's.
inline bool IsUserCode(const llvm::Function& function) {
  return !function.isDeclaration() && !label::Has(function, label::kSystem);
}

inline void CallHook(llvm::IRBuilder<>& builder, llvm::StringRef name,
                     llvm::ArrayRef<llvm::Value*> arguments) {
  std::vector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  auto* const type = llvm::FunctionType::get(builder.getVoidTy(), types, /*isVarArg=*/false);
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  llvm::CallInst* const call =
      builder.CreateCall(module.getOrInsertFunction(name, type), arguments);
  call->setDoesNotThrow();
  call->setCannotMerge();  // Each report needs its own line.
}

// Calls the hook just before `at`, and with its line, if `fault` is true.
inline void CallHookIf(llvm::Value* fault, llvm::Instruction& at, llvm::StringRef name,
                       llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::IRBuilder<> builder(llvm::SplitBlockAndInsertIfThen(
      fault, at.getIterator(), /*Unreachable=*/false,
      llvm::MDBuilder(at.getContext()).createUnlikelyBranchWeights()));
  builder.SetCurrentDebugLocation(at.getDebugLoc());
  CallHook(builder, name, arguments);
}

// ThreadSanitizer skips such an access. It is volatile because the optimiser would lose the mark.
template <class LoadOrStore>
LoadOrStore* Unhooked(LoadOrStore* access) {
  access->setVolatile(true);
  access->setNoSanitizeMetadata();
  return access;
}

}  // namespace syclemu::compiler
