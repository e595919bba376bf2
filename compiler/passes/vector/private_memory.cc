#include "compiler/passes/vector/private_memory.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/Utils/Local.h>

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/vector/ir_builder.h"
#include "compiler/passes/vector/legalise.h"

namespace syclemu::compiler {
namespace {

using llvm::AllocaInst;
using llvm::Instruction;
using llvm::Value;
using Accesses = std::vector<Instruction*>;

// Gives nothing if the variable's address has any other use, or is mixed with another.
std::optional<Accesses> AccessesOf(AllocaInst& variable) {
  llvm::SetVector<Value*> addresses;
  addresses.insert(&variable);
  Accesses accesses;
  std::vector<Instruction*> mixers;
  for (size_t i = 0; i < addresses.size(); ++i) {
    for (const llvm::Use& use : addresses[i]->uses()) {
      auto* const user = llvm::cast<Instruction>(use.getUser());
      if (llvm::isa<llvm::LoadInst>(user) ||
          (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 1)) {
        accesses.push_back(user);
        continue;
      }
      if (!llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::ICmpInst>(
              user)) {
        return std::nullopt;
      }
      mixers.push_back(user);
      if (user->getType()->isPointerTy()) addresses.insert(user);
    }
  }
  for (Instruction* mixer : mixers) {
    for (Value* operand : mixer->operands()) {
      if (operand->getType()->isPointerTy() && !addresses.contains(operand)) return std::nullopt;
    }
  }
  return accesses;
}

// The size of most accesses. Zero if one of them may straddle two such elements.
uint64_t ElementBytes(const Accesses& accesses) {
  std::map<uint64_t, int> counts = {{4, 0}};
  for (const Instruction* access : accesses) ++counts[BytesAccessed(*access)];
  const uint64_t bytes = std::ranges::max_element(counts, llvm::less_second())->first;
  const bool are_aligned = llvm::all_of(accesses, [&](const Instruction* access) {
    return !access->isAtomic() &&
           llvm::getLoadStoreAlignment(access).value() >= std::min(bytes, BytesAccessed(*access));
  });
  return are_aligned ? bytes : 0;
}

// An i32, which makes for the quicker kind of gather.
Value* OffsetIn(Builder& builder, AllocaInst& variable, Value* address) {
  if (address == &variable) return builder.getInt32(0);
  auto* const step = llvm::dyn_cast<llvm::GetElementPtrInst>(address);
  Value* const offset = step != nullptr
                            ? llvm::emitGEPOffset(&builder, variable.getDataLayout(), step)
                            : builder.CreatePtrDiff(builder.getInt8Ty(), address, &variable);
  Value* const own = builder.CreateTrunc(offset, builder.getInt32Ty(), "", false, true);
  if (step == nullptr) return own;
  return builder.CreateNSWAdd(OffsetIn(builder, variable, step->getPointerOperand()), own);
}

void Interleave(Builder& builder, AllocaInst& variable, Instruction& access, uint64_t element,
                unsigned width, Value* lane) {
  builder.SetInsertPoint(&access);
  Value* offset = OffsetIn(builder, variable, llvm::getLoadStorePointerOperand(&access));
  Value* of_lane = builder.CreateNSWMul(
      builder.CreateTrunc(lane, builder.getInt32Ty(), "", true, true), builder.getInt32(element));
  if (BytesAccessed(access) < element) {
    of_lane = builder.CreateNSWAdd(of_lane, builder.CreateAnd(offset, element - 1));
    offset = builder.CreateAnd(offset, ~static_cast<uint32_t>(element - 1));
  }
  offset = builder.CreateNSWAdd(builder.CreateNSWMul(offset, builder.getInt32(width)), of_lane);
  access.setOperand(
      llvm::isa<llvm::LoadInst>(access) ? 0 : 1,
      builder.CreatePtrAdd(&variable, builder.CreateSExt(offset, builder.getInt64Ty())));
}

void Place(Builder& builder, AllocaInst& variable, unsigned width, Instruction& lane) {
  const std::optional<Accesses> accesses = AccessesOf(variable);
  const uint64_t element = accesses ? ElementBytes(*accesses) : 0;
  const uint64_t bytes = llvm::alignTo(*variable.getAllocationSize(variable.getDataLayout()),
                                       element != 0 ? llvm::Align(element) : variable.getAlign());
  variable.setAllocatedType(llvm::ArrayType::get(builder.getInt8Ty(), bytes * width));
  variable.setOperand(0, builder.getInt32(1));
  variable.setAlignment(std::max(variable.getAlign(), llvm::Align(64)));
  variable.setMetadata(built_in::kPrivate, llvm::MDNode::get(builder.getContext(), {}));
  if (element == 0) {
    builder.SetInsertPoint(lane.getNextNode());
    Value* const own =
        builder.CreatePtrAdd(&variable, builder.CreateMul(&lane, builder.getInt64(bytes)));
    variable.replaceUsesWithIf(own, [&](const llvm::Use& use) { return use.getUser() != own; });
    return;
  }
  for (Instruction* access : *accesses) {
    for (Instruction* piece :
         BytesAccessed(*access) > element ? SplitAccess(*access, element) : Accesses{access}) {
      Interleave(builder, variable, *piece, element, width, &lane);
    }
  }
}

}  // namespace

void PlacePrivateMemory(llvm::Function& item, const VectorLayout& layout) {
  llvm::BasicBlock& entry = item.getEntryBlock();
  std::vector<AllocaInst*> variables;
  for (Instruction& instruction : entry) {
    if (auto* const variable = llvm::dyn_cast<AllocaInst>(&instruction))
      variables.push_back(variable);
  }
  for (AllocaInst* variable : variables) variable->moveBefore(entry.begin());
  Builder builder(&entry, entry.getFirstNonPHIOrDbgOrAlloca());
  Value* const first =
      builder.CreateMul(builder.Position(built_in::kSegment), builder.getInt64(layout.segment));
  Value* const lane = builder.CreateAdd(first, builder.Position(built_in::kLane));
  for (AllocaInst* variable : variables) {
    Place(builder, *variable, layout.width, *llvm::cast<Instruction>(lane));
  }

  for (llvm::CallInst* call : built_in::CallsOf(item, built_in::kGroupScratch)) {
    const uint64_t bytes = llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue();
    AllocaInst* const scratch =
        builder.NewVariable(llvm::ArrayType::get(builder.getInt8Ty(), bytes));
    scratch->setAlignment(llvm::Align(128));
    call->replaceAllUsesWith(scratch);
    call->eraseFromParent();
  }
}

}  // namespace syclemu::compiler
