#include "compiler/passes/vector/arithmetic.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>

#include <vector>

#include "compiler/passes/vector/division.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using llvm::Type;
using llvm::Value;
using VectorOf = llvm::function_ref<Value*(Value*)>;

Value* WidenCall(Lanes& lanes, llvm::CallBase& call, VectorOf vector_of) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  if (!llvm::isa<llvm::WithOverflowInst>(call) &&
      (!llvm::isTriviallyVectorizable(id) || call.getType()->isStructTy())) {
    return nullptr;
  }
  std::vector<Value*> arguments;
  for (const auto [i, argument] : llvm::enumerate(call.args())) {
    const bool is_scalar = llvm::isVectorIntrinsicWithScalarOpAtArg(id, i, nullptr);
    if (is_scalar && !lanes.shapes().IsUniform(argument)) return nullptr;
    arguments.push_back(is_scalar ? lanes.Base(argument) : vector_of(argument));
  }
  return lanes.CreateIntrinsic(lanes.VectorTypeOf(call.getType()), id, arguments);
}

}  // namespace

Value* WidenArithmetic(Lanes& lanes, Instruction& instruction, VectorOf vector_of) {
  if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
    return WidenCall(lanes, *call, vector_of);
  }
  const auto operand = [&](unsigned i) { return vector_of(instruction.getOperand(i)); };
  if (instruction.isIntDivRem()) return WidenDivision(lanes, instruction, operand(0), operand(1));
  Type* const type = lanes.VectorTypeOf(instruction.getType());
  // Programs do shift too far, and both x86's scalar shifts and a GPU's ignore the upper bits.
  if (const unsigned bits = type->getScalarSizeInBits();
      instruction.isShift() && (bits == 32 || bits == 64)) {
    return lanes.CreateBinOp(llvm::cast<llvm::BinaryOperator>(instruction).getOpcode(), operand(0),
                             lanes.CreateAnd(operand(1), bits - 1));
  }
  if (llvm::isa<llvm::SelectInst>(instruction) && type->isStructTy()) {
    return lanes.Blend(operand(0), operand(1), operand(2));
  }
  // An address keeps its uniform parts scalar, which is how x86 gathers.
  const auto stays_scalar = [&](Value* value) {
    if (!lanes.shapes().IsUniform(value)) return false;
    return llvm::isa<llvm::GetElementPtrInst>(instruction) ||
           (llvm::isa<llvm::SelectInst>(instruction) && !instruction.getType()->isIntegerTy(1) &&
            value == instruction.getOperand(0));
  };
  Value* const result = lanes.CloneWith(instruction, [&](Value* value) {
    return stays_scalar(value) ? lanes.Base(value) : vector_of(value);
  });
  result->mutateType(type);
  return result;
}

Value* CompareWithRising(Lanes& lanes, llvm::ICmpInst& comparison) {
  using llvm::ICmpInst;
  Value* rising = comparison.getOperand(0);
  Value* limit = comparison.getOperand(1);
  ICmpInst::Predicate predicate = comparison.getPredicate();
  if (lanes.shapes().StrideOf(limit) == 1) {
    std::swap(rising, limit);
    predicate = ICmpInst::getSwappedPredicate(predicate);
  }
  const VectorLayout& layout = lanes.layout();
  const unsigned bits = rising->getType()->getScalarSizeInBits();
  const unsigned registers = bits * layout.width / (layout.target.has_avx512 ? 512 : 256);
  if (bits < 32 || registers < 4 || layout.segments() != 1 ||
      lanes.shapes().StrideOf(rising) != 1 || !lanes.shapes().IsUniform(limit)) {
    return nullptr;
  }
  Value* const first = lanes.Base(rising);
  Value* const end = lanes.Base(limit);
  Value* const width = llvm::ConstantInt::get(first->getType(), layout.width);
  const auto compare_lanes = [&](ICmpInst::Predicate with, Value* lane) {
    return lanes.CreateICmp(with, lanes.Spread({lanes.getInt8(0)}, 1),
                            lanes.Splat(lanes.CreateTrunc(lane, lanes.getInt8Ty())));
  };
  Value* const distance =
      lanes.CreateBinaryIntrinsic(llvm::Intrinsic::umin, lanes.CreateSub(end, first), width);
  if (comparison.isEquality()) return compare_lanes(predicate, distance);

  const auto below = comparison.isSigned() ? ICmpInst::ICMP_SLT : ICmpInst::ICMP_ULT;
  llvm::AllocaInst* const mask = lanes.NewVariable(lanes.VectorTypeOf(lanes.getInt1Ty()));
  lanes.IfRarely(
      lanes.CreateICmp(below, lanes.CreateAdd(first, width), first),  // The lanes may wrap.
      [&] {
        lanes.Write(mask, lanes.CreateICmp(predicate, lanes.Spread({first}, 1), lanes.Splat(end)));
      },
      [&] {
        Value* const lane =
            lanes.CreateSelect(lanes.CreateICmp(below, end, first),
                               llvm::Constant::getAllOnesValue(first->getType()), distance);
        lanes.Write(mask, compare_lanes(ICmpInst::getSignedPredicate(predicate), lane));
      });
  return lanes.Read(mask);
}

Value* Permute(Lanes& lanes, Value* values, Value* sources) {
  const unsigned width = lanes.layout().width;
  const unsigned native = lanes.layout().target.has_avx512 && width >= 16 ? 16 : 8;
  const llvm::Intrinsic::ID permute =
      native == 16 ? llvm::Intrinsic::x86_avx512_permvar_si_512 : llvm::Intrinsic::x86_avx2_permd;
  // An inactive lane may hold poison, which an x86 intrinsic would spread to all.
  if (!lanes.AllAreActive()) {
    values = lanes.CreateFreeze(values);
    sources = lanes.CreateFreeze(sources);
  }
  Values results;
  for (unsigned to = 0; to < width; to += native) {
    Value* const own_sources = lanes.Slice(sources, to, native);
    Value* const part = lanes.CreateAnd(own_sources, width - native);
    Value* result = nullptr;
    for (unsigned from = 0; from < width; from += native) {
      Value* const taken =
          lanes.CreateIntrinsic(permute, {}, {lanes.Slice(values, from, native), own_sources});
      Value* const is_here =
          lanes.CreateICmpEQ(part, llvm::ConstantInt::get(part->getType(), from));
      result = result == nullptr ? taken : lanes.CreateSelect(is_here, taken, result);
    }
    results.push_back(result);
  }
  return lanes.Concatenate(results);
}

}  // namespace syclemu::compiler
