#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/TargetParser/Triple.h>

#include <memory>

namespace syclemu::compiler {

// Compiles the labelled and optimised module of a SPIR-V device pass, which it changes. `llc` is
// the path of that program. Fails with a message for users if a GPU cannot run the code.
//
// Returns a module for the host, in the same context, that holds:
// - each backend::DeviceImage, with its bytes in the section syclemu_spirv;
// - for each kernel an internal constant `{ptr image, ptr entry_point_name}` with the kernel's four
//   labels. llvm.compiler.used lists these, so that linking keeps them;
// - a declaration of each device_global, with the label kShared;
// - constructors and destructors that register the images of SYCL_EXTERNAL functions.
llvm::Expected<std::unique_ptr<llvm::Module>> CompileForLevelZero(llvm::Module& optimised,
                                                                  llvm::StringRef llc,
                                                                  const llvm::Triple& host_triple,
                                                                  llvm::StringRef host_layout);

}  // namespace syclemu::compiler
