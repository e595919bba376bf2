#include "compiler/passes/vector/lanes.h"

#include <llvm/Analysis/VectorUtils.h>

#include <vector>

namespace syclemu::compiler {

using llvm::Type;
using llvm::Value;

bool Lanes::AllAreActive() const {
  const auto* const constant = llvm::dyn_cast<llvm::Constant>(mask_);
  return constant != nullptr && constant->isAllOnesValue();
}

Type* Lanes::VectorTypeOf(Type* type) const {
  if (!type->isStructTy()) return llvm::FixedVectorType::get(type, layout_.width);
  std::vector<Type*> members;
  for (Type* member : type->subtypes()) members.push_back(VectorTypeOf(member));
  return llvm::StructType::get(type->getContext(), members);
}

Type* Lanes::BaseTypeOf(Type* type, const Shape& shape) {
  const bool is_long = shape.stride != 0 && shape.is_exact && type->isIntegerTy();
  return is_long ? Type::getInt64Ty(type->getContext()) : type;
}

Value* Lanes::Vector(Value* value) {
  return shapes_.IsUniform(value) ? Splat(Base(value)) : values_.at(value).vector;
}

Value* Lanes::Base(Value* value, unsigned segment, Type* type) {
  Value* base = value;
  if (const auto found = values_.find(value); found != values_.end()) {
    base = found->second.bases[shapes_.IsUniform(value) ? 0 : segment];
  }
  if (type == nullptr) type = value->getType();
  return base->getType() == type ? base : CreateSExtOrTrunc(base, type);
}

Value* Lanes::OfFirstActiveLane(Value* value) {
  if (shapes_.IsUniform(value)) return Base(value);
  return CreateExtractElement(Vector(value), FirstLaneOf(mask_));
}

Value* Lanes::FirstLaneOf(Value* mask) {
  return CreateBinaryIntrinsic(llvm::Intrinsic::cttz, CreateZExt(Bits(mask), getInt64Ty()),
                               getTrue());
}

llvm::AllocaInst* Lanes::NewLaneArray(Type* element) {
  // A vector packs its elements, so those of odd sizes are extended.
  if (element->isIntegerTy()) {
    element = getIntNTy(llvm::PowerOf2Ceil(std::max(8U, element->getIntegerBitWidth())));
  }
  return NewVariable(VectorTypeOf(element));
}

std::function<Value*(Value*)> Lanes::LaneReader(Value* value) {
  if (shapes_.IsUniform(value)) return [scalar = Base(value)](Value*) { return scalar; };
  return ReaderOfVector(Vector(value));
}

std::function<Value*(Value*)> Lanes::ReaderOfVector(Value* vector) {
  Type* const type = vector->getType()->getScalarType();
  llvm::AllocaInst* const array = NewLaneArray(type);
  Write(array, CreateZExt(vector, array->getAllocatedType()));
  return [this, array, type](Value* lane) {
    Type* const stored = array->getAllocatedType()->getScalarType();
    return CreateTrunc(CreateLoad(stored, CreateGEP(stored, array, lane)), type);
  };
}

Value* Lanes::CloneWith(const llvm::Instruction& instruction,
                        llvm::function_ref<Value*(Value*)> operand_for) {
  llvm::Instruction* const copy = instruction.clone();
  for (llvm::Use& operand : copy->operands()) operand = operand_for(operand);
  copy->dropPoisonGeneratingAnnotations();
  copy->dropUnknownNonDebugMetadata();
  copy->setDebugLoc({});
  return Insert(copy);
}

Value* Lanes::BaseOfResult(const llvm::Instruction& instruction, Type* type,
                           llvm::function_ref<Value*(Value*)> operand_for) {
  const auto operand = [&](unsigned i) { return operand_for(instruction.getOperand(i)); };
  // Bits that are disjoint in the active lanes need not be in a segment's first.
  const auto* const either = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&instruction);
  if (either != nullptr && either->isDisjoint()) return CreateAdd(operand(0), operand(1));
  if (type == instruction.getType()) return CloneWith(instruction, operand_for);
  if (instruction.isCast()) return operand(0);
  if (llvm::isa<llvm::SelectInst>(instruction)) {
    return CreateSelect(CreateIsNotNull(operand(0)), operand(1), operand(2));
  }
  return CreateBinOp(llvm::cast<llvm::BinaryOperator>(instruction).getOpcode(), operand(0),
                     operand(1));
}

Value* Lanes::Splat(Value* scalar) {
  Type* const type = scalar->getType();
  if (!type->isStructTy()) return CreateVectorSplat(layout_.width, scalar);
  Value* all = llvm::PoisonValue::get(VectorTypeOf(type));
  for (unsigned i = 0; i < type->getStructNumElements(); ++i) {
    all = CreateInsertValue(all, Splat(CreateExtractValue(scalar, i)), i);
  }
  return all;
}

