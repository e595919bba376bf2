// Resolves SYCLEMU_IF_VECTOR_FORM, which runtime/intrinsics/host/vector_form.h explains.
#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Chooses one side of each such branch in the function.
void ChooseForm(llvm::Function& function, bool is_vector);

// Removes the code that is only for the vector form.
void RemoveVectorCode(llvm::Module& module);

}  // namespace syclemu::compiler
