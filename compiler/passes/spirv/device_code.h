// The roles of functions in a SPIR-V device pass, and what one pass notes on them for the next.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/Twine.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/passes/common/labels.h"

namespace syclemu::compiler::spirv {

// SPIR-V's storage classes, as LLVM numbers them.
inline constexpr unsigned kGlobalSpace = 1;
inline constexpr unsigned kLocalSpace = 3;
inline constexpr unsigned kGenericSpace = 4;

// String attributes, like those of labels.h.
namespace note {
// On a function that a GPU cannot run. The value completes the sentence "device code ...".
inline constexpr llvm::StringLiteral kRefusal = "syclemu-refusal";
// On a function with sycl::device_has. The value has a bit for each sycl::aspect.
inline constexpr llvm::StringLiteral kAspects = "syclemu-aspects";
// On a kernel that requires a sub-group size.
inline constexpr llvm::StringLiteral kSubGroupSize = "syclemu-sub-group-size";
// On an ESIMD kernel.
inline constexpr llvm::StringLiteral kExplicitSimd = "syclemu-explicit-simd";
// On the local memory of a work_group_static that other sources can name. The value is its symbol.
inline constexpr llvm::StringLiteral kVisibleAs = "syclemu-visible-as";
}  // namespace note

// The build fails only if a kernel or an exported function can reach `function`.
inline void Refuse(llvm::Function& function, const llvm::Twine& reason) {
  function.addFnAttr(note::kRefusal, reason.str());
}

// Zero if the function has no such note.
inline std::uint64_t Number(const llvm::Function& function, llvm::StringRef name) {
  return function.getFnAttributeAsParsedInteger(name);
}

inline bool IsKernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}

// A SYCL_EXTERNAL function that the source defines for other sources.
inline bool IsExport(const llvm::Function& function) {
  return label::Has(function, label::kExternal) && !function.isDeclaration() &&
         !function.isDiscardableIfUnused() && !function.getName().starts_with("__syclemu_");
}

// A SYCL_EXTERNAL function that another source must define.
inline bool IsImport(const llvm::Function& function) {
  return label::Has(function, label::kExternal) && function.isDeclaration();
}

// Empty for an indirect call.
inline llvm::StringRef CalleeName(const llvm::CallBase& call) {
  return call.getCalledFunction() != nullptr ? call.getCalledFunction()->getName() : "";
}

using Globals = llvm::SetVector<llvm::GlobalValue*>;

// `roots`, and every function and variable that they refer to, however indirectly.
inline Globals Reachable(llvm::ArrayRef<llvm::Function*> roots) {
  llvm::SetVector<llvm::Constant*> seen(roots.begin(), roots.end());
  const auto add_operands = [&seen](llvm::User& user) {
    for (llvm::Value* operand : user.operand_values()) {
      if (auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand)) seen.insert(constant);
    }
  };
  Globals globals;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    llvm::Constant* const constant = seen[i];
    if (auto* global = llvm::dyn_cast<llvm::GlobalValue>(constant)) globals.insert(global);
    if (auto* function = llvm::dyn_cast<llvm::Function>(constant)) {
      for (llvm::Instruction& each : llvm::instructions(*function)) add_operands(each);
    } else {
      add_operands(*constant);
    }
  }
  return globals;
}

inline std::vector<llvm::Function*> FunctionsAmong(const Globals& globals) {
  std::vector<llvm::Function*> functions;
  for (llvm::GlobalValue* global : globals) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(global)) functions.push_back(function);
  }
  return functions;
}

}  // namespace syclemu::compiler::spirv
