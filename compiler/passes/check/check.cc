#include "compiler/passes/check/check.h"

#include <llvm/IR/PatternMatch.h>

#include "compiler/passes/check/instrumenting.h"

namespace syclemu::compiler {
namespace {

// An intrinsic that is given no pointer touches only the emulator's state, such as an item's ids.
// Hooks there would only cost time.
void HideOwnState(llvm::Function& function) {
  const auto is_pointer = [](const llvm::Argument& each) { return each.getType()->isPointerTy(); };
  if (!label::Has(function, label::kIntrinsic) || llvm::any_of(function.args(), is_pointer)) return;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
      instruction.setNoSanitizeMetadata();
  }
}

}  // namespace

// Clang loads the word, clears the field, adds the new bits, and stores through the same pointer.
// For `x = x & a | b` in the source, it would compute the pointer twice.
void HideBitFieldLoads(llvm::Module& module) {
  using namespace llvm::PatternMatch;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      llvm::Instruction* old = nullptr;
      llvm::Value* word = nullptr;
      if (!match(&instruction, m_Store(m_Or(m_And(m_Instruction(old), m_ConstantInt()), m_Value()),
                                       m_Value(word)))) {
        continue;
      }
      auto* const load = llvm::dyn_cast<llvm::LoadInst>(old);
      if (load == nullptr || load->getPointerOperand() != word) continue;
      const auto* const variable = llvm::dyn_cast<llvm::AllocaInst>(word);
      if (variable == nullptr || variable->getAllocatedType()->isAggregateType()) Unhooked(load);
    }
  }
}

void AddChecksToDeviceCode(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) function.addFnAttr(kDeviceCodeLabel);
    HideOwnState(function);
  }
  HideBitFieldLoads(module);
  CheckAlignments(module);
  CheckPrivateVariables(module);
  TrackCallPaths(module);
}

void AddChecksToOptimizedCode(llvm::Module& module) {
  HookRemainingAccesses(module);
  HookReleases(module);
}

}  // namespace syclemu::compiler
