// Words faults in device code as a compiler does, each with the chain of calls from its kernel.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instruction.h>
#include <llvm/Support/Error.h>

#include <set>
#include <string>

#include "compiler/passes/common/call_graph.h"

namespace syclemu::compiler {

// The source file of `scope`, which lies in `function`, as the user named it.
std::string PathOf(const llvm::DISubprogram& function, const llvm::DIScope& scope);

struct Fault {
  std::string action;  // Completes "a kernel cannot ...".
  std::string fix;
};

class FaultList {
 public:
  explicit FaultList(const Reached& reached) : reached_(reached) {}

  // A fault inside a library is put on the user's line that leads to it, and each such line is
  // reported once. `place` is FILE:LINE:COLUMN.
  void Add(const llvm::Instruction& instruction, const Fault& fault);
  void Add(const llvm::Function& function, std::string place, const Fault& fault);

  // Success if nothing was added.
  llvm::Error AsError() const;

 private:
  static constexpr size_t kMostShown = 20;

  const Reached& reached_;
  std::set<std::string> places_;
  std::string text_;
};

}  // namespace syclemu::compiler
