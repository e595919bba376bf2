// Turns what the device pass for x86-64 emits into a module that can be linked into the host's.
#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Afterwards each kernel is a labelled variable of type backend::ItemForm. Every function is
// internal, so that the host's function of the same name stays another one. Only exports and
// imports have symbols, which end in ".device".
// With `embeds_bitcode`, the vectorizer can later make other forms of the kernels.
void MakeItemForm(llvm::Module& module, bool embeds_bitcode);

}  // namespace syclemu::compiler
