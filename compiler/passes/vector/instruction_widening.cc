#include "compiler/passes/vector/instruction_widening.h"

#include "compiler/passes/vector/arithmetic.h"
#include "compiler/passes/vector/atomics.h"
#include "compiler/passes/vector/division.h"

namespace syclemu::compiler {

using llvm::Instruction;
using llvm::Value;

void InstructionWidener::Widen(Instruction& instruction) {
  auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call != nullptr && WidenBuiltIn(*call)) return;
  if (instruction.isIntDivRem()) CheckDivision(lanes_, instruction);
  const Shape shape = lanes_.shapes().Of(&instruction);
  const bool is_uniform = shape.kind == Shape::kUniform;
  if (is_uniform && llvm::all_of(instruction.operand_values(), [&](const Value* operand) {
        return lanes_.shapes().IsUniform(operand);
      })) {
    return KeepScalar(instruction);
  }
  if (is_uniform) return lanes_.Define(&instruction, {nullptr, BasesOf(instruction)});

  const Value* const address = llvm::getLoadStorePointerOperand(&instruction);
  if (instruction.isAtomic() ||
      (address != nullptr && instruction.isVolatile() && !IsLocal(address))) {
    return lanes_.DefineVector(&instruction, WidenAtomic(lanes_, instruction));
  }
  if (address != nullptr) return accesses_.Widen(instruction);

  auto* const comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  Value* vector = comparison != nullptr ? CompareWithRising(lanes_, *comparison) : nullptr;
  if (vector == nullptr) {
    vector = WidenArithmetic(lanes_, instruction,
                             [&](Value* operand) { return lanes_.Vector(operand); });
  }
  if (vector == nullptr) {
    // Of the functions without a body, only the C library's have plain names.
    vector =
        lanes_.RunInEachLane(instruction, call->getCalledOperand()->getName().starts_with("_"));
  }
  lanes_.Define(&instruction,
                {vector, shape.kind == Shape::kStrided ? BasesOf(instruction) : Values()});
}

// Some lane is active, and would run just this. So it keeps its flags, and may even trap.
void InstructionWidener::KeepScalar(Instruction& instruction) {
  Instruction* const copy = instruction.clone();
  for (llvm::Use& operand : copy->operands()) operand = lanes_.Base(operand);
  copy->setDebugLoc({});
  if (llvm::isa<llvm::AllocaInst>(copy)) {
    copy->insertBefore(lanes_.function().getEntryBlock().begin());
  } else {
    lanes_.Insert(copy);
  }
  lanes_.DefineUniform(&instruction, copy);
}

Values InstructionWidener::BasesOf(Instruction& instruction) {
  const Shape shape = lanes_.shapes().Of(&instruction);
  llvm::Type* const type = Lanes::BaseTypeOf(instruction.getType(), shape);
  const bool extends = shape.stride != 0 && llvm::isa<llvm::SExtInst, llvm::ZExtInst>(instruction);
  Values bases;
  for (unsigned segment = 0; segment < lanes_.layout().segments(); ++segment) {
    const auto base_of = [&](Value* operand) {
      return lanes_.Base(operand, segment,
                         extends || type != instruction.getType() ? type : nullptr);
    };
    bases.push_back(extends ? base_of(instruction.getOperand(0))
                            : lanes_.BaseOfResult(instruction, type, base_of));
  }
  return bases;
}

bool InstructionWidener::WidenBuiltIn(llvm::CallBase& call) {
  const llvm::StringRef name = call.getCalledOperand()->getName();
  if (name == built_in::kLane || name == built_in::kSegment) {
    const bool is_lane = name == built_in::kLane;
    Values bases;
    for (unsigned segment = 0; segment < lanes_.layout().segments(); ++segment) {
      bases.push_back(lanes_.getInt64(is_lane ? 0 : segment));
    }
    lanes_.Define(&call, {lanes_.Spread(bases, is_lane ? 1 : 0), bases});
  } else if (name == built_in::kActiveLanes) {
    lanes_.DefineUniform(&call, lanes_.CreateZExt(lanes_.Bits(lanes_.mask()), call.getType()));
  } else if (name == built_in::kShuffle) {
    WidenShuffle(call);
  } else if (name == built_in::kGroupBarrier) {
    WidenBarrier(call);
  } else {
    // Vector code is in lock-step as it stands.
    return name == built_in::kOrderLanes || name == built_in::kKeepInStep;
  }
  return true;
}

void InstructionWidener::WidenShuffle(llvm::CallBase& call) {
  Value* const value = call.getArgOperand(0);
  Value* const source = call.getArgOperand(1);
  if (lanes_.shapes().IsUniform(value)) return lanes_.DefineUniform(&call, lanes_.Base(value));
  if (!lanes_.shapes().IsUniform(source)) {
    return lanes_.DefineVector(&call, Permute(lanes_, lanes_.Vector(value), lanes_.Vector(source)));
  }
  Value* const lane = lanes_.CreateAnd(lanes_.Base(source), lanes_.layout().width - 1);
  lanes_.DefineUniform(
      &call, lanes_.CreateFreeze(lanes_.CreateExtractElement(lanes_.Vector(value), lane)));
}

void InstructionWidener::WidenBarrier(llvm::CallBase& call) {
  Value* const site = lanes_.OfFirstActiveLane(call.getArgOperand(0));
  if (!lanes_.AllAreActive()) {
    const VectorLayout& layout = lanes_.layout();
    Value* existing = llvm::Constant::getAllOnesValue(lanes_.mask()->getType());
    if (layout.items % layout.width != 0) {
      Value* const is_last = lanes_.CreateICmpEQ(lanes_.Position(built_in::kVector),
                                                 lanes_.getInt64(layout.vectors() - 1));
      Value* const of_last =
          lanes_.getInt(llvm::APInt::getLowBitsSet(layout.width, layout.items % layout.width));
      existing = lanes_.CreateSelect(is_last, lanes_.CreateBitCast(of_last, existing->getType()),
                                     existing);
    }
    lanes_.IfRarely(lanes_.Any(lanes_.CreateXor(existing, lanes_.mask())), [&] {
      lanes_.LocateItem(lanes_.FirstLaneOf(lanes_.mask()));
      lanes_.Call(lanes_.getVoidTy(), built_in::kItemsAreAbsent, {site});
      lanes_.LocateItem(nullptr);
    });
  }
  lanes_.Call(lanes_.getVoidTy(), built_in::kGroupBarrier, {site})->setConvergent();
}

}  // namespace syclemu::compiler
