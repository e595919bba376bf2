#include "compiler/passes/spirv/splitting.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <algorithm>
#include <compare>
#include <map>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/spirv/device_code.h"
#include "compiler/passes/spirv/doubles.h"

namespace syclemu::compiler::spirv {
namespace {

std::string Demangled(const llvm::GlobalValue& global) { return llvm::demangle(global.getName()); }

// The type [BYTES x [ALIGNMENT x i8]] within a device_global, or null for any other variable.
// See DeviceGlobalStorage in runtime/include/sycl/ext/oneapi/device_global/device_global.hpp.
llvm::Type* DeviceGlobalShape(const llvm::GlobalVariable& variable) {
  if (label::Value(variable, label::kShared) != "device_global") return nullptr;
  llvm::Type* type = variable.getValueType();
  while (type->isStructTy() && type->getStructNumElements() == 1) type = type->getContainedType(0);
  if (!type->isStructTy() || type->getStructNumElements() != 2) return nullptr;
  type = type->getContainedType(1);
  return type->isArrayTy() && type->getArrayNumElements() == 0 ? type->getArrayElementType()
                                                               : nullptr;
}

// Without an extension that llc lacks, a vector has 2, 3, 4, 8 or 16 elements.
bool IsInexpressible(const llvm::Type* type) {
  const auto* const vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr && !llvm::is_contained({2U, 3U, 4U, 8U, 16U}, vector->getNumElements());
}

// A built-in that only some of Intel's GPUs, or only some releases of its compiler, have.
bool IsOptionalBuiltIn(const llvm::Function& function) {
  const llvm::StringRef name = label::Value(function, label::kBuiltIn).split(' ').first;
  if (!name.starts_with("__spirv_")) return !name.empty();
  return name.ends_with("INTEL") && !name.starts_with("__spirv_SubgroupShuffle");
}

// Why an image cannot hold the function, or the empty string.
std::string Objection(const llvm::Function& function) {
  if (IsOptionalBuiltIn(function)) {
    if (llvm::none_of(function.getFunctionType()->subtypes(), IsInexpressible)) return "";
    return "calls " + Demangled(function) + ", which has a vector whose length SPIR-V lacks";
  }
  if (function.isDeclaration() && !IsImport(function) && !function.isIntrinsic() &&
      !function.getName().contains("__spirv_")) {
    return "calls " + Demangled(function) +
           ", which has no definition in this source and is not declared SYCL_EXTERNAL";
  }
  if (function.isVarArg() && !function.getName().contains("__spirv_")) {
    return "calls the variadic function " + Demangled(function);
  }
  return label::Value(function, note::kRefusal).str();
}

std::string Objection(const llvm::GlobalVariable& variable, const llvm::Function& root) {
  if (!IsKernel(root) && label::Has(variable, note::kVisibleAs)) {
    return "uses the work_group_static " +
           llvm::demangle(label::Value(variable, note::kVisibleAs)) +
           ", which a SYCL_EXTERNAL function cannot share with its callers: pass a pointer";
  }
  const bool is_mutable = !variable.isConstant() && (label::Has(variable, label::kHostOnly) ||
                                                     label::Has(variable, label::kShared));
  if ((variable.isDeclaration() || is_mutable) && DeviceGlobalShape(variable) == nullptr) {
    return "uses the variable " + Demangled(variable) +
           ", which is neither a compile-time constant nor a device_global";
  }
  return "";
}

llvm::Error Check(const llvm::Function& root, const Globals& used) {
  for (const llvm::GlobalValue* global : used) {
    std::string objection = "uses " + Demangled(*global) + ", which SPIR-V cannot express";
    if (const auto* function = llvm::dyn_cast<llvm::Function>(global)) {
      objection = Objection(*function);
    } else if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(global)) {
      objection = Objection(*variable, root);
    }
    if (objection.empty()) continue;
    const std::string title = IsKernel(root)
                                  ? "the kernel at " + label::Value(root, label::kKernelPlace).str()
                                  : Demangled(root);
    return llvm::createStringError(llvm::Twine("device code ") + objection + "\n  in " + title);
  }
  return llvm::Error::success();
}

// All that could make a device reject a kernel or an exported function.
struct Needs {
  auto operator<=>(const Needs&) const = default;

