// The processor that code is made for: the one that runs the vectorizer.
#pragma once

#include <llvm-c/TargetMachine.h>
#include <llvm/IR/Module.h>

#include <string>

#include "compiler/passes/vector/launch_shape.h"
#include "compiler/passes/vector/optimiser.h"

namespace syclemu::compiler {

class Processor {
 public:
  explicit Processor(bool avoids_avx512);

  Target target() const { return target_; }
  Optimiser optimiser() const {
    return Optimiser(reinterpret_cast<llvm::TargetMachine*>(machine_));
  }

  // Lets each function use this processor's features, besides any that it has.
  void Allow(llvm::Module& module) const;
  // Gives an object file.
  std::string Compile(llvm::Module& module) const;

 private:
  Target target_;
  std::string features_;
  LLVMTargetMachineRef machine_;
};

}  // namespace syclemu::compiler
