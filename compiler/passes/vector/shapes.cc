#include "compiler/passes/vector/shapes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <utility>

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using Stride = std::optional<int64_t>;

constexpr Shape kUniform = {Shape::kUniform};
constexpr Shape kVarying = {Shape::kVarying};

// No sum or product of two such numbers overflows.
Stride Bounded(int64_t stride) {
  constexpr int64_t kLimit = int64_t{1} << 24;
  return stride > -kLimit && stride < kLimit ? Stride(stride) : std::nullopt;
}

Stride ConstantOf(const llvm::Value* value) {
  const auto* const constant = llvm::dyn_cast<llvm::ConstantInt>(value);
  return constant != nullptr ? Bounded(constant->getSExtValue()) : std::nullopt;
}

bool IsWordOrLess(const llvm::Type* type) {
  return type->isPointerTy() || (type->isIntegerTy() && type->getIntegerBitWidth() <= 64);
}

Stride StrideOfAddress(const llvm::GetElementPtrInst& address,
                       llvm::function_ref<Stride(const llvm::Value*)> stride_of) {
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> terms;
  llvm::APInt constant(64, 0);
  if (!address.collectOffset(address.getDataLayout(), 64, terms, constant)) return std::nullopt;
  Stride sum = stride_of(address.getPointerOperand());
  for (const auto& [index, scale] : terms) {
    const Stride stride = stride_of(index);
    if (stride == 0) continue;
    const Stride factor = Bounded(scale.getSExtValue());
    if (!sum || !stride || !factor || !index->getType()->isIntegerTy(64)) return std::nullopt;
    sum = Bounded(*sum + *stride * *factor);
  }
  return sum;
}

// Whether a linear instruction gives the same in 64 bits, if its operands do.
bool CannotWrap(const Instruction& instruction) {
  switch (instruction.getOpcode()) {
    case Instruction::Or:
    case Instruction::Xor:
    case Instruction::Select:
      return true;
    case Instruction::Freeze:
    case Instruction::PtrToInt:
      return false;
    default:
      return instruction.hasNoSignedWrap();
  }
}

Shape Join(Shape a, Shape b) {
  if (a.kind > b.kind) std::swap(a, b);
  if (a.kind == Shape::kUnknown || b.kind == Shape::kVarying) return b;
  return a.stride == b.stride ? Shape{b.kind, b.stride, a.is_exact && b.is_exact} : kVarying;
}

}  // namespace

Stride LinearStride(const Instruction& instruction,
                    llvm::function_ref<Stride(const llvm::Value*)> stride_of) {
  if (!IsWordOrLess(instruction.getType()) || instruction.getNumOperands() == 0 ||
      !IsWordOrLess(instruction.getOperand(0)->getType())) {
    return std::nullopt;
  }
  const auto stride = [&](unsigned i) { return stride_of(instruction.getOperand(i)); };
  const auto sum = [&](int sign) {
    return stride(0) && stride(1) ? Bounded(*stride(0) + sign * *stride(1)) : std::nullopt;
  };
  const auto times = [&](Stride factor) {
    return factor && stride(0) ? Bounded(*stride(0) * *factor) : std::nullopt;
  };
  switch (instruction.getOpcode()) {
    case Instruction::Or:
      return llvm::cast<llvm::PossiblyDisjointInst>(instruction).isDisjoint() ? sum(1)
                                                                              : std::nullopt;
    case Instruction::Add:
      return sum(1);
    case Instruction::Sub:
      return sum(-1);
    case Instruction::Xor:
      return ConstantOf(instruction.getOperand(1)) == -1 ? times(-1) : std::nullopt;
    case Instruction::Mul:
      return times(ConstantOf(instruction.getOperand(1)));
    case Instruction::Shl: {
      const int64_t shift = ConstantOf(instruction.getOperand(1)).value_or(-1);
      return shift >= 0 && shift < 24 ? times(int64_t{1} << shift) : std::nullopt;
    }
    case Instruction::Trunc:
      return instruction.getType()->isIntegerTy(1) ? std::nullopt : stride(0);
    case Instruction::IntToPtr:
      return instruction.getOperand(0)->getType()->isIntegerTy(64) ? stride(0) : std::nullopt;
    case Instruction::PtrToInt:
    case Instruction::Freeze:
      return stride(0);
    case Instruction::Select:
      return stride(0) == 0 && stride(1) == stride(2) ? stride(1) : std::nullopt;
    case Instruction::GetElementPtr:
      return StrideOfAddress(llvm::cast<llvm::GetElementPtrInst>(instruction), stride_of);
    default:
      return std::nullopt;
  }
}

