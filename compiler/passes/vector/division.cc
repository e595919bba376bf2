#include "compiler/passes/vector/division.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <string>

#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using llvm::Type;
using llvm::Value;

bool IsSigned(const Instruction& division) {
  return division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
}

// x86 has no vector instruction for this. The quotient of two doubles rounds to the right integer
// while both are below 2^52.
Value* DivideAsDoubles(Builder& builder, Value* dividend, Value* divisor, bool is_signed) {
  Type* const doubles = dividend->getType()->getWithNewType(builder.getDoubleTy());
  const auto convert = is_signed ? Instruction::SIToFP : Instruction::UIToFP;
  return builder.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI,
                            builder.CreateFDiv(builder.CreateCast(convert, dividend, doubles),
                                               builder.CreateCast(convert, divisor, doubles)),
                            dividend->getType());
}

// A function, since its code is long and LLVM can remove an unused call. No lane may trap in it.
llvm::Function* LongDivision(llvm::Function& caller, Type* type, bool is_signed) {
  llvm::Module& module = *caller.getParent();
  const std::string name = is_signed ? "syclemu.sdiv" : "syclemu.udiv";
  if (llvm::Function* const known = module.getFunction(name)) return known;
  llvm::Function* const function =
      llvm::Function::Create(llvm::FunctionType::get(type, {type, type}, false),
                             llvm::GlobalValue::InternalLinkage, name, module);
  // The two must agree on which registers carry a vector.
  for (const char* option : {"min-legal-vector-width", "prefer-vector-width", "target-features"}) {
    if (caller.hasFnAttribute(option)) function->addFnAttr(caller.getFnAttribute(option));
  }
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  Builder builder(llvm::BasicBlock::Create(module.getContext(), "", function));
  Value* const dividend = function->getArg(0);
  Value* const divisor = function->getArg(1);
  Value* const all_bits = builder.CreateOrReduce(builder.CreateOr(dividend, divisor));
  builder.IfRarely(builder.CreateIsNotNull(builder.CreateLShr(all_bits, 31)), [&] {
    llvm::AllocaInst* const quotients = builder.NewVariable(type);
    llvm::AllocaInst* const divisors = builder.NewVariable(type);
    builder.Write(quotients, dividend);
    builder.Write(divisors, divisor);
    Type* const word = builder.getInt64Ty();
    const unsigned width = llvm::cast<llvm::FixedVectorType>(type)->getNumElements();
    llvm::BranchInst* const latch = builder.Repeat(builder.getInt64(width), [&](Value* lane) {
      Value* const quotient = builder.CreateGEP(word, quotients, lane);
      builder.CreateStore(
          builder.CreateBinOp(is_signed ? Instruction::SDiv : Instruction::UDiv,
                              builder.CreateLoad(word, quotient),
                              builder.CreateLoad(word, builder.CreateGEP(word, divisors, lane))),
          quotient);
    });
    builder.HintLoop(latch, "llvm.loop.unroll.disable");
    builder.CreateRet(builder.Read(quotients));
  });
  Type* const ints = type->getWithNewBitWidth(32);
  builder.CreateRet(builder.CreateZExt(DivideAsDoubles(builder, builder.CreateTrunc(dividend, ints),
                                                       builder.CreateTrunc(divisor, ints), true),
                                       type));
  return function;
}

// A CallSite's record of the innermost line outside our headers.
llvm::Constant* SiteOf(Builder& builder, const Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc().get();
  if (place == nullptr) return llvm::ConstantPointerNull::get(builder.getPtrTy());
  while (place->getInlinedAt() != nullptr && place->getFilename().contains("runtime/in")) {
    place = place->getInlinedAt();
  }
  llvm::Constant* const record = llvm::ConstantStruct::getAnon(
      {builder.CreateGlobalString(place->getFilename()),
       builder.CreateGlobalString(place->getScope()->getSubprogram()->getName()),
       builder.getInt32(place->getLine()), builder.getInt32(place->getColumn())});
  return DefineConstant(builder.module(), record);
}

