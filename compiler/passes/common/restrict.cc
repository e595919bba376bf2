#include "compiler/passes/common/restrict.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include "compiler/passes/common/call_graph.h"

namespace syclemu::compiler {
namespace {

// Every way to wait ends in a function without a body.
bool MayWait(const llvm::Instruction& instruction) {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr || call->doesNotAccessMemory()) return false;
  const llvm::Function* const callee = call->getCalledFunction();
  return callee == nullptr || (callee->isDeclaration() && !callee->isIntrinsic());
}

bool IsRestricted(const llvm::Argument& parameter) {
  return parameter.hasNoAliasAttr() && !parameter.hasStructRetAttr();
}

}  // namespace

void DropRestrictAroundBarriers(llvm::Module& module) {
  CallGraph graph;
  for (llvm::Function& function : module) {
    if (llvm::none_of(function.args(), IsRestricted)) continue;
    const bool may_wait = llvm::any_of(graph.Reach(&function), [](const auto& reached) {
      return llvm::any_of(llvm::instructions(*reached.first), MayWait);
    });
    for (llvm::Argument& parameter : function.args()) {
      if (may_wait && IsRestricted(parameter)) parameter.removeAttr(llvm::Attribute::NoAlias);
    }
  }
}

}  // namespace syclemu::compiler
