// Vector code for loads and stores. An inactive lane never faults and never stores.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <cstdint>
#include <vector>

#include "compiler/passes/vector/address_guess.h"
#include "compiler/passes/vector/lanes.h"

namespace syclemu::compiler {

// The width above which the kernel's accesses to global memory become slower, or UINT_MAX. `item`
// has its loops in LLVM's simplified and loop-closed forms.
unsigned MostLanesForMemory(llvm::Function& item, const VectorLayout& layout);

class MemoryAccesses {
 public:
  explicit MemoryAccesses(Lanes& lanes) : lanes_(lanes), guess_(lanes) {}

  // Call for each load and store of a block in turn, unless it is atomic or a uniform load.
  void Widen(llvm::Instruction& access);

 private:
  // Loads, or stores, of the members of one struct. Together they are a few long accesses.
  struct Group {
    struct Member {
      llvm::Instruction* access;
      int64_t offset;  // In bytes from `base`.
    };

    llvm::Value* base;
    int64_t stride;
    int64_t element_bytes;
    int64_t lowest_offset;
    std::vector<Member> members;
  };

  Group GroupFrom(llvm::Instruction& first, int64_t stride) const;
  void WidenGroup(const Group& group);
  Values AccessInSegments(const Group& group, const Values& bases);
  Values AccessRun(const Group& group, llvm::Value* base, unsigned segment);
  llvm::Value* LoadOneElement(llvm::LoadInst& load, llvm::Value* address, unsigned segment);
  llvm::Value* LoadSeparately(llvm::Instruction& load, llvm::Value* addresses);
  void StoreLastLane(llvm::StoreInst& store, llvm::Value* address);
  // Gives null for a store.
  llvm::Value* AccessScattered(llvm::Instruction& access, llvm::Value* addresses);
  llvm::Value* Gather(llvm::LoadInst& load, llvm::Value* addresses);

  Lanes& lanes_;
  AddressGuess guess_;
  llvm::DenseSet<const llvm::Instruction*> grouped_;
  llvm::DenseMap<const llvm::Instruction*, Group> by_last_store_;
};

}  // namespace syclemu::compiler
