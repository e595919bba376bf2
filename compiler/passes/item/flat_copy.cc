#include "compiler/passes/item/flat_copy.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <utility>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/common/labels.h"

namespace syclemu::compiler {
namespace {

// A node of this kind is the number of an original instruction. If that is a call that was inlined,
// the node of the callee's instruction follows.
constexpr llvm::StringLiteral kOrigin = "syclemu.origin";

bool StaysACall(const llvm::Function& callee) {
  // CallSite::Here only wraps the constant that tells one static local memory from another.
  return callee.isDeclaration() || callee.isVarArg() ||
         (label::Has(callee, label::kIntrinsic) &&
          label::Value(callee, label::kIntrinsic) != "Here");
}

void MoveVariablesToRegisters(llvm::Function& function) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  llvm::SROAPass(llvm::SROAOptions::PreserveCFG).run(function, analyses);
}

}  // namespace

FlatCopies::~FlatCopies() {
  for (llvm::Function* copy : llvm::make_second_range(copies_)) copy->eraseFromParent();
}

// Without debug information, which is slow to copy.
llvm::Function& FlatCopies::Copy(llvm::Function& function) {
  llvm::Function& copy = *llvm::Function::Create(
      function.getFunctionType(), llvm::GlobalValue::InternalLinkage, "", function.getParent());
  llvm::ValueToValueMapTy values;
  for (auto [from, to] : llvm::zip(function.args(), copy.args())) values[&from] = &to;
  llvm::LLVMContext& context = function.getContext();
  if (function.hasPersonalityFn()) copy.setPersonalityFn(function.getPersonalityFn());
  for (llvm::BasicBlock& block : function) {
    llvm::BasicBlock* const into = llvm::BasicBlock::Create(context, "", &copy);
    values[&block] = into;
    for (llvm::Instruction& original : block) {
      llvm::Instruction* const instruction = original.clone();
      values[&original] = instruction;
      instruction->insertInto(into, into->end());
      instruction->dropUnknownNonDebugMetadata();
      instruction->setMetadata(llvm::LLVMContext::MD_DIAssignID, nullptr);
      instruction->setDebugLoc({});
      if (!original.mayReadOrWriteMemory() && !original.isTerminator()) continue;
      auto* const number =
          llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), originals_.size());
      originals_.push_back(&original);
      instruction->setMetadata(kOrigin,
                               llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(number)));
    }
  }
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    llvm::RemapInstruction(&instruction, values, llvm::RF_NoModuleLevelChanges);
  }
  return copy;
}

// The callee's copy is shared, so its origins have the call's prefix only while it is inlined.
void FlatCopies::Inline(llvm::CallBase& call) {
  llvm::Function* const callee = call.getCalledFunction();
  const llvm::MDNode* const prefix = call.getMetadata(kOrigin);
  if (callee == nullptr || prefix == nullptr || StaysACall(*callee) ||
      copies_.lookup_or(callee, callee) == nullptr) {
    return;
  }
  llvm::Function& body = Of(*callee);
  std::vector<std::pair<llvm::Instruction*, llvm::MDNode*>> own_origins;
  for (llvm::Instruction& instruction : llvm::instructions(body)) {
    llvm::MDNode* const own = instruction.getMetadata(kOrigin);
    if (own == nullptr) continue;
    own_origins.emplace_back(&instruction, own);
    instruction.setMetadata(kOrigin,
                            llvm::MDNode::get(call.getContext(), {prefix->getOperand(0), own}));
  }
  call.setCalledFunction(&body);
  llvm::InlineFunctionInfo unused;
  if (!llvm::InlineFunction(call, unused, false, nullptr, /*InsertLifetime=*/false).isSuccess()) {
    call.setCalledFunction(callee);
  }
  for (const auto& [instruction, own] : own_origins) instruction->setMetadata(kOrigin, own);
}

llvm::Function& FlatCopies::Of(llvm::Function& function) {
  if (llvm::Function* const known = copies_.lookup(&function)) return *known;
  copies_[&function] = nullptr;
  llvm::Function& copy = Copy(function);
  const std::vector<llvm::CallBase*> calls = InstructionsOf<llvm::CallBase>(copy);
  // Inlining splits a block after the call, which is quick if little is left there.
  for (llvm::CallBase* call : llvm::reverse(calls)) Inline(*call);
  MoveVariablesToRegisters(copy);
  copies_[&function] = &copy;
  return copy;
}

CallPath FlatCopies::OriginOf(const llvm::Instruction& instruction) const {
  CallPath path;
  for (const llvm::MDNode* node = instruction.getMetadata(kOrigin); node != nullptr;) {
    path.push_back(
        originals_[llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue()]);
    node = node->getNumOperands() == 1 ? nullptr : llvm::cast<llvm::MDNode>(node->getOperand(1));
  }
  return path;
}

}  // namespace syclemu::compiler
