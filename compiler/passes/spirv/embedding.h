#pragma once

#include <llvm/IR/Module.h>

#include "compiler/passes/spirv/splitting.h"

namespace syclemu::compiler::spirv {

// Adds a compiled image to `host`, in the form that level_zero.h describes.
void Embed(const Image& image, llvm::Module& host);

}  // namespace syclemu::compiler::spirv
