#include "compiler/passes/item/bitcode_embedding.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <string>
#include <vector>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {
namespace {

// The vectorizer has its own way to each of our symbols with that prefix, and to the emulator's
// variables for a thread.
bool IsSuppliedByProgram(const llvm::GlobalObject& symbol) {
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&symbol)) {
    return !variable->isThreadLocal() &&
           (variable->isDeclaration() || label::Has(*variable, label::kShared));
  }
  const auto& function = llvm::cast<llvm::Function>(symbol);
  return function.isDeclaration() && !function.isIntrinsic() && !IsImport(function) &&
         !function.getName().starts_with("__syclemu_") &&
         !function.hasFnAttribute("dontcall-error");
}

std::vector<llvm::Constant*> LabelSymbols(llvm::ArrayRef<KernelCode> kernels) {
  std::vector<llvm::Function*> loops;
  for (const KernelCode& kernel : kernels) loops.push_back(kernel.loop);
  CallGraph graph;
  llvm::SetVector<llvm::Constant*, std::vector<llvm::Constant*>> symbols;
  const Reached reached = graph.Reach(loops);
  for (llvm::Function* function : llvm::make_first_range(reached)) {
    for (const Reference& reference : graph.ReferencesOf(*function)) {
      if (!IsSuppliedByProgram(*reference.to) || !symbols.insert(reference.to)) continue;
      const std::string number = std::to_string(symbols.size() - 1);
      if (auto* const variable = llvm::dyn_cast<llvm::GlobalVariable>(reference.to)) {
        variable->addAttribute(label::kSymbol, number);
      } else {
        llvm::cast<llvm::Function>(reference.to)->addFnAttr(label::kSymbol, number);
      }
    }
  }
  return symbols.takeVector();
}

// With the lines that reports name, and no other debug information.
std::string BitcodeOf(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  const bool has_types = llvm::any_of(module.debug_compile_units(), [](const auto* unit) {
    return unit->getEmissionKind() == llvm::DICompileUnit::FullDebug;
  });
  const std::unique_ptr<llvm::Module> copy = has_types ? llvm::CloneModule(module) : nullptr;
  if (has_types) llvm::stripNonLineTableDebugInfo(*copy);
  llvm::WriteBitcodeToFile(has_types ? *copy : module, stream);
  return bitcode;
}

}  // namespace

llvm::GlobalVariable* EmbedBitcode(llvm::Module& module, llvm::ArrayRef<KernelCode> kernels) {
  llvm::LLVMContext& context = module.getContext();
  const std::vector<llvm::Constant*> symbols = LabelSymbols(kernels);
  llvm::NamedMDNode* const list = module.getOrInsertNamedMetadata(label::kKernelList);
  for (const KernelCode& kernel : kernels) {
    list->addOperand(llvm::MDNode::get(context, {llvm::ConstantAsMetadata::get(kernel.loop),
                                                 llvm::ConstantAsMetadata::get(kernel.body)}));
  }
  const std::string bitcode = BitcodeOf(module);
  list->eraseFromParent();

  const auto hash = llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(bitcode));
  llvm::ArrayType* const table =
      llvm::ArrayType::get(llvm::PointerType::getUnqual(context), symbols.size());
  return DefineConstant(
      module,
      llvm::ConstantStruct::getAnon(
          {DefineConstant(module, llvm::ConstantDataArray::getString(context, bitcode, false)),
           llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), bitcode.size()),
           llvm::ConstantDataArray::get(context, llvm::ArrayRef<uint8_t>(hash)),
           DefineConstant(module, llvm::ConstantArray::get(table, symbols))}));
}

}  // namespace syclemu::compiler
