// Writes what the passes need to know of the source on a device pass's IR. The labels are those of
// compiler/passes/common/labels.h.
#pragma once

#include <clang/AST/Decl.h>
#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// Whether any declaration of the function has SYCL_EXTERNAL.
bool IsSyclExternal(const clang::FunctionDecl& function);

// Whether a kernel can never use the variable's definition.
bool IsDefinedForHostOnly(const clang::VarDecl& variable);

// The module must come straight from clang, with CodeGenOptions::EmitDeclMetadata set. This removes
// that metadata, which holds addresses of this process.
void LabelFromDeclarations(llvm::Module& module);

}  // namespace syclemu::compiler
