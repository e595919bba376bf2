#include "compiler/vectorizer/processor.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/TargetParser/Host.h>

namespace syclemu::compiler {

Processor::Processor(bool avoids_avx512) {
  const llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  target_.has_avx512 = !avoids_avx512 && features.lookup("avx512bw") &&
                       features.lookup("avx512dq") && features.lookup("avx512vl");
  for (const auto& [name, is_present] : features) {
    const bool is_avoided =
        !target_.has_avx512 && (name.starts_with("avx512") || name.starts_with("avx10"));
    features_ += (is_present && !is_avoided ? "+" : "-") + name.str() + ",";
  }
  features_.pop_back();
  target_.is_amd = llvm::sys::getHostCPUName().starts_with("znver");

  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
  machine_ = LLVMCreateTargetMachine(LLVMGetTargetFromName("x86-64"), "x86_64-unknown-linux-gnu",
                                     llvm::sys::getHostCPUName().str().c_str(), features_.c_str(),
                                     LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelSmall);
}

void Processor::Allow(llvm::Module& module) const {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    std::string features = features_;
    for (const llvm::StringRef own :
         llvm::split(function.getFnAttribute("target-features").getValueAsString(), ',')) {
      if (own.starts_with("+")) features += "," + own.str();
    }
    function.addFnAttr("target-features", features);
  }
}

std::string Processor::Compile(llvm::Module& module) const {
  char* message = nullptr;
  LLVMMemoryBufferRef object = nullptr;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine_, llvm::wrap(&module), LLVMObjectFile, &message,
                                          &object) != 0) {
    llvm::reportFatalInternalError(message);
  }
  return {LLVMGetBufferStart(object), LLVMGetBufferSize(object)};
}

}  // namespace syclemu::compiler
