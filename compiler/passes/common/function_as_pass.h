#pragma once

#include <llvm/IR/Module.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Passes/PassBuilder.h>

#include <functional>
#include <utility>

namespace syclemu::compiler {

// A pass that calls a function, at every optimisation level.
struct FunctionAsPass : llvm::PassInfoMixin<FunctionAsPass> {
  explicit FunctionAsPass(std::function<void(llvm::Module&)> to_call) : call(std::move(to_call)) {}

  // NOLINTBEGIN(readability-identifier-naming): LLVM chooses these names.
  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    call(module);
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
  // NOLINTEND(readability-identifier-naming)

  std::function<void(llvm::Module&)> call;
};

}  // namespace syclemu::compiler
