// Keeps a source's device code in its object file as bitcode, for the vectorizer.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Module.h>

namespace syclemu::compiler {

struct KernelCode {
  llvm::Function* loop;  // Over its work-items.
  llvm::Function* body;  // What that calls for each.
};

// Gives a backend::DeviceModule. In its bitcode, label::kKernelList has the kernels in order, and
// each function or variable that the program has to supply has a label::kSymbol.
llvm::GlobalVariable* EmbedBitcode(llvm::Module& module, llvm::ArrayRef<KernelCode> kernels);

}  // namespace syclemu::compiler
