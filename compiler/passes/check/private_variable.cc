#include "compiler/passes/check/private_variable.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

// Gives zero unless the use is an access of a fixed size.
uint64_t BytesAccessedBy(const llvm::Use& use) {
  auto* const user = llvm::cast<llvm::Instruction>(use.getUser());
  if (const auto* const copy = llvm::dyn_cast<llvm::MemIntrinsic>(user)) {
    const auto* const length = llvm::dyn_cast<llvm::ConstantInt>(copy->getLength());
    return length != nullptr ? length->getZExtValue() : 0;
  }
  const bool is_access = llvm::isa<llvm::LoadInst>(user) ||
                         (llvm::isa<llvm::StoreInst>(user) &&
                          use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex());
  return is_access ? BytesAccessed(*user) : 0;
}

// `initializers` gets the instructions that set the whole variable.
void CollectUses(llvm::Value& pointer, PrivateVariable& variable,
                 std::vector<llvm::Instruction*>& initializers) {
  for (llvm::Use& use : pointer.uses()) {
    auto* const user = llvm::cast<llvm::Instruction>(use.getUser());
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(user);
    if (llvm::isa<llvm::GetElementPtrInst>(user)) {
      CollectUses(*user, variable, initializers);
    } else if (user->isLifetimeStartOrEnd()) {
      const bool starts = call->getIntrinsicID() == llvm::Intrinsic::lifetime_start;
      (starts ? variable.starts : variable.ends).push_back(starts ? user->getNextNode() : user);
    } else if (const uint64_t bytes = BytesAccessedBy(use); bytes != 0 && bytes <= variable.bytes) {
      const bool writes =
          call != nullptr ? use.getOperandNo() == 0 : llvm::isa<llvm::StoreInst>(user);
      variable.accesses.push_back({&use, bytes, writes});
      if (writes && bytes == variable.bytes) initializers.push_back(user);
    } else if (auto* const phi = llvm::dyn_cast<llvm::PHINode>(user)) {
      variable.escapes.push_back(phi->getIncomingBlock(use)->getTerminator());
    } else {
      variable.escapes.push_back(user);
      if (call != nullptr && call->hasStructRetAttr() && use.getOperandNo() == 0) {
        initializers.push_back(user);
      }
    }
  }
}

}  // namespace

PrivateVariable::PrivateVariable(llvm::AllocaInst& storage, const llvm::DominatorTree& dominators)
    : storage(&storage), bytes(*storage.getAllocationSize(storage.getDataLayout())) {
  std::vector<llvm::Instruction*> initializers;
  CollectUses(storage, *this, initializers);
  const auto follows_any = [&](const std::vector<llvm::Instruction*>& earlier,
                               llvm::Instruction* at) {
    return llvm::any_of(earlier,
                        [&](auto* each) { return each == at || dominators.dominates(each, at); });
  };
  for (Access& access : accesses) {
    access.may_be_unset = llvm::isa<llvm::LoadInst>(access.at()) &&
                          !follows_any(initializers, &access.at()) &&
                          !follows_any(escapes, &access.at());
  }
  may_escape_unset =
      llvm::any_of(escapes, [&](auto* at) { return !follows_any(initializers, at); });

  if (!starts.empty()) return;
  llvm::Instruction* first = &storage;
  while (llvm::isa<llvm::AllocaInst>(first)) first = first->getNextNode();
  starts.push_back(first);
  for (llvm::BasicBlock& block : *storage.getFunction()) {
    if (llvm::isa<llvm::ReturnInst>(block.getTerminator())) ends.push_back(block.getTerminator());
  }
}

llvm::Value* PrivateVariable::OffsetOf(const Access& access, llvm::IRBuilder<>& builder) const {
  llvm::Value* offset = builder.getInt64(0);
  for (llvm::Value* pointer = access.pointer->get(); pointer != storage;) {
    auto* const step = llvm::cast<llvm::GetElementPtrInst>(pointer);
    offset = builder.CreateAdd(
        llvm::emitGEPOffset(&builder, storage->getDataLayout(), step, /*NoAssumptions=*/true),
        offset);
    pointer = step->getPointerOperand();
  }
  return offset;
}

}  // namespace syclemu::compiler
