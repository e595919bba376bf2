// Puts what the device passes made of a source into the module of its host pass, so that one object
// file holds all of it.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <memory>

namespace syclemu::compiler {

// `item` comes from MakeItemForm, and `spirv`, which may be null, from CompileForLevelZero. Each
// labelled function of `host` gets a body that returns its kernel's backend::KernelForms. The error
// names each kernel whose closure differs between the passes.
llvm::Error LinkIntoHost(llvm::Module& host, std::unique_ptr<llvm::Module> item,
                         std::unique_ptr<llvm::Module> spirv);

}  // namespace syclemu::compiler
