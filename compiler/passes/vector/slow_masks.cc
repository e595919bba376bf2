#include "compiler/passes/vector/slow_masks.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using llvm::Value;

constexpr unsigned kRegisterBytes = 32;

unsigned LengthOf(const Value* vector) {
  return llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements();
}

unsigned ElementBytes(const Instruction& access, const Value* vector) {
  return access.getDataLayout().getTypeStoreSize(vector->getType()->getScalarType());
}

Value* BitsOf(llvm::IRBuilder<>& builder, Value* mask) {
  return builder.CreateFreeze(builder.CreateBitCast(mask, builder.getIntNTy(LengthOf(mask))));
}

// For a cast, LLVM would insert the bits one by one.
Value* MaskOf(llvm::IRBuilder<>& builder, Value* bits) {
  const unsigned count = bits->getType()->getIntegerBitWidth();
  std::vector<uint32_t> bit_of_lane(count);
  for (unsigned lane = 0; lane < count; ++lane) bit_of_lane[lane] = 1U << lane;
  return builder.CreateIsNotNull(builder.CreateAnd(
      builder.CreateVectorSplat(count, builder.CreateZExt(bits, builder.getInt32Ty())),
      llvm::ConstantDataVector::get(builder.getContext(), bit_of_lane)));
}

struct Ways {
  Instruction* if_full = nullptr;  // Each is the end of a new block.
  Instruction* otherwise = nullptr;
};

Ways BranchOnFullMask(Instruction& before, Value* bits) {
  Value* const is_full = llvm::IRBuilder<>(&before).CreateICmpEQ(
      bits, llvm::Constant::getAllOnesValue(bits->getType()));
  Ways ways;
  llvm::SplitBlockAndInsertIfThenElse(is_full, &before, &ways.if_full, &ways.otherwise);
  return ways;
}

void BypassLoad(llvm::IntrinsicInst& load) {
  llvm::IRBuilder<> builder(&load);
  const Ways ways = BranchOnFullMask(load, BitsOf(builder, load.getArgOperand(1)));
  builder.SetInsertPoint(&load);
  llvm::PHINode* const result = builder.CreatePHI(load.getType(), 2);
  load.replaceAllUsesWith(result);
  load.moveBefore(ways.otherwise->getIterator());
  result->addIncoming(&load, load.getParent());
  builder.SetInsertPoint(ways.if_full);
  result->addIncoming(builder.CreateAlignedLoad(load.getType(), load.getArgOperand(0),
                                                load.getParamAlign(0).valueOrOne()),
                      ways.if_full->getParent());
}

// Each register's worth is tested alone, so a mask such as `id < limit` leaves one masked store.
void BypassStore(llvm::IntrinsicInst& store) {
  Value* const values = store.getArgOperand(0);
  const uint64_t element_bytes = ElementBytes(store, values);
  llvm::IRBuilder<> builder(&store);
  Value* const all_bits = BitsOf(builder, store.getArgOperand(2));
  const unsigned in_register = kRegisterBytes / element_bytes;
  for (unsigned first = 0; first < LengthOf(values); first += in_register) {
    const unsigned count = std::min(in_register, LengthOf(values) - first);
    const auto piece_of = [&](Value* vector) {
      return builder.CreateShuffleVector(vector, llvm::createSequentialMask(first, count, 0));
    };
    builder.SetInsertPoint(&store);
    Value* const piece = piece_of(values);
    Value* const address =
        builder.CreatePtrAdd(store.getArgOperand(1), builder.getInt64(first * element_bytes));
    const llvm::Align alignment =
        llvm::commonAlignment(store.getParamAlign(1).valueOrOne(), first * element_bytes);
    Value* const bits =
        builder.CreateTrunc(builder.CreateLShr(all_bits, first), builder.getIntNTy(count));
    const Ways ways = BranchOnFullMask(store, bits);
    builder.SetInsertPoint(ways.if_full);
    builder.CreateAlignedStore(piece, address, alignment);
    builder.SetInsertPoint(ways.otherwise);
    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(builder.CreateIsNotNull(bits),
                                                           ways.otherwise, /*Unreachable=*/false));
    builder.CreateMaskedStore(piece, address, alignment, MaskOf(builder, bits));
  }
  store.eraseFromParent();
}

// LLVM's code generator turns `*p = c ? x : *p` into a masked store, unless the store is volatile.
void KeepUnmasked(llvm::StoreInst& store) {
  const auto* const choice = llvm::dyn_cast<llvm::SelectInst>(store.getValueOperand());
  if (choice == nullptr || !choice->getType()->isVectorTy()) return;
  for (const Value* operand : choice->operand_values()) {
    if (llvm::getLoadStorePointerOperand(operand) == store.getPointerOperand()) {
      store.setVolatile(true);
    }
  }
}

void BypassIfSlow(llvm::IntrinsicInst& call, Target target) {
  const auto varies = [&](unsigned mask) {
    return !llvm::isa<llvm::Constant>(call.getArgOperand(mask));
  };
  if (call.getIntrinsicID() == llvm::Intrinsic::masked_load) {
    if (varies(1) && ElementBytes(call, &call) < 4) BypassLoad(call);
  } else if (call.getIntrinsicID() == llvm::Intrinsic::masked_store) {
    if (varies(2) && (target.is_amd || ElementBytes(call, call.getArgOperand(0)) < 4)) {
      BypassStore(call);
    }
  }
}

}  // namespace

void BypassSlowMasks(llvm::Module& module, Target target) {
  if (target.has_avx512) return;
  for (llvm::Function& function : module) {
    for (Instruction* instruction : InstructionsOf(function)) {
      if (auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(instruction)) {
        BypassIfSlow(*call, target);
      } else if (auto* const store = llvm::dyn_cast<llvm::StoreInst>(instruction)) {
        if (target.is_amd) KeepUnmasked(*store);
      }
    }
  }
}

}  // namespace syclemu::compiler
