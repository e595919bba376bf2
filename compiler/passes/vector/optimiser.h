#pragma once

#include <llvm/IR/Module.h>

namespace llvm {
class TargetMachine;
}  // namespace llvm

namespace syclemu::compiler {

// Runs LLVM's own passes, named as `opt -passes=` takes them.
class Optimiser {
 public:
  // Without a machine, the passes know nothing of costs.
  explicit Optimiser(llvm::TargetMachine* machine) : machine_(machine) {}

  void Run(llvm::Function& function, const char* passes) const;
  void Run(llvm::Module& module, const char* passes) const;

 private:
  llvm::TargetMachine* machine_;
};

}  // namespace syclemu::compiler
