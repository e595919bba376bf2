// What makes a folder's test_plugin.cc a plugin of `opt`. Only that file includes this one.
#pragma once

#include <llvm/Plugins/PassPlugin.h>

#include "compiler/passes/common/function_as_pass.h"

namespace syclemu::compiler {

inline void OfferPass(llvm::PassBuilder& builder, llvm::StringRef name,
                      void (*call)(llvm::Module&)) {
  builder.registerPipelineParsingCallback(
      [name, call](llvm::StringRef wanted, llvm::ModulePassManager& passes, auto /*inner*/) {
        if (wanted == name) passes.addPass(FunctionAsPass(call));
        return wanted == name;
      });
}

// test_plugin.cc defines this, with a call of OfferPass for each of its folder's passes.
void OfferPasses(llvm::PassBuilder& builder);

}  // namespace syclemu::compiler

// NOLINTNEXTLINE(readability-identifier-naming): opt looks for this name.
extern "C" [[gnu::used]] inline llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "syclemu", "", syclemu::compiler::OfferPasses};
}
