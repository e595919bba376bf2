// The accesses through which the lanes of a sub-group can see one another: those to local memory,
// and volatile ones. It works on a function of FlatCopies.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>

namespace syclemu::compiler {

// Stands for one local accessor or one static local memory. Two different ones never overlap.
using Region = unsigned;
inline constexpr Region kAnyRegion = 0;
inline constexpr Region kGlobalRegion = 1;  // Global memory, which only volatile accesses have.

struct SharedAccess {
  // Whether the order of the two matters, if different lanes make them.
  bool ConflictsWith(const SharedAccess& other) const {
    return (writes || other.writes) && !(is_atomic && other.is_atomic) &&
           (region == other.region || region == kAnyRegion || other.region == kAnyRegion);
  }

  const llvm::Value* address = nullptr;  // Null if it touches several places.
  Region region = kAnyRegion;
  bool writes = false;
  bool is_atomic = false;
  bool is_volatile = false;
};

// Whether the intrinsic with this name gives a pointer to local memory.
bool GivesLocalMemory(llvm::StringRef intrinsic);

// Whether the instruction calls a barrier or a collective.
bool IsRendezvous(const llvm::Instruction& instruction);

// A kernel's only argument is its closure, which holds no pointer to local memory. Any pointer that
// an exported function is given may be one.
llvm::DenseMap<const llvm::Instruction*, SharedAccess> FindSharedAccesses(llvm::Function& function,
                                                                          bool is_kernel);

}  // namespace syclemu::compiler
