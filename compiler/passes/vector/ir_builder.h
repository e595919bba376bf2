// Structured control flow and variables, for the passes that write code.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace syclemu::compiler {

// It appends to a block that has no terminator yet.
class Builder : public llvm::IRBuilder<> {
 public:
  using IRBuilder::IRBuilder;

  llvm::Function& function() const { return *GetInsertBlock()->getParent(); }
  llvm::Module& module() const { return *function().getParent(); }

  llvm::BasicBlock* NewBlock() { return llvm::BasicBlock::Create(getContext(), "", &function()); }

  llvm::AllocaInst* NewVariable(llvm::Type* type) const {
    llvm::BasicBlock& entry = function().getEntryBlock();
    auto* const variable = IRBuilder(&entry, entry.begin()).CreateAlloca(type);
    variable->setAlignment(std::min(variable->getAlign(), llvm::Align(64)));
    return variable;
  }
  llvm::Value* Read(llvm::AllocaInst* variable) {
    return CreateAlignedLoad(variable->getAllocatedType(), variable, variable->getAlign());
  }
  void Write(llvm::AllocaInst* variable, llvm::Value* value) {
    CreateAlignedStore(value, variable, variable->getAlign());
  }

  // Declares the function if the module lacks it.
  llvm::CallInst* Call(llvm::Type* result, llvm::StringRef name,
                       llvm::ArrayRef<llvm::Value*> arguments) {
    std::vector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    llvm::CallInst* const call = CreateCall(
        module().getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
        arguments);
    call->setDoesNotThrow();
    return call;
  }

  // Calls built_in::kLane, kSegment or kVector.
  llvm::CallInst* Position(llvm::StringRef name) {
    llvm::CallInst* const call = Call(getInt64Ty(), name, {});
    llvm::Function* const callee = call->getCalledFunction();
    callee->setDoesNotAccessMemory();
    callee->setWillReturn();
    callee->setSpeculatable();
    return call;
  }

  // `rare` and `usual` may end their blocks themselves.
  void IfRarely(
      llvm::Value* condition, llvm::function_ref<void()> rare,
      llvm::function_ref<void()> usual = [] {}) {
    if (condition == getFalse()) return usual();
    llvm::BasicBlock* const sides[] = {NewBlock(), NewBlock()};
    llvm::BasicBlock* const after = NewBlock();
    CreateCondBr(condition, sides[0], sides[1],
                 llvm::MDBuilder(getContext()).createUnlikelyBranchWeights());
    for (llvm::BasicBlock* side : sides) {
      SetInsertPoint(side);
      (side == sides[0] ? rare : usual)();
      if (GetInsertBlock()->getTerminator() == nullptr) CreateBr(after);
    }
    SetInsertPoint(after);
  }

  // `body` gives the condition for running it again.
  llvm::BranchInst* DoWhile(llvm::function_ref<llvm::Value*()> body) {
    llvm::BasicBlock* const start = NewBlock();
    CreateBr(start);
    SetInsertPoint(start);
    llvm::Value* const again = body();
    llvm::BranchInst* const latch = CreateCondBr(again, start, NewBlock());
    SetInsertPoint(latch->getSuccessor(1));
    return latch;
  }

  // Runs `body` for 0, 1 and so on, below `count`, which is an i64 and not zero.
  llvm::BranchInst* Repeat(llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body) {
    llvm::BasicBlock* const before = GetInsertBlock();
    return DoWhile([&] {
      llvm::PHINode* const index = CreatePHI(getInt64Ty(), 2);
      index->addIncoming(getInt64(0), before);
      body(index);
      llvm::Value* const next = CreateAdd(index, getInt64(1), "", true, true);
      index->addIncoming(next, GetInsertBlock());
      return CreateICmpULT(next, count);
    });
  }

  // `hint` is such as "llvm.loop.unroll.disable".
  void HintLoop(llvm::Instruction* latch, llvm::StringRef hint) {
    llvm::LLVMContext& context = getContext();
    llvm::MDNode* const loop = llvm::MDNode::getDistinct(
        context, {nullptr, llvm::MDNode::get(context, llvm::MDString::get(context, hint))});
    loop->replaceOperandWith(0, loop);
    latch->setMetadata(llvm::LLVMContext::MD_loop, loop);
  }
};

}  // namespace syclemu::compiler