// The operands are both scalars or both vectors.
Value* WouldTrap(Builder& builder, const Instruction& division, Value* dividend, Value* divisor) {
  Value* const by_zero = builder.CreateIsNull(divisor);
  if (!IsSigned(division)) return by_zero;
  Type* const type = divisor->getType();
  Value* const lowest =
      llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(type->getScalarSizeInBits()));
  return builder.CreateOr(
      by_zero,
      builder.CreateAnd(builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type)),
                        builder.CreateICmpEQ(dividend, lowest)));
}

}  // namespace

Value* WidenDivision(Lanes& lanes, Instruction& division, Value* dividend, Value* divisor) {
  const auto opcode = llvm::cast<llvm::BinaryOperator>(division).getOpcode();
  const bool is_signed = IsSigned(division);
  Type* const type = dividend->getType();
  const unsigned bits = type->getScalarSizeInBits();
  const auto* const constant = llvm::dyn_cast<llvm::ConstantInt>(division.getOperand(1));
  // LLVM makes these multiplications, but has to take long ones apart.
  if (constant != nullptr && llvm::isSafeToSpeculativelyExecute(&division) &&
      (bits != 64 || constant->getValue().isPowerOf2())) {
    return lanes.CreateBinOp(opcode, dividend, divisor);
  }
  Value* quotient = nullptr;
  if (bits <= 32) {
    quotient = DivideAsDoubles(lanes, dividend, divisor, is_signed);
  } else {
    dividend = lanes.CreateSelect(lanes.mask(), dividend, llvm::Constant::getNullValue(type));
    divisor = lanes.CreateSelect(lanes.mask(), divisor, llvm::ConstantInt::get(type, 1));
    if (bits != 64) return lanes.CreateBinOp(opcode, dividend, divisor);
    quotient =
        lanes.CreateCall(LongDivision(lanes.function(), type, is_signed), {dividend, divisor});
  }
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv) return quotient;
  return lanes.CreateSub(dividend, lanes.CreateMul(quotient, divisor));
}

void CheckDivision(Lanes& lanes, Instruction& division) {
  if (llvm::isSafeToSpeculativelyExecute(&division)) return;
  Value* const dividend = division.getOperand(0);
  Value* const divisor = division.getOperand(1);
  const auto any_equal = [&](Value* value, const llvm::APInt& constant) -> Value* {
    Value* const own = lanes.shapes().IsUniform(value) ? lanes.Base(value) : lanes.Vector(value);
    Value* const equal = lanes.CreateICmpEQ(own, llvm::ConstantInt::get(own->getType(), constant));
    return own->getType()->isVectorTy() ? lanes.Any(lanes.CreateLogicalAnd(lanes.mask(), equal))
                                        : equal;
  };
  const auto fail_where = [&](Value* fails) {
    fails = lanes.CreateLogicalAnd(lanes.mask(), fails);
    lanes.IfRarely(lanes.Any(fails), [&] {
      lanes.LocateItem(lanes.FirstLaneOf(fails));
      lanes.Call(lanes.getVoidTy(), built_in::kDivisionFailed, {SiteOf(lanes, division)});
      lanes.CreateUnreachable();
    });
  };
  const unsigned bits = division.getType()->getIntegerBitWidth();
  const llvm::APInt minus_one = llvm::APInt::getAllOnes(bits);
  Value* suspect = any_equal(divisor, llvm::APInt::getZero(bits));
  if (IsSigned(division)) suspect = lanes.CreateOr(suspect, any_equal(divisor, minus_one));
  lanes.IfRarely(suspect, [&] {
    fail_where(WouldTrap(lanes, division, lanes.Vector(dividend), lanes.Vector(divisor)));
  });
}

void SurviveBadDivisions(llvm::Function& item) {
  for (Instruction* division : InstructionsOf(item)) {
    if (!division->isIntDivRem() || llvm::isSafeToSpeculativelyExecute(division)) continue;
    Builder builder(division);
    Value* const divisor = division->getOperand(1);
    Value* const fails = WouldTrap(builder, *division, division->getOperand(0), divisor);
    division->setOperand(
        1, builder.CreateSelect(fails, llvm::ConstantInt::get(divisor->getType(), 1), divisor));
    builder.SetInsertPoint(
        llvm::SplitBlockAndInsertIfThen(fails, division->getIterator(), /*Unreachable=*/false));
    builder.Call(builder.getVoidTy(), built_in::kDivisionFailed, {SiteOf(builder, *division)});
  }
}

}  // namespace syclemu::compiler
