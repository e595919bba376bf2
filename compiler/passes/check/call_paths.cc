#include <llvm/ADT/SetVector.h>
#include <llvm/Support/xxhash.h>

#include <string>

#include "compiler/passes/check/check.h"
#include "compiler/passes/check/instrumenting.h"
#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

bool IsCall(const llvm::Use& use) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
  return call != nullptr && call->isCallee(&use);
}

// A function of another source may hold a barrier.
bool MayWaitItself(const llvm::Function& function) {
  return function.isDeclaration() &&
         (label::Has(function, label::kExternal) ||
          label::Value(function, label::kIntrinsic).starts_with("Meet"));
}

llvm::SetVector<llvm::Function*> FunctionsThatMayWait(llvm::Module& module) {
  llvm::SetVector<llvm::Function*> found;
  for (llvm::Function& function : module) {
    if (MayWaitItself(function)) found.insert(&function);
  }
  for (size_t i = 0; i < found.size(); ++i) {
    for (const llvm::Use& use : found[i]->uses()) {
      if (IsCall(use)) found.insert(llvm::cast<llvm::CallBase>(use.getUser())->getFunction());
    }
  }
  return found;
}

bool IsLoopOverWorkItems(const llvm::Function& function) {
  return function.hasLocalLinkage() && llvm::none_of(function.uses(), IsCall);
}

}  // namespace

// Other work-items change the variable during a call, so each function keeps the value that it
// found on entry.
void TrackCallPaths(llvm::Module& module) {
  const llvm::SetVector<llvm::Function*> waiting = FunctionsThatMayWait(module);
  if (waiting.empty()) return;
  llvm::IRBuilder<> builder(module.getContext());
  auto* const variable = module.getOrInsertGlobal("__syclemu_call_path", builder.getInt64Ty());
  variable->setThreadLocalMode(llvm::GlobalValue::InitialExecTLSModel);

  uint64_t calls = 0;
  for (llvm::Function* function : waiting) {
    if (function->isDeclaration()) continue;
    builder.SetInsertPointPastAllocas(function);
    builder.SetCurrentDebugLocation({});
    llvm::Value* on_entry = builder.getInt64(0);
    if (!IsLoopOverWorkItems(*function)) {
      on_entry = Unhooked(
          builder.CreateLoad(builder.getInt64Ty(), builder.CreateThreadLocalAddress(variable)));
    }
    for (llvm::Instruction* instruction : InstructionsOf(*function)) {
      const auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction);
      if (call == nullptr ||
          !(call->isIndirectCall() || waiting.contains(call->getCalledFunction()))) {
        continue;
      }
      builder.SetInsertPoint(instruction);
      llvm::Value* path = on_entry;
      if (label::Value(*function, label::kSystem) != "syclemu") {
        path = builder.CreateAdd(builder.CreateMul(path, builder.getInt64(31)),
                                 builder.getInt64(llvm::xxh3_64bits(std::to_string(++calls))));
      }
      Unhooked(builder.CreateStore(path, builder.CreateThreadLocalAddress(variable)));
    }
  }
}

}  // namespace syclemu::compiler
