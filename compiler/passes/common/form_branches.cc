#include "compiler/passes/common/form_branches.h"

#include <llvm/IR/Constants.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

constexpr llvm::StringLiteral kInVectorForm = "__syclemu_in_vector_form";

}  // namespace

void ChooseForm(llvm::Function& function, bool is_vector) {
  for (llvm::CallBase* call : InstructionsOf<llvm::CallBase>(function)) {
    if (call->getCalledOperand()->getName() != kInVectorForm) continue;
    call->replaceAllUsesWith(llvm::ConstantInt::getBool(function.getContext(), is_vector));
    call->eraseFromParent();
  }
}

void RemoveVectorCode(llvm::Module& module) {
  llvm::Function* const marker = module.getFunction(kInVectorForm);
  while (marker != nullptr && !marker->use_empty()) {
    llvm::Function& function = *llvm::cast<llvm::Instruction>(marker->user_back())->getFunction();
    ChooseForm(function, /*is_vector=*/false);
    llvm::removeUnreachableBlocks(function);
  }
}

}  // namespace syclemu::compiler