  bool is_kernel = false;
  bool doubles = false;
  std::uint64_t aspects = 0;
  std::vector<std::string> imports;
  std::vector<std::string> built_ins;
  std::uint64_t sub_group_size = 0;
  std::uint64_t large_closure = 0;  // Its size.
};

Needs NeedsOf(const llvm::Function& root, const Globals& used) {
  constexpr std::uint64_t kClosureSizeOfEveryGpu = 1024;
  Needs needs;
  for (const llvm::Function* function : FunctionsAmong(used)) {
    needs.doubles = needs.doubles || NeedsDoubles(*function);
    needs.aspects |= Number(*function, note::kAspects);
    if (IsImport(*function)) needs.imports.push_back(Demangled(*function));
    if (IsOptionalBuiltIn(*function)) needs.built_ins.push_back(function->getName().str());
  }
  llvm::sort(needs.imports);
  llvm::sort(needs.built_ins);
  if (!IsKernel(root)) return needs;
  needs.is_kernel = true;
  needs.sub_group_size = Number(root, note::kSubGroupSize);
  const std::uint64_t closure = root.getArg(0)->getPassPointeeByValueCopySize(root.getDataLayout());
  if (closure > kClosureSizeOfEveryGpu) needs.large_closure = closure;
  return needs;
}

// Makes each device_global a constant that holds its key.
std::vector<DeviceGlobal> TakeDeviceGlobals(llvm::Module& module, llvm::StringRef first_root) {
  std::vector<DeviceGlobal> taken;
  for (llvm::GlobalVariable& variable : module.globals()) {
    const llvm::Type* shape = DeviceGlobalShape(variable);
    if (shape == nullptr) continue;
    // Static variables of several sources may have one name. Images that are linked together have
    // different roots.
    const std::uint64_t key = llvm::xxh3_64bits((first_root + " " + variable.getName()).str());
    taken.push_back({variable.getName().str(), key, shape->getArrayNumElements(),
                     shape->getArrayElementType()->getArrayNumElements()});
    variable.replaceInitializer(
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(module.getContext()), key));
    variable.setConstant(true);
  }
  return taken;
}

void MakeEntryPoint(llvm::Function& kernel) {
  kernel.setName("syclemu_kernel_" + label::Value(kernel, label::kKernel));
  if (const std::uint64_t size = Number(kernel, note::kSubGroupSize)) {
    llvm::LLVMContext& context = kernel.getContext();
    llvm::Constant* number = llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), size);
    kernel.setMetadata("intel_reqd_sub_group_size",
                       llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(number)));
  }
}

// llc forbids a GPU to fuse `a * b + c` unless it is told otherwise for a whole module. That is
// right only if all of the module's arithmetic allows it, as under -ffp-contract=fast.
void AllowContractionIfAsked(llvm::Module& module) {
  bool asked = false;
  for (llvm::Function& function : module) {
    for (const auto* operation : InstructionsOf<llvm::BinaryOperator>(function)) {
      if (!llvm::isa<llvm::FPMathOperator>(operation)) continue;
      if (!operation->hasAllowContract()) return;
      asked = true;
    }
  }
  if (asked) module.getOrInsertNamedMetadata("opencl.enable.FP_CONTRACT");
}

// A module with only `roots` and what they reach.
std::unique_ptr<llvm::Module> CopyReachable(const llvm::Module& module,
                                            const std::vector<llvm::Function*>& roots) {
  const Globals used = Reachable(roots);
  const auto is_used = [&used](const llvm::GlobalValue* global) {
    return used.contains(const_cast<llvm::GlobalValue*>(global));
  };
  llvm::ValueToValueMapTy copies;
  std::unique_ptr<llvm::Module> part = llvm::CloneModule(module, copies, is_used);
  for (const llvm::GlobalValue& global : module.global_values()) {
    if (!is_used(&global)) llvm::cast<llvm::GlobalValue>(copies[&global])->eraseFromParent();
  }
  return part;
}

Image Extract(const llvm::Module& module, const std::vector<llvm::Function*>& roots,
              const Needs& needs) {
  Image image;
  image.module = CopyReachable(module, roots);
  image.imports = needs.imports;
  image.aspects = needs.aspects;
  image.device_globals = TakeDeviceGlobals(*image.module, roots.front()->getName());
  if (!needs.doubles) HideDoubles(*image.module);
  AllowContractionIfAsked(*image.module);
  // Only the roots can be seen from outside the image.
  for (llvm::GlobalObject& global : image.module->global_objects()) {
    if (global.isDeclaration()) continue;
    global.setComdat(nullptr);
    global.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  for (const llvm::Function* root : roots) {
    llvm::Function& copy = *image.module->getFunction(root->getName());
    copy.setLinkage(llvm::GlobalValue::ExternalLinkage);
    if (needs.is_kernel) {
      MakeEntryPoint(copy);
    } else {
      image.exports.push_back(Demangled(copy));
    }
  }
  return image;
}

}  // namespace

llvm::Expected<std::vector<Image>> Split(llvm::Module& module) {
  std::map<Needs, std::vector<llvm::Function*>> groups;
  for (llvm::Function& root : module) {
    if (!IsKernel(root) && !IsExport(root)) continue;
    const Globals used = Reachable(&root);
    if (llvm::Error refusal = Check(root, used)) return refusal;
    groups[NeedsOf(root, used)].push_back(&root);
  }
  std::vector<Image> images;
  images.reserve(groups.size());
  for (const auto& [needs, roots] : groups) images.push_back(Extract(module, roots, needs));
  return images;
}

}  // namespace syclemu::compiler::spirv
