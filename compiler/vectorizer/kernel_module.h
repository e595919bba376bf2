// Takes one kernel out of a source's bitcode; see compiler/passes/item/bitcode_embedding.h.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <memory>

#include "compiler/vectorizer/protocol.h"

namespace syclemu::compiler {

struct KernelModule {
  std::unique_ptr<llvm::Module> module;
  llvm::Function* root;  // The body for the vector form, and the loop over items for the other.
};

// The module has what the root reaches, the math library's functions among it, and nothing that
// throws, or that ties it to a processor or an optimisation level. An error is the reason why the
// kernel cannot run from other code than its own.
llvm::Expected<KernelModule> LoadKernel(llvm::StringRef bitcode, uint32_t kernel,
                                        protocol::Form form, llvm::LLVMContext& context);

// Gives the program's functions and variables the names by which a Fixup knows them.
void NumberSymbols(llvm::Module& module);

}  // namespace syclemu::compiler
