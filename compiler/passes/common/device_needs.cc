#include "compiler/passes/common/device_needs.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <utility>
#include <vector>

#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {
namespace {

bool IsDouble(const llvm::Value* value) { return value->getType()->getScalarType()->isDoubleTy(); }

// Handing a double on is no use of it: `half(0.5)` passes a constant that a GPU never sees.
bool OnlyHandsOn(const llvm::Instruction& instruction) {
  if (const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction)) {
    return llvm::isa<llvm::AllocaInst>(address->stripInBoundsConstantOffsets());
  }
  if (const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
    const llvm::Function* const callee = call->getCalledFunction();
    return callee != nullptr && !callee->isDeclaration();
  }
  return llvm::isa<llvm::ReturnInst, llvm::PHINode, llvm::SelectInst>(instruction);
}

}  // namespace

bool NeedsFinder::UsesDouble(const llvm::Function& function) {
  const auto [entry, is_new] = uses_double_.try_emplace(&function);
  if (is_new) {
    entry->second = llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& i) {
      return (IsDouble(&i) || llvm::any_of(i.operand_values(), IsDouble)) && !OnlyHandsOn(i);
    });
  }
  return entry->second;
}

// The emulator's own code may compute a float function in double, where a GPU does not. So doubles
// count only outside the intrinsics, and outside the libraries that those call.
DeviceNeeds NeedsFinder::Of(llvm::Function& root) {
  DeviceNeeds needs;
  using Visit = llvm::PointerIntPair<llvm::Function*, 1, bool>;  // And whether in an intrinsic.
  llvm::DenseSet<Visit> seen;
  for (std::vector<Visit> open = {{&root, false}}; !open.empty();) {
    const Visit visit = open.back();
    open.pop_back();
    if (!seen.insert(visit).second) continue;
    llvm::Function& function = *visit.getPointer();
    if (IsImport(function)) needs.imports.insert(&function);
    const bool in_intrinsic = label::Has(function, label::kIntrinsic) ||
                              (visit.getInt() && label::Has(function, label::kSystem) &&
                               label::Value(function, label::kSystem) != "syclemu");
    needs.xe_operations |= label::Value(function, label::kIntrinsic) == "MeetToRun";
    needs.fp64 = needs.fp64 || (!in_intrinsic && UsesDouble(function));
    for (const Reference& reference : graph_.ReferencesOf(function)) {
      auto* const callee = llvm::dyn_cast<llvm::Function>(reference.to);
      if (callee == nullptr) continue;
      if (callee->getName() == kRequireAspects) {
        needs.aspects |=
            llvm::cast<llvm::ConstantInt>(reference.from->getOperand(0))->getZExtValue();
      }
      open.emplace_back(callee, in_intrinsic);
    }
  }
  return needs;
}

}  // namespace syclemu::compiler
