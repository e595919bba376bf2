#include "compiler/passes/common/call_graph.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {
namespace {

// Virtual tables and type information have mangled names that start so.
bool DescribesClass(const llvm::GlobalVariable& variable) {
  return variable.getName().starts_with("_ZT");
}

void Collect(llvm::Instruction& from, llvm::Value* value, llvm::SmallPtrSetImpl<llvm::Value*>& seen,
             std::vector<Reference>& references) {
  if (!llvm::isa<llvm::Constant>(value) || llvm::isa<llvm::ConstantData>(value) ||
      !seen.insert(value).second) {
    return;
  }
  if (auto* const function = llvm::dyn_cast<llvm::Function>(value)) {
    return references.push_back({&from, function});
  }
  if (auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(value)) {
    references.push_back({&from, variable});
    if (DescribesClass(*variable) || label::Has(*variable, label::kShared)) return;
  }
  // The operand of a variable is its initial value, and that of an alias is what it names.
  for (llvm::Value* operand : llvm::cast<llvm::Constant>(value)->operands()) {
    Collect(from, operand, seen, references);
  }
}

}  // namespace

bool IsExport(const llvm::Function& function) {
  return label::Has(function, label::kExternal) && !function.isDeclarationForLinker() &&
         !function.isDiscardableIfUnused();
}

bool IsImport(const llvm::Function& function) {
  return label::Has(function, label::kExternal) && function.isDeclaration();
}

std::vector<llvm::Function*> DeviceRoots(llvm::Module& module) {
  std::vector<llvm::Function*> roots;
  for (llvm::Function& function : module) {
    if (label::Has(function, label::kKernel) || IsExport(function)) roots.push_back(&function);
  }
  return roots;
}

bool Reference::IsCall() const {
  const auto* const call = llvm::dyn_cast<llvm::CallBase>(from);
  return call != nullptr && call->getCalledOperand()->stripPointerCastsAndAliases() == to;
}

const std::vector<Reference>& CallGraph::ReferencesOf(llvm::Function& function) {
  const auto [entry, is_new] = references_.try_emplace(&function);
  if (!is_new) return entry->second;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    llvm::SmallPtrSet<llvm::Value*, 8> seen;
    for (llvm::Value* operand : instruction.operands()) {
      Collect(instruction, operand, seen, entry->second);
    }
  }
  return entry->second;
}

Reached CallGraph::Reach(llvm::ArrayRef<llvm::Function*> roots) {
  Reached reached;
  for (llvm::Function* root : roots) reached.insert({root, nullptr});
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const Reference& reference : ReferencesOf(*reached.begin()[next].first)) {
      if (auto* const callee = llvm::dyn_cast<llvm::Function>(reference.to)) {
        reached.insert({callee, reference.from});
      }
    }
  }
  return reached;
}

}  // namespace syclemu::compiler
