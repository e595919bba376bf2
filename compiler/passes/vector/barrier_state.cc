#include "compiler/passes/vector/barrier_state.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/passes/vector/built_ins.h"
#include "compiler/passes/vector/ir_builder.h"

namespace syclemu::compiler {
namespace {

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

// The blocks at whose start the value is live.
llvm::SmallPtrSet<const BasicBlock*, 8> LiveBlocks(const Instruction& value) {
  llvm::SmallVector<const BasicBlock*> pending;
  for (const llvm::Use& use : value.uses()) {
    const auto* const phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
    pending.push_back(phi != nullptr ? phi->getIncomingBlock(use)
                                     : llvm::cast<Instruction>(use.getUser())->getParent());
  }
  llvm::SmallPtrSet<const BasicBlock*, 8> live;
  while (!pending.empty()) {
    const BasicBlock* const block = pending.pop_back_val();
    if (block != value.getParent() && live.insert(block).second) {
      llvm::append_range(pending, llvm::predecessors(block));
    }
  }
  return live;
}

class Carrier {
 public:
  Carrier(llvm::Function& function, unsigned vectors, const ValueSet* differing)
      : builder_(&function.getEntryBlock()), vectors_(vectors), differing_(differing) {}

  void Carry(Barrier& barrier, const std::vector<Instruction*>& live) {
    restored_.clear();
    resume_at_ = &barrier.resume->front();
    for (Instruction* value : live) Restore(barrier, value);
  }

  // Until now, the code after each barrier has used the values from before it.
  void Finish() {
    for (const auto& [value, copies] : copies_) {
      AllocaInst* const variable = llvm::DemoteRegToStack(*value);
      for (Instruction* copy : copies) {
        if (variable == nullptr) continue;
        builder_.SetInsertPoint(copy->getNextNode());
        builder_.Write(variable, copy);
      }
    }
  }

 private:
  // As costs of computing a value again.
  static constexpr int kVectorInstruction = 4;
  static constexpr int kMostCost = 32;

  bool IsCommon(const Value* value) const {
    return differing_ != nullptr && !differing_->contains(value);
  }

  int CostOf(const Value* value) {
    const auto* const instruction = llvm::dyn_cast<Instruction>(value);
    if (instruction == nullptr || llvm::isa<AllocaInst>(value)) return 0;
    if (const auto known = costs_.find(value); known != costs_.end()) return known->second;
    const bool is_pure =
        built_in::Is(*value, built_in::kVector) || built_in::Is(*value, built_in::kStaticLocal) ||
        instruction->hasMetadata(llvm::LLVMContext::MD_invariant_load) ||
        (!instruction->mayReadOrWriteMemory() && !llvm::isa<llvm::FreezeInst>(value) &&
         !instruction->isIntDivRem() && llvm::isSafeToSpeculativelyExecute(instruction));
    int cost = !is_pure ? kMostCost + 1 : value->getType()->isVectorTy() ? kVectorInstruction : 1;
    for (const Value* operand : instruction->operand_values()) {
      // What is common is the same in every turn of the loop over vectors, so it is as good as
      // free.
      if (cost <= kMostCost && !IsCommon(operand)) cost += CostOf(operand);
    }
    return costs_[value] = cost;
  }

  Value* OwnPart(AllocaInst& all) {
    const uint64_t bytes = *all.getAllocationSize(all.getDataLayout()) / vectors_;
    return builder_.CreateInBoundsPtrAdd(
        &all,
        builder_.CreateNUWMul(builder_.Position(built_in::kVector), builder_.getInt64(bytes)));
  }

  Value* Restore(Barrier& barrier, Value* value) {
    auto* const original = llvm::dyn_cast<Instruction>(value);
    if (original == nullptr || llvm::isa<AllocaInst>(value)) return value;
    if (Value* const known = restored_.lookup(value)) return known;
    Instruction* copy = nullptr;
    if (CostOf(value) <= kMostCost) {
      copy = original->clone();
      for (llvm::Use& operand : copy->operands()) operand = Restore(barrier, operand);
      copy->insertBefore(resume_at_->getIterator());
    } else {
      copy = IsCommon(value) ? SaveOnce(barrier, *original) : SaveForEach(barrier, *original);
    }
    copies_[original].push_back(copy);
    return restored_[value] = copy;
  }

  Instruction* SaveOnce(Barrier& barrier, Instruction& value) {
    builder_.SetInsertPoint(barrier.call);
    const auto [written, read] = barrier.common.emplace_back(builder_.NewVariable(value.getType()),
                                                             builder_.NewVariable(value.getType()));
    builder_.Write(written, &value);
    builder_.SetInsertPoint(resume_at_);
    return llvm::cast<Instruction>(builder_.Read(read));
  }

  // One array serves all barriers, so LLVM drops the store where the value has not changed.
  Instruction* SaveForEach(Barrier& barrier, Instruction& value) {
    builder_.SetInsertPoint(barrier.call);
    AllocaInst*& all = arrays_[&value];
    if (all == nullptr) all = builder_.NewVariable(llvm::ArrayType::get(value.getType(), vectors_));
    builder_.CreateAlignedStore(&value, OwnPart(*all), all->getAlign());
    builder_.SetInsertPoint(resume_at_);
    return builder_.CreateAlignedLoad(value.getType(), OwnPart(*all), all->getAlign());
  }

  Builder builder_;
  unsigned vectors_;
  const ValueSet* differing_;
  llvm::DenseMap<const Value*, int> costs_;
  llvm::DenseMap<const Value*, AllocaInst*> arrays_;
  llvm::MapVector<Instruction*, std::vector<Instruction*>> copies_;

  // For the barrier in hand.
  Instruction* resume_at_ = nullptr;
  llvm::DenseMap<const Value*, Value*> restored_;
};

}  // namespace

void CarryAcrossBarriers(llvm::Function& function, std::vector<Barrier>& barriers, unsigned vectors,
                         const ValueSet* differing) {
  std::vector<std::vector<Instruction*>> live(barriers.size());
  for (Instruction& value : llvm::instructions(function)) {
    if (llvm::isa<AllocaInst>(value)) continue;
    const auto blocks = LiveBlocks(value);
    for (size_t i = 0; !blocks.empty() && i < barriers.size(); ++i) {
      if (blocks.contains(barriers[i].resume)) live[i].push_back(&value);
    }
  }
  Carrier carrier(function, vectors, differing);
  for (const auto [barrier, values] : llvm::zip(barriers, live)) carrier.Carry(barrier, values);
  carrier.Finish();
}

}  // namespace syclemu::compiler
