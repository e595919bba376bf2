#include "compiler/passes/spirv/pointee_types.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

// The same address, by an instruction from which llc takes both sides to point to bytes.
llvm::Instruction* AsBytes(llvm::Value& pointer, llvm::BasicBlock::iterator before) {
  llvm::LLVMContext& context = pointer.getContext();
  llvm::Value* zero = llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), 0);
  return llvm::GetElementPtrInst::Create(llvm::Type::getInt8Ty(context), &pointer, zero, "",
                                         before);
}

// These two leave alone what is no pointer.
void PassAsBytes(llvm::Use& operand) {
  if (!operand->getType()->isPointerTy()) return;
  operand.set(AsBytes(*operand, llvm::cast<llvm::Instruction>(operand.getUser())->getIterator()));
}

void ReceiveAsBytes(llvm::Value& value, llvm::BasicBlock::iterator before) {
  if (!value.getType()->isPointerTy()) return;
  llvm::Instruction* bytes = AsBytes(value, before);
  value.replaceUsesWithIf(bytes, [bytes](const llvm::Use& use) { return use.getUser() != bytes; });
}

// Images link only if they agree on each signature, so a SYCL_EXTERNAL function's pointers point to
// bytes on both sides. An attribute such as byval already gives a type.
void SteerExternalCall(llvm::CallInst& call) {
  for (const llvm::Argument& parameter : call.getCalledFunction()->args()) {
    if (parameter.hasPointeeInMemoryValueAttr()) continue;
    PassAsBytes(call.getArgOperandUse(parameter.getArgNo()));
  }
  ReceiveAsBytes(call, std::next(call.getIterator()));
}

void SteerExport(llvm::Function& function) {
  for (llvm::Argument& parameter : function.args()) {
    if (parameter.hasPointeeInMemoryValueAttr()) continue;
    ReceiveAsBytes(parameter, function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  }
  for (auto* exit : InstructionsOf<llvm::ReturnInst>(function)) {
    for (llvm::Use& result : exit->operands()) PassAsBytes(result);
  }
}

void Steer(llvm::Function& function) {
  // A variable that holds a pointer gets one byte if llc sees no pointer stored there, as when the
  // variable is filled by parts.
  for (auto* variable : InstructionsOf<llvm::AllocaInst>(function)) {
    if (!variable->getAllocatedType()->isPointerTy()) continue;
    variable->setAllocatedType(llvm::Type::getInt64Ty(function.getContext()));
  }
  for (auto* call : InstructionsOf<llvm::CallInst>(function)) {
    const llvm::Function* callee = call->getCalledFunction();
    if (callee == nullptr) continue;
    if (IsImport(*callee) || IsExport(*callee)) SteerExternalCall(*call);
    // Intel's GPU compiler has this cast for no array or structure.
    if (callee->getName().contains("__spirv_GenericCastToPtrExplicit")) {
      PassAsBytes(call->getArgOperandUse(0));
    }
  }
  if (IsExport(function)) SteerExport(function);
}

}  // namespace

void SteerPointeeTypes(llvm::Module& module) {
  for (llvm::Function& function : module) Steer(function);
}

}  // namespace syclemu::compiler::spirv
