#include "compiler/passes/vector/address_guess.h"

#include <llvm/IR/IntrinsicInst.h>

#include "compiler/passes/vector/arithmetic.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using llvm::Value;
using Stride = std::optional<int64_t>;

constexpr int kDeepest = 24;

// What an instruction makes of a first operand that rises by `stride` from lane to lane, and a
// second that is even. Each of these is linear over a segment if it is so between the segment's two
// ends, and the operand does not wrap.
struct Piecewise {
  int64_t stride;
  bool is_signed;
};

std::optional<Piecewise> AsPiecewise(const Instruction& instruction, int64_t stride,
                                     int64_t segment) {
  const int64_t span = stride * segment;
  const llvm::Type* const type = instruction.getOperand(0)->getType();
  if (stride <= 0 || !(type->isIntegerTy(32) || type->isIntegerTy(64))) return std::nullopt;
  const unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::SExt || opcode == Instruction::ZExt) {
    if (!instruction.getType()->isIntegerTy(64)) return std::nullopt;
    return Piecewise{stride, opcode == Instruction::SExt};
  }
  if (const auto* limit = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&instruction)) {
    return Piecewise{stride, limit->isSigned()};
  }
  if (const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction)) {
    if (comparison->isEquality()) return std::nullopt;
    return Piecewise{0, comparison->isSigned()};
  }
  if (!instruction.isBinaryOp()) return std::nullopt;
  const auto* const constant = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
  const bool is_signed =
      opcode == Instruction::SDiv || opcode == Instruction::SRem || opcode == Instruction::AShr;
  if (instruction.isIntDivRem() && (constant == nullptr || constant->getValue().sge(span))) {
    const bool is_quotient = opcode == Instruction::SDiv || opcode == Instruction::UDiv;
    return Piecewise{is_quotient ? 0 : stride, is_signed};
  }
  if (constant == nullptr) return std::nullopt;
  const llvm::APInt& bits = constant->getValue();
  if ((opcode == Instruction::LShr || opcode == Instruction::AShr) && bits.ule(32)) {
    const int64_t divisor = int64_t{1} << bits.getZExtValue();
    if (stride % divisor == 0) return Piecewise{stride / divisor, is_signed};
    if (divisor >= span) return Piecewise{0, is_signed};
  }
  if (opcode == Instruction::And && bits.isMask() && bits.uge(span - 1)) {
    return Piecewise{stride, false};
  }
  if (opcode == Instruction::And && bits.isNegatedPowerOf2() && (-bits).uge(span)) {
    return Piecewise{0, false};
  }
  return std::nullopt;
}

}  // namespace

Stride StrideGuess::StrideOf(const Value* value, int depth) {
  if (const Stride certain = shapes_.StrideOf(value)) return certain;
  if (const auto known = strides_.find(value); known != strides_.end()) return known->second;
  const Stride stride =
      depth < kDeepest ? Derive(*llvm::cast<Instruction>(value), depth + 1) : Stride();
  return strides_[value] = stride;
}

Stride StrideGuess::Derive(const Instruction& instruction, int depth) {
  if (!IsHarmless(instruction) && !instruction.isIntDivRem()) return std::nullopt;
  const auto stride_of = [&](const Value* operand) { return StrideOf(operand, depth); };
  if (const Stride linear = LinearStride(instruction, stride_of)) return linear;
  const Stride first = stride_of(instruction.getOperand(0));
  if (!first || !llvm::all_of(llvm::drop_begin(instruction.operand_values()),
                              [&](const Value* operand) { return stride_of(operand) == 0; })) {
    return std::nullopt;
  }
  if (first == 0) return 0;
  const auto piecewise = AsPiecewise(instruction, *first, segment_);
  return piecewise ? Stride(piecewise->stride) : std::nullopt;
}

AddressGuess::Bases AddressGuess::BasesOf(Value* value) {
  Bases result = {{}, lanes_.getTrue()};
  for (unsigned segment = 0; segment < lanes_.layout().segments(); ++segment) {
    Memo memo;
    result.bases.push_back(BaseOf(value, segment, result.holds, memo));
  }
  // An inactive segment may have made it poison.
  if (result.holds != lanes_.getTrue()) result.holds = lanes_.CreateFreeze(result.holds);
  return result;
}

Value* AddressGuess::BaseOf(Value* value, unsigned segment, Value*& holds, Memo& memo) {
  if (lanes_.shapes().StrideOf(value)) return lanes_.Base(value, segment);
  if (Value* const known = memo.lookup(value)) return known;
  const auto& instruction = *llvm::cast<Instruction>(value);
  const auto require = [&](Value* condition) {
    holds = holds == lanes_.getTrue() ? condition : lanes_.CreateAnd(holds, condition);
  };
  Values operands;
  for (Value* operand : instruction.operands()) {
    operands.push_back(BaseOf(operand, segment, holds, memo));
  }
  const auto result = [&] {
    return lanes_.BaseOfResult(instruction, value->getType(), [&](Value* operand) {
      return operands[llvm::find(instruction.operands(), operand)->getOperandNo()];
    });
  };
  const auto stride_of = [&](const Value* operand) { return StrideOf(operand); };
  if (LinearStride(instruction, stride_of)) return memo[value] = result();

  if (instruction.isIntDivRem()) {  // The first lane may be inactive, and must not trap.
    Value* const one = llvm::ConstantInt::get(value->getType(), 1);
    Value* const divisor = lanes_.CreateFreeze(operands[1]);
    require(lanes_.CreateICmpSGE(divisor, one));
    operands[1] = lanes_.CreateBinaryIntrinsic(llvm::Intrinsic::smax, divisor, one);
    if (instruction.getOperand(0) == instruction.getOperand(1)) operands[0] = operands[1];
  }
  Value* const first = memo[value] = result();
  const int64_t stride = *StrideOf(instruction.getOperand(0));
  if (stride == 0) return first;

  const int64_t steps = lanes_.layout().segment - 1;
  const Piecewise piecewise = *AsPiecewise(instruction, stride, steps + 1);
  const auto advanced = [&](Value* start, int64_t by) {
    return lanes_.CreateAdd(start, llvm::ConstantInt::get(start->getType(), by * steps));
  };
  Value* const low = operands[0];
  operands[0] = advanced(low, stride);
  require(piecewise.is_signed ? lanes_.CreateICmpSLT(low, operands[0])
                              : lanes_.CreateICmpULT(low, operands[0]));
  if (!instruction.isCast())
    require(lanes_.CreateICmpEQ(result(), advanced(first, piecewise.stride)));
  return first;
}

Value* AddressGuess::Recompute(Value* value) {
  Memo memo;
  return Recompute(value, memo);
}

Value* AddressGuess::Recompute(Value* value, Memo& memo) {
  if (lanes_.shapes().IsUniform(value)) return lanes_.Vector(value);
  if (Value* const known = memo.lookup(value)) return known;
  Value* vector = nullptr;
  if (const Stride stride = lanes_.shapes().StrideOf(value)) {
    Values bases;
    for (unsigned segment = 0; segment < lanes_.layout().segments(); ++segment) {
      bases.push_back(lanes_.Base(value, segment));
    }
    vector = lanes_.Spread(bases, *stride);
  } else {
    vector = WidenArithmetic(lanes_, *llvm::cast<Instruction>(value),
                             [&](Value* operand) { return Recompute(operand, memo); });
  }
  return memo[value] = vector;
}

}  // namespace syclemu::compiler
