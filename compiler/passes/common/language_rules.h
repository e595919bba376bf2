// What a GPU's compiler refuses in device code. The rules for captures need the source's types, and
// are in compiler/plugin/captures.h.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace syclemu::compiler {

struct LanguageOptions {
  bool allow_function_pointers = false;  // DPC++'s -fsycl-allow-func-ptr.
};

// Checks all that the kernels and exports of an unoptimised module reach. The error gives each
// fault with its line, the calls that lead there, and a fix.
llvm::Error CheckLanguageRules(llvm::Module& module, LanguageOptions options = {});

}  // namespace syclemu::compiler