bool IsHarmless(const Instruction& instruction) {
  return IsWordOrLess(instruction.getType()) && !instruction.mayReadOrWriteMemory() &&
         llvm::isSafeToSpeculativelyExecute(&instruction) &&
         (!llvm::isa<llvm::CallBase>(instruction) || llvm::isa<llvm::MinMaxIntrinsic>(instruction));
}

// Every value starts as unknown and only moves towards varying, so a loop's variables get the best
// shape that is consistent.
Shapes::Shapes(BlockSchedule& schedule, const VectorLayout& layout) : layout_(layout) {
  for (bool again = true; std::exchange(again, false);) {
    schedule.Update([&](const llvm::BasicBlock& block) {
      return Of(block.getTerminator()).kind > Shape::kUniform;
    });
    for (const BlockSchedule::Step& step : schedule.steps()) {
      if (step.block == nullptr) continue;
      const bool merges = schedule.MergesLanes(*step.block);
      for (const Instruction& instruction : *step.block) {
        const Shape before = Of(&instruction);
        const Shape after = Join(before, Derive(instruction, merges));
        shapes_[&instruction] = after;
        again |= after != before;
      }
    }
  }
}

Shape Shapes::Strided(int64_t stride, bool is_exact) const {
  if (stride == 0 && layout_.segments() == 1) return kUniform;
  return {Shape::kStrided, stride, is_exact || stride == 0};
}

Shape Shapes::Derive(const Instruction& instruction, bool merges_lanes) const {
  if (llvm::isa<llvm::PHINode>(instruction)) {
    Shape shape = merges_lanes ? kVarying : Shape();
    for (const llvm::Value* incoming : instruction.operand_values()) {
      shape = Join(shape, Of(incoming));
    }
    return shape;
  }
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) return kVarying;
  if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) return OfCall(*call);
  return OfArithmetic(instruction);
}

Shape Shapes::OfCall(const llvm::CallBase& call) const {
  if (built_in::Is(call, built_in::kLane)) return Strided(1, true);
  if (built_in::Is(call, built_in::kSegment)) return Strided(0, true);
  if (built_in::Is(call, built_in::kActiveLanes)) return kUniform;
  if (built_in::Is(call, built_in::kShuffle)) {
    return IsUniform(call.getOperand(0)) || IsUniform(call.getOperand(1)) ? kUniform : kVarying;
  }
  return call.onlyReadsMemory() ? OfArithmetic(call) : kVarying;
}

Shape Shapes::OfArithmetic(const Instruction& instruction) const {
  const auto all = [&](auto holds) { return llvm::all_of(instruction.operand_values(), holds); };
  if (all([&](const llvm::Value* operand) { return IsUniform(operand); })) return kUniform;
  if (!IsWordOrLess(instruction.getType())) return kVarying;
  const bool are_exact = all([&](const llvm::Value* operand) { return Of(operand).is_exact; });
  const auto stride_of = [&](const llvm::Value* operand) { return StrideOf(operand); };
  if (const Stride stride = LinearStride(instruction, stride_of)) {
    const bool is_word =
        instruction.getType()->isPointerTy() || instruction.getType()->isIntegerTy(64);
    return Strided(*stride, is_word || (are_exact && CannotWrap(instruction)));
  }
  if (llvm::isa<llvm::SExtInst>(instruction) ||
      (llvm::isa<llvm::ZExtInst>(instruction) && instruction.hasNonNeg())) {
    const Stride stride = StrideOf(instruction.getOperand(0));
    return stride && are_exact ? Strided(*stride, true) : kVarying;
  }
  const bool is_even = all([&](const llvm::Value* operand) { return StrideOf(operand) == 0; });
  return is_even && IsHarmless(instruction) ? Strided(0, true) : kVarying;
}

}  // namespace syclemu::compiler
