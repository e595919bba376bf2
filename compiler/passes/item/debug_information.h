#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Makes the device's debug information a part of the host's compile unit, before the two modules
// are linked. It is dropped if the host has none.
void MergeDebugInformation(llvm::Module& host, llvm::Module& device);

}  // namespace syclemu::compiler