Value* Lanes::Spread(const Values& bases, int64_t stride) {
  Type* const type = bases[0]->getType();
  Type* const step_type = type->isPointerTy() ? getInt64Ty() : type;
  std::vector<llvm::Constant*> steps;
  for (int64_t lane = 0; stride != 0 && lane < layout_.segment; ++lane) {
    steps.push_back(llvm::ConstantInt::get(step_type, lane * stride, true, true));
  }
  Values segments;
  for (Value* base : bases) {
    if (stride == 0) {
      segments.push_back(CreateVectorSplat(layout_.segment, base));
    } else if (type->isPointerTy()) {
      segments.push_back(CreatePtrAdd(base, llvm::ConstantVector::get(steps)));
    } else {
      segments.push_back(
          CreateAdd(CreateVectorSplat(layout_.segment, base), llvm::ConstantVector::get(steps)));
    }
  }
  return Concatenate(segments);
}

Value* Lanes::Blend(Value* mask, Value* set, Value* clear) {
  if (!set->getType()->isStructTy()) return CreateSelect(mask, set, clear);
  Value* all = clear;
  for (unsigned i = 0; i < set->getType()->getStructNumElements(); ++i) {
    all = CreateInsertValue(
        all, Blend(mask, CreateExtractValue(set, i), CreateExtractValue(clear, i)), i);
  }
  return all;
}

Value* Lanes::Bits(Value* mask) {
  return CreateBitCast(mask, getIntNTy(mask->getType()->getPrimitiveSizeInBits()));
}

Value* Lanes::Slice(Value* vector, unsigned first, unsigned count) {
  if (count == llvm::cast<llvm::FixedVectorType>(vector->getType())->getNumElements())
    return vector;
  return CreateShuffleVector(vector, llvm::createSequentialMask(first, count, 0));
}

Value* Lanes::Concatenate(const Values& vectors) {
  return vectors.size() == 1 ? vectors[0] : llvm::concatenateVectors(*this, vectors);
}

Value* Lanes::RunInEachLane(llvm::Instruction& instruction, bool may_report) {
  llvm::DenseMap<Value*, std::function<Value*(Value*)>> readers;
  for (Value* operand : instruction.operands()) readers[operand] = LaneReader(operand);
  Value* const results = ForEachLane(instruction.getType(), [&](Value* lane) {
    if (may_report) LocateItem(lane);
    return CloneWith(instruction, [&](Value* operand) { return readers[operand](lane); });
  });
  if (may_report) LocateItem(nullptr);
  return results;
}

void Lanes::LocateItem(Value* lane) {
  if (layout_.is_inner_loop) return;
  Value* unit = getInt64(SIZE_MAX);
  Value* item = getInt64(0);
  if (lane != nullptr) {
    unit = function().getArg(kUnit);
    item = CreateAdd(CreateMul(Position(built_in::kVector), getInt64(layout_.width)), lane);
  }
  Call(getVoidTy(), built_in::kLocateItem, {unit, item});
}

Value* Lanes::ForEachLane(Type* result, llvm::function_ref<Value*(Value*)> body) {
  const bool is_struct = result->isStructTy();
  const auto members = is_struct ? result->subtypes() : llvm::ArrayRef(result);
  std::vector<llvm::AllocaInst*> arrays;
  for (Type* member : members) {
    if (!member->isVoidTy()) arrays.push_back(NewLaneArray(member));
  }
  const auto run = [&](Value* lane) {
    Value* const own = body(lane);
    for (const auto [i, array] : llvm::enumerate(arrays)) {
      Type* const stored = array->getAllocatedType()->getScalarType();
      CreateStore(CreateZExt(is_struct ? CreateExtractValue(own, i) : own, stored),
                  CreateGEP(stored, array, lane));
    }
  };
  llvm::BranchInst* latch = nullptr;
  if (AllAreActive()) {
    constexpr unsigned kInOneTurn = 4;  // No vector is narrower.
    latch = Repeat(getInt64(layout_.width / kInOneTurn), [&](Value* turn) {
      Value* const first = CreateNUWMul(turn, getInt64(kInOneTurn));
      for (unsigned i = 0; i < kInOneTurn; ++i) run(CreateNUWAdd(first, getInt64(i)));
    });
  } else {
    llvm::AllocaInst* const left = NewVariable(getInt64Ty());
    Write(left, CreateZExt(Bits(mask_), getInt64Ty()));
    latch = DoWhile([&] {
      Value* const bits = Read(left);
      run(CreateBinaryIntrinsic(llvm::Intrinsic::cttz, bits, getTrue()));
      Value* const rest = CreateAnd(bits, CreateSub(bits, getInt64(1)));
      Write(left, rest);
      return CreateIsNotNull(rest);
    });
  }
  HintLoop(latch, "llvm.loop.unroll.disable");

  Value* all = arrays.empty() ? nullptr : llvm::PoisonValue::get(VectorTypeOf(result));
  for (const auto [i, array] : llvm::enumerate(arrays)) {
    Value* const member = CreateTrunc(Read(array), VectorTypeOf(members[i]));
    all = is_struct ? CreateInsertValue(all, member, i) : member;
  }
  return all;
}

}  // namespace syclemu::compiler
