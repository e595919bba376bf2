#include "compiler/passes/vector/optimiser.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Support/Error.h>

namespace syclemu::compiler {
namespace {

template <class Unit, class Runner>
void RunWith(Runner run, Unit unit, const char* passes, llvm::TargetMachine* machine) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
  llvm::cantFail(
      llvm::unwrap(run(unit, passes, reinterpret_cast<LLVMTargetMachineRef>(machine), options)));
  LLVMDisposePassBuilderOptions(options);
}

}  // namespace

void Optimiser::Run(llvm::Function& function, const char* passes) const {
  RunWith(LLVMRunPassesOnFunction, llvm::wrap(&function), passes, machine_);
}

void Optimiser::Run(llvm::Module& module, const char* passes) const {
  RunWith(LLVMRunPasses, llvm::wrap(&module), passes, machine_);
}

}  // namespace syclemu::compiler
