#include "compiler/passes/item/debug_information.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <vector>

namespace syclemu::compiler {

// One compile unit describes both sides: gcov would count every function once for each unit.
void MergeDebugInformation(llvm::Module& host, llvm::Module& device) {
  constexpr llvm::StringLiteral kUnits = "llvm.dbg.cu";
  llvm::NamedMDNode* const device_units = device.getNamedMetadata(kUnits);
  if (device_units == nullptr) return;
  if (host.getNamedMetadata(kUnits) == nullptr) {
    llvm::StripDebugInfo(device);
    return;
  }
  auto* const kept = llvm::cast<llvm::DICompileUnit>(host.getNamedMetadata(kUnits)->getOperand(0));
  auto* const merged = llvm::cast<llvm::DICompileUnit>(device_units->getOperand(0));
  llvm::ValueToValueMapTy map;
  map.MD()[merged].reset(kept);
  llvm::ValueMapper mapper(map, llvm::RF_ReuseAndMutateDistinctMDs | llvm::RF_IgnoreMissingLocals);
  for (llvm::Function& function : device) mapper.remapFunction(function);
  for (llvm::GlobalVariable& variable : device.globals())
    mapper.remapGlobalObjectMetadata(variable);

  const auto of_host = kept->getGlobalVariables();
  std::vector<llvm::Metadata*> variables(of_host.begin(), of_host.end());
  for (const llvm::MDNode* variable : merged->getGlobalVariables()) {
    variables.push_back(mapper.mapMDNode(*variable));
  }
  kept->replaceGlobalVariables(llvm::MDTuple::get(host.getContext(), variables));
  device_units->eraseFromParent();
  if (llvm::NamedMDNode* const files = device.getNamedMetadata("llvm.gcov"))
    files->eraseFromParent();
}

}  // namespace syclemu::compiler
