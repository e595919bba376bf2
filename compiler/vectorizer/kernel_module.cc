#include "compiler/vectorizer/kernel_module.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Local.h>

#include <string>
#include <vector>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/device_needs.h"
#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/common/labels.h"

// runtime/intrinsics/math/library.cc as bitcode.
asm(".section .rodata\n.balign 4\nsyclemu_math_begin: .incbin \"" SYCLEMU_MATH_BITCODE
    "\"\nsyclemu_math_end:\n.previous");
extern "C" [[gnu::visibility("hidden")]] const char syclemu_math_begin[], syclemu_math_end[];

namespace syclemu::compiler {
namespace {

using llvm::GlobalValue;

std::unique_ptr<llvm::Module> Open(llvm::StringRef bitcode, llvm::LLVMContext& context) {
  return llvm::cantFail(llvm::getLazyBitcodeModule({bitcode, "kernels"}, context));
}

// Reads what `root` reaches, and removes all else.
void KeepReached(llvm::Function& root) {
  llvm::SetVector<llvm::Constant*> reached;
  reached.insert(&root);
  const auto add_operands = [&](llvm::User& user) {
    for (llvm::Value* operand : user.operands()) {
      if (llvm::isa_and_present<llvm::Constant>(operand) &&
          !llvm::isa<llvm::ConstantData>(operand)) {
        reached.insert(llvm::cast<llvm::Constant>(operand));
      }
    }
  };
  for (size_t i = 0; i < reached.size(); ++i) {
    auto* const function = llvm::dyn_cast<llvm::Function>(reached[i]);
    auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(reached[i]);
    if (variable != nullptr && label::Has(*variable, label::kSymbol)) {
      variable->setInitializer(nullptr);
      variable->setLinkage(GlobalValue::ExternalLinkage);
    }
    if (function == nullptr) {
      add_operands(*reached[i]);
      continue;
    }
    llvm::cantFail(function->materialize());
    // Device code throws nothing, but clang cannot know that of every call.
    for (llvm::BasicBlock& block : *function) {
      if (auto* const call = llvm::dyn_cast<llvm::InvokeInst>(block.getTerminator())) {
        llvm::changeToCall(call);
      }
    }
    if (!function->isDeclaration()) llvm::removeUnreachableBlocks(*function);
    function->setPersonalityFn(nullptr);
    for (llvm::Instruction& instruction : llvm::instructions(*function)) add_operands(instruction);
  }
  llvm::Module& module = *root.getParent();
  std::vector<GlobalValue*> others;
  for (GlobalValue& global : module.global_values()) {
    if (!reached.contains(&global)) others.push_back(&global);
  }
  for (llvm::Function& function : module) {
    if (!reached.contains(&function)) function.deleteBody();
  }
  for (llvm::GlobalObject& object : module.global_objects()) object.setComdat(nullptr);
  llvm::cantFail(module.materializeAll());
  for (GlobalValue* global : others) {
    global->replaceAllUsesWith(llvm::PoisonValue::get(global->getType()));
    global->eraseFromParent();
  }
}

// These give the same as the processor's conversions, which a build without -march cannot use.
void UseHalfInstructions(llvm::Module& module) {
  for (const char* name :
       {"_ZN4sycl6detail15HalfBitsToFloatEt", "_ZN4sycl6detail15FloatToHalfBitsEf"}) {
    llvm::Function* const function = module.getFunction(name);
    if (function == nullptr) continue;
    function->deleteBody();
    llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", function));
    const auto convert = [&](llvm::Value* value, llvm::Type* to) {
      return value->getType()->isIntegerTy() || to->isIntegerTy() ? builder.CreateBitCast(value, to)
                                                                  : builder.CreateFPCast(value, to);
    };
    builder.CreateRet(
        convert(convert(function->getArg(0), builder.getHalfTy()), function->getReturnType()));
  }
}

void ForgetBuildOptions(llvm::Function& function, protocol::Form form) {
  using llvm::Attribute;
  llvm::AttributeMask mask;
  for (const auto kind : {Attribute::OptimizeNone, Attribute::NoInline, Attribute::OptimizeForSize,
                          Attribute::MinSize, Attribute::StackProtect,
                          Attribute::StackProtectStrong, Attribute::StackProtectReq}) {
    mask.addAttribute(kind);
  }
  for (const char* name : {"target-cpu", "tune-cpu", "frame-pointer", "prefer-vector-width"}) {
    mask.addAttribute(name);
  }
  function.removeFnAttrs(mask);
  // ESIMD's code may name the instructions that it was built for.
  if (form == protocol::Form::kVector) function.removeFnAttr("target-features");
  function.addFnAttr("min-legal-vector-width", "512");
  function.addFnAttr("prefer-vector-width", "512");
  function.setSection("");
  function.setDoesNotThrow();
  function.setNotConvergent();
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      call->removeFnAttrs(mask);
      call->setNotConvergent();
    }
  }
}

}  // namespace

llvm::Expected<KernelModule> LoadKernel(llvm::StringRef bitcode, uint32_t kernel,
                                        protocol::Form form, llvm::LLVMContext& context) {
  std::unique_ptr<llvm::Module> module = Open(bitcode, context);
  llvm::NamedMDNode* const kernels = module->getNamedMetadata(label::kKernelList);
  auto* const root = llvm::mdconst::extract<llvm::Function>(
      kernels->getOperand(kernel)->getOperand(form == protocol::Form::kVector ? 1 : 0));
  kernels->eraseFromParent();
  KeepReached(*root);
  UseHalfInstructions(*module);
  EraseCallsOf(*module, kRequireAspects);
  module->setModuleInlineAsm("");
  module->getOrInsertNamedMetadata("llvm.module.flags")->eraseFromParent();
  module->addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  llvm::Linker::linkModules(
      *module,
      Open({syclemu_math_begin, static_cast<size_t>(syclemu_math_end - syclemu_math_begin)},
           context),
      llvm::Linker::LinkOnlyNeeded);

  for (llvm::Function& function : *module) {
    if (IsImport(function)) {
      return llvm::createStringError("it calls " + llvm::demangle(function.getName()) +
                                     ", which is in another source");
    }
    if (!function.isIntrinsic()) ForgetBuildOptions(function, form);
  }
  for (llvm::GlobalVariable& variable : module->globals()) {
    if (label::Value(variable, label::kShared) == "ESIMD_PRIVATE") {
      return llvm::createStringError("it has an ESIMD_PRIVATE variable");
    }
  }
  for (GlobalValue& global : module->global_values()) {
    global.setLinkage(global.isDeclaration() ? GlobalValue::ExternalLinkage
                                             : GlobalValue::InternalLinkage);
    global.setVisibility(GlobalValue::DefaultVisibility);
    global.setDSOLocal(!global.isDeclaration());
  }
  return KernelModule{std::move(module), root};
}

void NumberSymbols(llvm::Module& module) {
  const auto rename = [](auto& symbol) {
    if (!symbol.isDeclaration() || !label::Has(symbol, label::kSymbol)) return;
    symbol.setName(protocol::Fixup::kNumbered + label::Value(symbol, label::kSymbol).str());
  };
  for (llvm::Function& function : module) rename(function);
  for (llvm::GlobalVariable& variable : module.globals()) rename(variable);
}

}  // namespace syclemu::compiler
