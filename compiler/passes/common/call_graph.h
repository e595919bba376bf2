// Which functions and variables a kernel can reach.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Module.h>

#include <map>
#include <vector>

namespace syclemu::compiler {

// A SYCL_EXTERNAL function that this source defines for others, and one that it needs from them.
bool IsExport(const llvm::Function& function);
bool IsImport(const llvm::Function& function);

// The kernels and the exports of a module. All device code is reached from these.
std::vector<llvm::Function*> DeviceRoots(llvm::Module& module);

// An instruction that calls a function, or uses the address of a function or of a variable.
struct Reference {
  bool IsCall() const;

  llvm::Instruction* from;
  llvm::GlobalObject* to;
};

// Each reached function, with the instruction through which it was first reached. A root has null.
using Reached = llvm::MapVector<llvm::Function*, llvm::Instruction*>;

// It remembers what it has seen of a function, so use a new one after changing the module.
class CallGraph {
 public:
  // Includes what the initial values of constants refer to, except for tables of virtual functions:
  // an object may have virtual functions that its kernel never calls.
  const std::vector<Reference>& ReferencesOf(llvm::Function& function);

  // Breadth first, so that each chain of calls is a shortest one.
  Reached Reach(llvm::ArrayRef<llvm::Function*> roots);

 private:
  std::map<const llvm::Function*, std::vector<Reference>> references_;
};

}  // namespace syclemu::compiler
