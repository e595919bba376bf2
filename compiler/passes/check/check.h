// The LLVM passes of --check. ThreadSanitizer's instrumentation gives the checker each ordinary
// load and store. These add what it cannot learn from those: see
// emulator/checks/hooks/pass_hooks.cc.
#pragma once

#include <llvm/IR/Module.h>

namespace syclemu::compiler {

// For the item form, while its IR still follows the source.
void AddChecksToDeviceCode(llvm::Module& module);

// For host and device code alike, just before ThreadSanitizer's own pass.
void AddChecksToOptimizedCode(llvm::Module& module);

// The steps of the first, in their order.

// Hides from the checker the load with which clang sets a bit-field, since it may find unset
// memory.
void HideBitFieldLoads(llvm::Module& module);
// Reports a copy, a vector access or a reference at an address that does not suit its type.
void CheckAlignments(llvm::Module& module);
// Reports reads of private variables that are not set, and accesses past their ends.
void CheckPrivateVariables(llvm::Module& module);
// Keeps in a thread-local variable a hash of the user's calls that lead to each barrier.
void TrackCallPaths(llvm::Module& module);

// The steps of the second.

// Hooks what ThreadSanitizer passes over: unusual sizes, and arguments that a call copies.
void HookRemainingAccesses(llvm::Module& module);
// Tells the checker when host code frees memory or leaves a frame, which a copy may still need.
void HookReleases(llvm::Module& module);

}  // namespace syclemu::compiler
