#include "compiler/passes/vector/atomics.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include <optional>

namespace syclemu::compiler {
namespace {

using llvm::AtomicRMWInst;
using llvm::Value;

// How the operands of an update can be folded into one.
std::optional<llvm::RecurKind> FoldOf(AtomicRMWInst::BinOp operation) {
  switch (operation) {
    case AtomicRMWInst::Add:
    case AtomicRMWInst::Sub:
      return llvm::RecurKind::Add;
    case AtomicRMWInst::And:
      return llvm::RecurKind::And;
    case AtomicRMWInst::Or:
      return llvm::RecurKind::Or;
    case AtomicRMWInst::Xor:
      return llvm::RecurKind::Xor;
    case AtomicRMWInst::Max:
      return llvm::RecurKind::SMax;
    case AtomicRMWInst::Min:
      return llvm::RecurKind::SMin;
    case AtomicRMWInst::UMax:
      return llvm::RecurKind::UMax;
    case AtomicRMWInst::UMin:
      return llvm::RecurKind::UMin;
    default:
      return std::nullopt;
  }
}

Value* Update(Lanes& lanes, AtomicRMWInst& update, Value* address, Value* operand) {
  if (!IsLocal(update.getPointerOperand())) {
    return lanes.CreateAtomicRMW(update.getOperation(), address, operand, update.getAlign(),
                                 update.getOrdering());
  }
  Value* const old = lanes.CreateAlignedLoad(update.getType(), address, update.getAlign());
  lanes.CreateAlignedStore(llvm::buildAtomicRMWValue(update.getOperation(), lanes, old, operand),
                           address, update.getAlign());
  return old;
}

// Applies each lane's update to `variable` in turn, and gives what each found there.
Value* UpdateVariable(Lanes& lanes, AtomicRMWInst& update, llvm::AllocaInst* variable) {
  const auto operand_in = lanes.LaneReader(update.getValOperand());
  return lanes.ForEachLane(update.getType(), [&](Value* lane) {
    Value* const old = lanes.Read(variable);
    lanes.Write(variable,
                llvm::buildAtomicRMWValue(update.getOperation(), lanes, old, operand_in(lane)));
    return old;
  });
}

// All lanes update one address, which takes a single locked instruction.
Value* UpdateTogether(Lanes& lanes, AtomicRMWInst& update) {
  llvm::Type* const type = update.getType();
  Value* const address = lanes.Base(update.getPointerOperand());
  llvm::AllocaInst* const value = lanes.NewVariable(type);
  if (const std::optional<llvm::RecurKind> fold = FoldOf(update.getOperation())) {
    Value* const operands =
        lanes.CreateSelect(lanes.mask(), lanes.Vector(update.getValOperand()),
                           lanes.Splat(llvm::getRecurrenceIdentity(*fold, type, {})));
    lanes.Write(
        value, Update(lanes, update, address, llvm::createSimpleReduction(lanes, operands, *fold)));
    return update.use_empty() ? nullptr : UpdateVariable(lanes, update, value);
  }
  llvm::Type* const bits = lanes.getIntNTy(type->getPrimitiveSizeInBits());
  Value* results = nullptr;
  lanes.DoWhile([&] {
    llvm::LoadInst* const before = lanes.CreateAlignedLoad(bits, address, update.getAlign());
    before->setAtomic(llvm::AtomicOrdering::Monotonic);
    lanes.Write(value, lanes.CreateBitCast(before, type));
    results = UpdateVariable(lanes, update, value);
    Value* const exchange = lanes.CreateAtomicCmpXchg(
        address, before, lanes.CreateBitCast(lanes.Read(value), bits), update.getAlign(),
        update.getOrdering(), llvm::AtomicOrdering::Monotonic);
    return lanes.CreateNot(lanes.CreateExtractValue(exchange, 1));
  });
  return results;
}

}  // namespace

bool IsLocal(const Value* address) {
  llvm::SmallVector<const Value*> objects;
  llvm::getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  return llvm::all_of(objects, [](const Value* object) {
    const auto* const argument = llvm::dyn_cast<llvm::Argument>(object);
    return (argument != nullptr && argument->getArgNo() == kLocalMemory) ||
           built_in::Is(*object, built_in::kStaticLocal);
  });
}

Value* WidenAtomic(Lanes& lanes, llvm::Instruction& access) {
  auto* const update = llvm::dyn_cast<AtomicRMWInst>(&access);
  if (update == nullptr) return lanes.RunInEachLane(access, /*may_report=*/false);
  if (lanes.shapes().IsUniform(update->getPointerOperand()) && !update->getType()->isPointerTy()) {
    return UpdateTogether(lanes, *update);
  }
  const auto address_in = lanes.LaneReader(update->getPointerOperand());
  const auto operand_in = lanes.LaneReader(update->getValOperand());
  return lanes.ForEachLane(
      update->use_empty() ? lanes.getVoidTy() : update->getType(),
      [&](Value* lane) { return Update(lanes, *update, address_in(lane), operand_in(lane)); });
}

}  // namespace syclemu::compiler
