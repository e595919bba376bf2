// Xe's built-ins and inline vISA on the emulator. docs/xe.md lists the forms.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace syclemu::compiler {

// Replaces those that the kernels and exports of an unoptimised module reach. The error gives each
// that breaks a rule. Built-ins of unknown names are left for CheckLanguageRules.
llvm::Error LowerXeOperations(llvm::Module& module);

}  // namespace syclemu::compiler
