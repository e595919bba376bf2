#include "compiler/passes/spirv/legalise.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

using Builder = llvm::IRBuilder<>;
using llvm::Value;

// SPIR-V has no aliases. Clang makes them of constructors and destructors.
void CopyAliasedFunctions(llvm::Module& module) {
  for (llvm::GlobalAlias& alias : llvm::make_early_inc_range(module.aliases())) {
    llvm::Constant* replacement = alias.getAliasee();
    if (auto* function = llvm::dyn_cast<llvm::Function>(replacement)) {
      llvm::ValueToValueMapTy unused;
      llvm::Function* copy = llvm::CloneFunction(function, unused);
      copy->setLinkage(alias.getLinkage());
      copy->takeName(&alias);
      replacement = copy;
    }
    alias.replaceAllUsesWith(replacement);
    alias.eraseFromParent();
  }
}

// Whether `result`, the wrapped product of `a` and `b`, is not their true product. This divides by
// `a`, so the values of `a` that are unsafe to divide by have checks of their own.
Value* ProductOverflows(Builder& builder, Value* a, Value* b, Value* result, bool is_signed) {
  Value* one = llvm::ConstantInt::get(a->getType(), 1);
  Value* unsafe = is_signed ? builder.CreateICmpULE(builder.CreateAdd(a, one), one)  // 0 or -1.
                            : builder.CreateIsNull(a);
  Value* divisor = builder.CreateSelect(unsafe, one, a);
  Value* quotient =
      is_signed ? builder.CreateSDiv(result, divisor) : builder.CreateUDiv(result, divisor);
  Value* differs = builder.CreateICmpNE(quotient, b);
  // Only the lowest number stays negative when it is negated.
  Value* if_unsafe = is_signed ? builder.CreateIsNeg(builder.CreateAnd(result, b))
                               : llvm::ConstantInt::getFalse(unsafe->getType());
  return builder.CreateSelect(unsafe, if_unsafe, differs);
}

Value* Overflows(Builder& builder, const llvm::WithOverflowInst& call, Value* result) {
  Value* a = call.getLHS();
  Value* b = call.getRHS();
  if (call.getBinaryOp() == llvm::Instruction::Mul) {
    return ProductOverflows(builder, a, b, result, call.isSigned());
  }
  const bool adds = call.getBinaryOp() == llvm::Instruction::Add;
  if (!call.isSigned())
    return adds ? builder.CreateICmpULT(result, a) : builder.CreateICmpULT(a, b);
  Value* fell = builder.CreateICmpSLT(result, a);
  Value* should_fall = builder.CreateICmp(adds ? llvm::CmpInst::ICMP_SLT : llvm::CmpInst::ICMP_SGT,
                                          b, llvm::Constant::getNullValue(b->getType()));
  return builder.CreateICmpNE(fell, should_fall);
}

void ReplaceByFields(llvm::Instruction& old, llvm::ArrayRef<Value*> fields, Builder& builder) {
  Value* whole = llvm::PoisonValue::get(old.getType());
  for (unsigned i = 0; i < fields.size(); ++i)
    whole = builder.CreateInsertValue(whole, fields[i], i);
  old.replaceAllUsesWith(whole);
  old.eraseFromParent();
}

// The optimiser also makes these calls out of range checks. llc lacks some, and devices' compilers
// fail on what it makes of the others.
void ExpandOverflowArithmetic(llvm::WithOverflowInst& call) {
  Builder builder(&call);
  Value* result = builder.CreateBinOp(call.getBinaryOp(), call.getLHS(), call.getRHS());
  ReplaceByFields(call, {result, Overflows(builder, call, result)}, builder);
}

// llc crashes on a PHI node of structures, as where two overflow checks are merged.
void SplitPhi(llvm::PHINode& phi) {
  auto* type = llvm::dyn_cast<llvm::StructType>(phi.getType());
  if (type == nullptr) return;
  Builder builder(&phi);
  std::vector<Value*> fields;
  for (unsigned i = 0; i < type->getNumElements(); ++i) {
    llvm::PHINode* field = builder.CreatePHI(type->getElementType(i), phi.getNumIncomingValues());
    for (llvm::BasicBlock* from : phi.blocks()) {
      // Several edges from one block must bring the same value.
      field->addIncoming(field->getBasicBlockIndex(from) >= 0
                             ? field->getIncomingValueForBlock(from)
                             : Builder(from->getTerminator())
                                   .CreateExtractValue(phi.getIncomingValueForBlock(from), i),
                         from);
    }
    fields.push_back(field);
  }
  builder.SetInsertPoint(phi.getParent()->getFirstInsertionPt());
  ReplaceByFields(phi, fields, builder);
  for (Value* field : fields) SplitPhi(*llvm::cast<llvm::PHINode>(field));
}

// Removes the structures that the two steps above build only to take them apart.
void ForwardFields(llvm::Function& function) {
  llvm::SmallVector<llvm::WeakTrackingVH> maybe_unused;
  for (auto* extract : InstructionsOf<llvm::ExtractValueInst>(function)) {
    if (Value* field =
            llvm::FindInsertedValue(extract->getAggregateOperand(), extract->getIndices())) {
      extract->replaceAllUsesWith(field);
      maybe_unused.emplace_back(extract);
    }
  }
  llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(maybe_unused);
}

// A SPIR-V PHI node names a parent once, however many edges come from it, as from a switch. Intel's
// GPU compiler reads that back as invalid IR, so each further edge gets a block of its own.
void SplitRepeatedEdges(llvm::Instruction& terminator) {
  llvm::SmallPtrSet<llvm::BasicBlock*, 8> reached;
  for (unsigned i = 0; i < terminator.getNumSuccessors(); ++i) {
    llvm::BasicBlock* target = terminator.getSuccessor(i);
    if (!reached.insert(target).second && !target->phis().empty()) {
      llvm::SplitKnownCriticalEdge(&terminator, i);
    }
  }
}

// A failed assertion is recorded and returns, although the C library's would not.
void ReturnAtUnreachable(llvm::Function& function) {
  if (!function.getReturnType()->isVoidTy()) return;
  for (auto* end : InstructionsOf<llvm::UnreachableInst>(function)) {
    Builder(end).CreateRetVoid();
    end->eraseFromParent();
  }
}

void RefuseIndirectCalls(llvm::Function& function) {
  for (const auto* call : InstructionsOf<llvm::CallBase>(function)) {
    if (call->getCalledFunction() != nullptr) continue;
    if (const auto* const assembly = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand())) {
      Refuse(function, "uses the inline assembly \"" + assembly->getAsmString().trim() + "\"");
    } else {
      Refuse(function, "calls through a function pointer or a virtual function");
    }
  }
}

}  // namespace

void Legalise(llvm::Module& module) {
  llvm::StripDebugInfo(module);
  CopyAliasedFunctions(module);
  for (llvm::Function& function : module) {
    for (auto* call : InstructionsOf<llvm::WithOverflowInst>(function)) {
      ExpandOverflowArithmetic(*call);
    }
    for (auto* phi : InstructionsOf<llvm::PHINode>(function)) SplitPhi(*phi);
    ForwardFields(function);
    for (llvm::BasicBlock& block : function) SplitRepeatedEdges(*block.getTerminator());
    ReturnAtUnreachable(function);
    RefuseIndirectCalls(function);
  }
}

}  // namespace syclemu::compiler::spirv
