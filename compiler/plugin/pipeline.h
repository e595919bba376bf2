// What the plugin does with a pass's IR, inside clang's own pipeline of LLVM passes.
#pragma once

#include <llvm/Passes/PassBuilder.h>

#include <map>
#include <string>

#include "compiler/plugin/kernel_identity.h"

namespace syclemu::compiler {

// By the keys of compiler/support/plugin_protocol.h.
using PluginArguments = std::map<std::string, std::string, std::less<>>;

// By the name that each kernel's announcement has in the IR.
using KernelIdentities = std::map<std::string, KernelIdentity>;

// The arguments must outlive the pipeline. `gcov_notes` is the file that --coverage writes.
void AddPasses(llvm::PassBuilder& builder, const PluginArguments& arguments,
               const KernelIdentities& kernels, const std::string& gcov_notes);

}  // namespace syclemu::compiler
