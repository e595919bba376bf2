// What keeps a kernel from having a vector form. Each function gives the reason, in words for the
// kernel's author, or the empty string.
#pragma once

#include <llvm/IR/Function.h>

#include <string>

namespace syclemu::compiler {

// For a Body's call operator, before anything is inlined.
std::string ObstacleInCalls(llvm::Function& body);

bool IsTooLongToInline(llvm::Function& function);

// For an item function after Legalise.
std::string ObstacleInInstructions(llvm::Function& item);

// The same, once its loops are in LLVM's simplified and loop-closed forms. A lane that waited for
// another work-item would hold up the very vector, or thread, that has to run that item.
std::string ObstacleInLoops(llvm::Function& item);

}  // namespace syclemu::compiler
