#include "compiler/passes/item/item_form.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <string>
#include <vector>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/device_needs.h"
#include "compiler/passes/common/form_branches.h"
#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/common/labels.h"
#include "compiler/passes/common/restrict.h"
#include "compiler/passes/item/bitcode_embedding.h"
#include "compiler/passes/item/floating_point.h"
#include "compiler/passes/item/lock_step.h"

namespace syclemu::compiler {
namespace {

// Linkers and debuggers demangle such a name as "f(int) [clone .device]".
constexpr llvm::StringLiteral kCodeSuffix = ".device";
constexpr llvm::StringLiteral kNeedsSuffix = ".device_needs";

// A kernel's labelled function calls __syclemu_item_form(loop, items_are_lanes). See
// runtime/intrinsics/host/kernel_entry.h.
const llvm::CallBase& AnnouncementOf(const llvm::Function& kernel) {
  for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call != nullptr && call->getCalledOperand()->getName() == "__syclemu_item_form")
      return *call;
  }
  llvm::reportFatalUsageError("the headers are not of the same release as the compiler");
}

llvm::Function& LoopOf(const llvm::Function& kernel) {
  return *llvm::cast<llvm::Function>(AnnouncementOf(kernel).getArgOperand(0));
}

bool ItemsAreLanes(const llvm::Function& kernel) {
  return llvm::cast<llvm::Constant>(AnnouncementOf(kernel).getArgOperand(1))->isOneValue();
}

// The one call by which the loop over work-items leaves the intrinsics, for the kernel's Body.
llvm::CallBase& CallOfBody(const llvm::Function& kernel) {
  for (llvm::Instruction& instruction : llvm::instructions(LoopOf(kernel))) {
    auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function* const callee = call == nullptr ? nullptr : call->getCalledFunction();
    if (callee != nullptr && !callee->isDeclaration() && !label::Has(*callee, label::kIntrinsic) &&
        !callee->getName().starts_with("__clang_")) {
      return *call;
    }
  }
  llvm::reportFatalUsageError("the headers are not of the same release as the compiler");
}

void KeepSubGroupsInLockStep(llvm::Module& module) {
  std::vector<llvm::CallBase*> calls;
  std::vector<llvm::Function*> exports;
  for (llvm::Function* root : DeviceRoots(module)) {
    if (IsExport(*root)) {
      exports.push_back(root);
      continue;
    }
    llvm::CallBase* const call = &CallOfBody(*root);
    const bool has_groups = call->arg_size() == 1;
    if (has_groups && ItemsAreLanes(*root) && !llvm::is_contained(calls, call)) {
      calls.push_back(call);
    }
  }
  std::vector<LockStepRoot> roots;
  roots.reserve(calls.size() + exports.size());
  for (const llvm::CallBase* call : calls) roots.push_back({call->getCalledFunction(), true});
  for (llvm::Function* function : exports) roots.push_back({function, false});

  const std::vector<llvm::Function*> results = InLockStep(roots);
  for (const auto [call, body] : llvm::zip_first(calls, results)) call->setCalledFunction(body);
  // The copy is for other sources. Kernels of this one were analysed with the function inside.
  for (const auto [original, copy] : llvm::zip(exports, llvm::drop_begin(results, calls.size()))) {
    if (copy == original) continue;
    copy->takeName(original);
    original->setName(copy->getName());
    copy->setLinkage(original->getLinkage());
    copy->addFnAttr(label::kExternal);
    original->setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

// Libraries export such a symbol whatever their -fvisibility, as DPC++ does.
void Publish(llvm::GlobalObject& symbol, const std::string& name, bool may_repeat) {
  symbol.setName(name);
  symbol.setLinkage(may_repeat ? llvm::GlobalValue::WeakODRLinkage
                               : llvm::GlobalValue::ExternalLinkage);
  symbol.setVisibility(llvm::GlobalValue::DefaultVisibility);
  symbol.setDSOLocal(false);
  symbol.setComdat(nullptr);
}

// A backend::DeviceNeeds.
llvm::GlobalVariable* DefineNeeds(llvm::Function& root, const DeviceNeeds& needs) {
  llvm::Module& module = *root.getParent();
  llvm::LLVMContext& context = module.getContext();
  llvm::PointerType* const pointer = llvm::PointerType::getUnqual(context);
  llvm::Type* const byte = llvm::Type::getInt8Ty(context);
  std::vector<llvm::Constant*> imports;
  for (const llvm::Function* function : needs.imports) {
    imports.push_back(module.getOrInsertGlobal((function->getName() + kNeedsSuffix).str(), byte));
  }
  imports.push_back(llvm::ConstantPointerNull::get(pointer));
  llvm::Constant* const list =
      llvm::ConstantArray::get(llvm::ArrayType::get(pointer, imports.size()), imports);
  llvm::Constant* const attributes =
      IsExport(root) ? llvm::ConstantPointerNull::get(pointer)
                     : llvm::cast<llvm::Constant>(AnnouncementOf(root).getArgOperand(2));
  return DefineConstant(
      module, llvm::ConstantStruct::getAnon(
                  {llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), needs.aspects),
                   llvm::ConstantInt::get(byte, needs.fp64),
                   llvm::ConstantInt::get(byte, needs.xe_operations), DefineConstant(module, list),
                   attributes}));
}

