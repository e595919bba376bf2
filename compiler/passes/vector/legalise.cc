#include "compiler/passes/vector/legalise.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <algorithm>
#include <bit>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/vector/built_ins.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using llvm::Value;

constexpr uint64_t kMostUnrolledElements = 64;

bool IsPrivate(const Value* address) {
  return llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address));
}

void Expand(llvm::MemIntrinsic& call, uint64_t length) {
  auto* const copy = llvm::dyn_cast<llvm::MemTransferInst>(&call);
  const uint64_t bytes = std::min<uint64_t>(length & -length, 4);
  const uint64_t count = length / bytes;
  const bool is_short = count <= kMostUnrolledElements;
  if (!is_short &&
      (llvm::isa<llvm::MemMoveInst>(call) ||
       !(IsPrivate(call.getDest()) || (copy != nullptr && IsPrivate(copy->getSource()))))) {
    return;
  }
  llvm::IRBuilder<> builder(&call);
  llvm::IntegerType* const type = builder.getIntNTy(bytes * 8);
  const auto read = [&](Value* index) -> Value* {
    if (copy == nullptr) {
      return builder.CreateMul(builder.CreateZExt(call.getArgOperand(1), type),
                               builder.getInt(llvm::APInt::getSplat(bytes * 8, llvm::APInt(8, 1))));
    }
    return builder.CreateAlignedLoad(
        type, builder.CreateInBoundsGEP(type, copy->getRawSource(), index),
        llvm::commonAlignment(copy->getSourceAlign().valueOrOne(), bytes));
  };
  const auto write = [&](Value* index, Value* value) {
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(type, call.getRawDest(), index),
                               llvm::commonAlignment(call.getDestAlign().valueOrOne(), bytes));
  };
  if (is_short) {
    std::vector<Value*> values;
    values.reserve(count);
    for (uint64_t i = 0; i < count; ++i) values.push_back(read(builder.getInt64(i)));
    for (uint64_t i = 0; i < count; ++i) write(builder.getInt64(i), values[i]);
  } else {
    const auto [place, index] =
        llvm::SplitBlockAndInsertSimpleForLoop(builder.getInt64(count), call.getIterator());
    builder.SetInsertPoint(place);
    write(index, read(index));
  }
  call.eraseFromParent();
}

// The bits of `whole`, an integer, that are the piece with this number.
Value* PieceOf(llvm::IRBuilder<>& builder, Value* whole, llvm::Type* piece, uint64_t number) {
  return builder.CreateTrunc(builder.CreateLShr(whole, number * piece->getIntegerBitWidth()),
                             piece);
}

// `whole` is null before the first piece.
Value* WithPiece(llvm::IRBuilder<>& builder, Value* whole, llvm::Type* type, Value* piece,
                 uint64_t number) {
  Value* const placed = builder.CreateShl(builder.CreateZExt(builder.CreateFreeze(piece), type),
                                          number * piece->getType()->getIntegerBitWidth());
  return whole == nullptr ? placed : builder.CreateOr(whole, placed);
}

void ExpandVectorCast(llvm::BitCastInst& cast) {
  llvm::IRBuilder<> builder(&cast);
  llvm::Type* const bits = builder.getIntNTy(cast.getType()->getPrimitiveSizeInBits());
  Value* whole = nullptr;
  if (const auto* from = llvm::dyn_cast<llvm::FixedVectorType>(cast.getSrcTy())) {
    for (unsigned i = 0; i < from->getNumElements(); ++i) {
      Value* const element =
          builder.CreateBitCast(builder.CreateExtractElement(cast.getOperand(0), i),
                                builder.getIntNTy(from->getScalarSizeInBits()));
      whole = WithPiece(builder, whole, bits, element, i);
    }
  } else {
    whole = builder.CreateBitCast(cast.getOperand(0), bits);
  }
  Value* result = llvm::PoisonValue::get(cast.getType());
  if (const auto* to = llvm::dyn_cast<llvm::FixedVectorType>(cast.getType())) {
    for (unsigned i = 0; i < to->getNumElements(); ++i) {
      Value* const element =
          PieceOf(builder, whole, builder.getIntNTy(to->getScalarSizeInBits()), i);
      result = builder.CreateInsertElement(result,
                                           builder.CreateBitCast(element, to->getElementType()), i);
    }
  } else {
    result = builder.CreateBitCast(whole, cast.getType());
  }
  cast.replaceAllUsesWith(result);
  cast.eraseFromParent();
}

