#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/passes/check/check.h"
#include "compiler/passes/check/instrumenting.h"
#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

// ThreadSanitizer's hooks imply alignments up to this one, and the checker tests those itself.
constexpr uint64_t kLargestScalar = 8;

// Clang keeps each parameter in a variable. A reference, or `this`, was checked by the caller.
bool IsReferenceParameter(const llvm::Value& pointer, llvm::Align needed) {
  const auto* const load = llvm::dyn_cast<llvm::LoadInst>(&pointer);
  if (load == nullptr || !llvm::isa<llvm::AllocaInst>(load->getPointerOperand())) return false;
  return llvm::any_of(load->getPointerOperand()->users(), [needed](const llvm::User* user) {
    const auto* const parameter = llvm::dyn_cast<llvm::Argument>(user->getOperand(0));
    return llvm::isa<llvm::StoreInst>(user) && parameter != nullptr &&
           parameter->getParamAlign().valueOrOne() >= needed;
  });
}

bool IsKnownToBeAligned(const llvm::Value& pointer, llvm::Align needed,
                        const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  const llvm::Value& base = *pointer.stripAndAccumulateConstantOffsets(layout, offset, true);
  return llvm::isAligned(needed, offset.getZExtValue()) &&
         (base.getPointerAlignment(layout) >= needed || IsReferenceParameter(base, needed));
}

void Require(llvm::Value& pointer, llvm::Align needed, llvm::Instruction& at) {
  // A GPU keeps private variables in registers, which have no alignment.
  if (needed == 1 || llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(&pointer)) ||
      IsKnownToBeAligned(pointer, needed, at.getDataLayout()))
    return;
  llvm::IRBuilder<> builder(&at);
  llvm::Value* const address = builder.CreatePtrToInt(&pointer, builder.getInt64Ty());
  CallHookIf(builder.CreateIsNotNull(builder.CreateAnd(address, needed.value() - 1)), at,
             "__syclemu_misaligned", {address, builder.getInt64(needed.value())});
}

}  // namespace

void CheckAlignments(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!IsUserCode(function)) continue;
    for (llvm::Instruction* instruction : InstructionsOf(function)) {
      if (llvm::Value* const pointer = llvm::getLoadStorePointerOperand(instruction)) {
        const llvm::Align needed = llvm::getLoadStoreAlignment(instruction);
        const uint64_t bytes = BytesAccessed(*instruction);
        if (needed > std::min(bytes, kLargestScalar)) Require(*pointer, needed, *instruction);
      } else if (auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction)) {
        for (unsigned i = 0; i < call->arg_size(); ++i) {
          Require(*call->getArgOperand(i), call->getParamAlign(i).valueOrOne(), *call);
        }
      }
    }
  }
}

}  // namespace syclemu::compiler
