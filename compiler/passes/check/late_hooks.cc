#include <llvm/IR/IntrinsicInst.h>

#include "compiler/passes/check/check.h"
#include "compiler/passes/check/instrumenting.h"
#include "compiler/passes/common/ir_helpers.h"

namespace syclemu::compiler {
namespace {

bool IsInstrumented(const llvm::Function& function) {
  return !function.isDeclaration() && function.hasFnAttribute(llvm::Attribute::SanitizeThread);
}

void HookRange(llvm::Instruction& at, llvm::Value& pointer, uint64_t bytes, bool writes) {
  if (pointer.getType()->getPointerAddressSpace() != 0 ||
      llvm::isa<llvm::AllocaInst, llvm::Constant>(pointer.stripInBoundsOffsets())) {
    return;
  }
  llvm::IRBuilder<> builder(&at);
  CallHook(builder, writes ? "__tsan_write_range" : "__tsan_read_range",
           {&pointer, builder.getInt64(bytes)});
}

// Gives how many bytes of its first argument a call is known to release, or null if none.
llvm::Value* ReleasedBytes(const llvm::CallBase& call, llvm::IRBuilder<>& builder) {
  if (call.getIntrinsicID() == llvm::Intrinsic::lifetime_end) {
    // Most structs are temporaries. Those that a copy uses are left to the end of the frame.
    const auto* const variable = llvm::dyn_cast<llvm::AllocaInst>(call.getArgOperand(0));
    if (variable == nullptr || variable->getAllocatedType()->isStructTy()) return nullptr;
    const auto bytes = variable->getAllocationSize(call.getDataLayout());
    return bytes ? builder.getInt64(*bytes) : nullptr;
  }
  const llvm::StringRef name = call.getCalledOperand()->getName();
  // The forms of operator delete, with a size and without.
  if (name.starts_with("_ZdlPvm") || name.starts_with("_ZdaPvm")) return call.getArgOperand(1);
  const bool frees = name == "free" || name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv");
  return frees && call.arg_size() != 0 ? builder.getInt64(1) : nullptr;
}

}  // namespace

void HookRemainingAccesses(llvm::Module& module) {
  const llvm::DataLayout& layout = module.getDataLayout();
  for (llvm::Function& function : module) {
    if (!IsInstrumented(function)) continue;
    for (llvm::Instruction* instruction : InstructionsOf(function)) {
      if (instruction->hasMetadata(llvm::LLVMContext::MD_nosanitize)) continue;
      if (llvm::Value* const pointer = llvm::getLoadStorePointerOperand(instruction)) {
        const uint64_t bytes = BytesAccessed(*instruction);
        if (bytes <= 16 && llvm::isPowerOf2_64(bytes)) continue;
        HookRange(*instruction, *pointer, bytes, llvm::isa<llvm::StoreInst>(instruction));
      } else if (auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction)) {
        for (unsigned i = 0; i < call->arg_size(); ++i) {
          if (!call->isByValArgument(i)) continue;
          HookRange(*call, *call->getArgOperand(i),
                    layout.getTypeStoreSize(call->getParamByValType(i)), /*writes=*/false);
        }
      }
    }
  }
}

void HookReleases(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!IsInstrumented(function) || label::Has(function, kDeviceCodeLabel)) continue;
    const bool lends_variables = llvm::any_of(function.getEntryBlock(), [](const auto& variable) {
      return llvm::isa<llvm::AllocaInst>(variable) &&
             !llvm::all_of(variable.users(), [&variable](const llvm::User* user) {
               return llvm::getLoadStorePointerOperand(user) == &variable;
             });
    });
    for (llvm::Instruction* instruction : InstructionsOf(function)) {
      llvm::IRBuilder<> builder(instruction);
      if (const auto* const call = llvm::dyn_cast<llvm::CallBase>(instruction)) {
        if (llvm::Value* const bytes = ReleasedBytes(*call, builder)) {
          CallHook(builder, "__syclemu_release", {call->getArgOperand(0), bytes});
        }
      } else if (lends_variables && llvm::isa<llvm::ReturnInst>(instruction) &&
                 instruction->getParent()->getTerminatingMustTailCall() == nullptr) {
        CallHook(builder, "__syclemu_leave_frame",
                 {builder.CreateIntrinsic(llvm::Intrinsic::addressofreturnaddress,
                                          {builder.getPtrTy()}, {})});
      }
    }
  }
}

}  // namespace syclemu::compiler