bool IsHint(const Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call != nullptr && call->use_empty() &&
         (call->isAssumeLikeIntrinsic() || call->getIntrinsicID() == llvm::Intrinsic::prefetch);
}

// Gives false if anything but a load uses the address.
bool CollectLoads(Value& address, std::vector<llvm::LoadInst*>& loads) {
  return llvm::all_of(address.users(), [&](llvm::User* user) {
    if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(user)) {
      loads.push_back(load);
      return true;
    }
    return llvm::isa<llvm::GetElementPtrInst>(user) && CollectLoads(*user, loads);
  });
}

}  // namespace

void ExpandMemoryCalls(llvm::Function& item) {
  for (Instruction* instruction : InstructionsOf(item)) {
    auto* const call = llvm::dyn_cast<llvm::MemIntrinsic>(instruction);
    const auto* const length =
        call == nullptr ? nullptr : llvm::dyn_cast<llvm::ConstantInt>(call->getLength());
    if (length != nullptr && !length->isZero()) Expand(*call, length->getZExtValue());
  }
}

std::vector<Instruction*> SplitAccess(Instruction& access, uint64_t bytes) {
  llvm::IRBuilder<> builder(&access);
  llvm::Type* const type = llvm::getLoadStoreType(&access);
  const uint64_t total = BytesAccessed(access);
  llvm::Type* const bits = builder.getIntNTy(total * 8);
  llvm::Type* const piece = builder.getIntNTy(bytes * 8);
  const auto convert = [&](Value* value, llvm::Type* to) {
    return type->isIntegerTy() ? builder.CreateZExtOrTrunc(value, to)
                               : builder.CreateBitOrPointerCast(value, to);
  };
  const bool loads = llvm::isa<llvm::LoadInst>(access);
  Value* whole = loads ? nullptr : convert(access.getOperand(0), bits);
  std::vector<Instruction*> pieces;
  for (uint64_t i = 0; i < total / bytes; ++i) {
    Value* const address = builder.CreateInBoundsPtrAdd(llvm::getLoadStorePointerOperand(&access),
                                                        builder.getInt64(i * bytes));
    const llvm::Align alignment =
        llvm::commonAlignment(llvm::getLoadStoreAlignment(&access), bytes);
    if (loads) {
      pieces.push_back(builder.CreateAlignedLoad(piece, address, alignment));
      whole = WithPiece(builder, whole, bits, pieces.back(), i);
    } else {
      pieces.push_back(
          builder.CreateAlignedStore(PieceOf(builder, whole, piece, i), address, alignment));
    }
  }
  if (loads) access.replaceAllUsesWith(convert(whole, type));
  access.eraseFromParent();
  return pieces;
}

void Legalise(llvm::Function& item) {
  for (Instruction* instruction : InstructionsOf(item)) {
    auto* const cast = llvm::dyn_cast<llvm::BitCastInst>(instruction);
    if (IsHint(*instruction)) {
      instruction->eraseFromParent();
    } else if (cast != nullptr &&
               (cast->getSrcTy()->isVectorTy() || cast->getType()->isVectorTy())) {
      ExpandVectorCast(*cast);
    } else if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) &&
               !instruction->isAtomic()) {
      const llvm::Type* const type = llvm::getLoadStoreType(instruction);
      const uint64_t bits = type->isIntegerTy() ? type->getIntegerBitWidth() : 8;
      const uint64_t bytes = (bits + 7) / 8;
      if (bits < 8 || bits > 64 || !std::has_single_bit(bits)) {
        SplitAccess(*instruction, std::min<uint64_t>(bytes & -bytes, 8));
      }
    }
  }
  std::vector<llvm::LoadInst*> loads;
  if (!CollectLoads(*item.getArg(kClosure), loads)) return;
  for (llvm::LoadInst* load : loads) {
    load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                      llvm::MDNode::get(item.getContext(), {}));
  }
}

}  // namespace syclemu::compiler
