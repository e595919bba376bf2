#include "compiler/passes/xe/payloads.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/labels.h"
#include "compiler/passes/common/more_parameters.h"

namespace syclemu::compiler::xe {
namespace {

// A kernel's body is called by the intrinsics' loop over work-items.
bool IsOutermost(const llvm::Function& function) {
  return function.use_empty() || IsExport(function) || function.isVarArg() ||
         function.hasAddressTaken() || llvm::any_of(function.users(), [](const llvm::User* call) {
           return label::Has(*llvm::cast<llvm::CallBase>(call)->getFunction(), label::kIntrinsic);
         });
}

class Mover {
 public:
  // `claim` is a variable, or a call of a function that needs storage.
  void Add(llvm::Instruction& claim) {
    llvm::Function& function = *claim.getFunction();
    const bool is_new = !frames_.contains(&function);
    frames_[&function].claims.push_back(&claim);
    if (!is_new || IsOutermost(function)) return;
    frames_[&function].borrows = true;
    for (llvm::User* user : llvm::to_vector(function.users())) {
      auto* const invoke = llvm::dyn_cast<llvm::InvokeInst>(user);
      Add(invoke != nullptr ? *llvm::changeToCall(invoke) : *llvm::cast<llvm::Instruction>(user));
    }
  }

  void Move() {
    for (auto& [function, frame] : frames_) BytesOf(*function);
    for (auto& [function, frame] : frames_) {
      frame.replacement = frame.borrows ? WithStorageParameter(*function) : function;
    }
    for (const auto& [function, frame] : frames_) Distribute(frame);
    for (const auto& [function, frame] : frames_) {
      if (frame.borrows) function->eraseFromParent();
    }
  }

 private:
  struct Frame {
    std::vector<llvm::Instruction*> claims;
    std::vector<uint64_t> offsets;  // Of each claim.
    uint64_t bytes = 0;
    bool borrows = false;
    bool is_measured = false;
    llvm::Function* replacement = nullptr;
  };

  // Recursion gets a wrong size, and is then refused by the rules of device code.
  uint64_t BytesOf(llvm::Function& function) {
    Frame& frame = frames_[&function];
    if (std::exchange(frame.is_measured, true)) return frame.bytes;
    for (llvm::Instruction* claim : frame.claims) {
      frame.offsets.push_back(frame.bytes);
      const auto* const call = llvm::dyn_cast<llvm::CallInst>(claim);
      frame.bytes +=
          call != nullptr
              ? BytesOf(*call->getCalledFunction())
              : llvm::cast<llvm::AllocaInst>(claim)->getAllocatedType()->getArrayNumElements();
    }
    return frame.bytes;
  }

  static llvm::Function* WithStorageParameter(llvm::Function& old) {
    llvm::Function& function =
        WithMoreParameters(old, {llvm::PointerType::getUnqual(old.getContext())});
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
    return &function;
  }

  void Distribute(const Frame& frame) {
    llvm::Function& function = *frame.replacement;
    llvm::IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
    llvm::Value* storage = nullptr;
    if (frame.borrows) {
      storage = function.getArg(function.arg_size() - 1);
    } else {
      storage = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt64Ty(), frame.bytes / 8));
    }
    builder.SetInsertPoint(function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    std::vector<llvm::Value*> parts;
    parts.reserve(frame.offsets.size());
    for (const uint64_t offset : frame.offsets) {
      parts.push_back(builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), storage, offset));
    }
    for (const auto [claim, part] : llvm::zip(frame.claims, parts)) {
      if (auto* const call = llvm::dyn_cast<llvm::CallInst>(claim)) {
        PassMoreArguments(*call, *frames_[call->getCalledFunction()].replacement, {part});
      } else {
        claim->replaceAllUsesWith(part);
        claim->eraseFromParent();
      }
    }
  }

  llvm::MapVector<llvm::Function*, Frame> frames_;
};

}  // namespace

void MoveToOutermostFrame(llvm::ArrayRef<llvm::AllocaInst*> variables) {
  Mover mover;
  for (llvm::AllocaInst* variable : variables) mover.Add(*variable);
  mover.Move();
}

}  // namespace syclemu::compiler::xe