// A backend::DeviceModule, with the kernels in the order of DeviceRoots.
llvm::Constant* DefineDeviceModule(llvm::Module& module) {
  std::vector<KernelCode> kernels;
  for (const llvm::Function* root : DeviceRoots(module)) {
    if (!IsExport(*root))
      kernels.push_back({&LoopOf(*root), CallOfBody(*root).getCalledFunction()});
  }
  return kernels.empty() ? nullptr : EmbedBitcode(module, kernels);
}

// Gives each kernel its backend::ItemForm, and each export its needs. `device_module` may be null.
void DescribeRoots(llvm::Module& module, llvm::Constant* device_module) {
  llvm::LLVMContext& context = module.getContext();
  if (device_module == nullptr) {
    device_module = llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context));
  }
  uint32_t index = 0;
  NeedsFinder finder;
  for (llvm::Function* root : DeviceRoots(module)) {
    llvm::GlobalVariable* const needs = DefineNeeds(*root, finder.Of(*root));
    if (IsExport(*root)) {
      Publish(*needs, (root->getName() + kNeedsSuffix).str(), root->isWeakForLinker());
      continue;
    }
    llvm::GlobalVariable* const form = DefineConstant(
        module, llvm::ConstantStruct::getAnon(
                    {&LoopOf(*root), needs, device_module,
                     llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), index++),
                     llvm::ConstantInt::get(llvm::Type::getInt8Ty(context),
                                            ItemsAreLanes(*root) ? 1 : 0)}));
    for (const llvm::StringRef name : label::kOfKernel) {
      form->addAttribute(name, label::Value(*root, name));
    }
  }
}

// What only led clang to emit the kernels, or told the passes of them.
void RemoveScaffolding(llvm::Module& module) {
  for (const char* name : {"llvm.global_ctors", "llvm.global_dtors", "__llvm_coverage_names"}) {
    if (llvm::GlobalVariable* const list = module.getNamedGlobal(name)) list->eraseFromParent();
  }
  // Variables in a section of their own are for tools, such as llvm-cov.
  llvm::removeFromUsedLists(module, [](llvm::Constant* used) {
    const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(used);
    return variable == nullptr || !variable->hasSection();
  });
  EraseCallsOf(module, kRequireAspects);
  module.setModuleInlineAsm("");  // The host has the same.
}

// Clang marks all device code so, which would stop loops from being unrolled and unswitched.
void RemoveConvergence(llvm::Function& function) {
  function.removeFnAttr(llvm::Attribute::Convergent);
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction)) call->setNotConvergent();
  }
}

// intrinsics::kClosureKey, whose address must be the same in every source. See local_site.h.
constexpr llvm::StringLiteral kLocalSiteKey = "_ZN7syclemu10intrinsics11kClosureKey";

void SeparateFromHost(llvm::Module& module) {
  for (llvm::GlobalValue& global : module.global_values()) {
    auto* const function = llvm::dyn_cast<llvm::Function>(&global);
    const auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
    if (function != nullptr && !function->isIntrinsic()) RemoveConvergence(*function);
    if (function != nullptr && (IsExport(*function) || IsImport(*function))) {
      Publish(*function, (global.getName() + kCodeSuffix).str(),
              IsExport(*function) && global.isWeakForLinker());
      continue;
    }
    const bool keeps_symbol =
        global.isDeclaration() || global.hasAppendingLinkage() ||
        global.getName().ends_with(kNeedsSuffix) || global.getName().starts_with(kLocalSiteKey) ||
        (variable != nullptr && (label::Has(*variable, label::kShared) ||
                                 variable->getSection().starts_with("__llvm_cov")));
    if (keeps_symbol) continue;
    if (!global.hasLocalLinkage()) global.setLinkage(llvm::GlobalValue::InternalLinkage);
    if (auto* const object = llvm::dyn_cast<llvm::GlobalObject>(&global))
      object->setComdat(nullptr);
  }
}

}  // namespace

void MakeItemForm(llvm::Module& module, bool embeds_bitcode) {
  PinFloatingPoint(module);
  KeepSubGroupsInLockStep(module);
  DropRestrictAroundBarriers(module);
  llvm::Constant* const device_module = embeds_bitcode ? DefineDeviceModule(module) : nullptr;
  RemoveVectorCode(module);
  DescribeRoots(module, device_module);
  RemoveScaffolding(module);
  SeparateFromHost(module);
}

}  // namespace syclemu::compiler
