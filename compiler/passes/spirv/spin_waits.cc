#include "compiler/passes/spirv/spin_waits.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <utility>

#include "compiler/passes/spirv/device_code.h"

namespace syclemu::compiler::spirv {
namespace {

// Why a value differs from one iteration to the next. Later causes override earlier ones.
enum class Change { kNever, kByOthers, kByProgress };

// `operands` is the strongest cause among the instruction's operands.
Change ChangeOf(const llvm::Instruction& instruction, Change operands, bool in_header,
                bool loop_stores) {
  if (llvm::isa<llvm::PHINode>(instruction)) return in_header ? Change::kByProgress : operands;
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    if (load->isVolatile()) return std::max(operands, Change::kByOthers);
    return loop_stores ? Change::kByProgress : operands;
  }
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (call == nullptr || llvm::isa<llvm::IntrinsicInst>(call)) return operands;
  const llvm::StringRef callee = CalleeName(*call);
  if (callee.contains("__spirv_AtomicLoad")) return std::max(operands, Change::kByOthers);
  const bool exchanges =
      callee.contains("__spirv_AtomicCompareExchange") || callee.contains("__spirv_AtomicExchange");
  return exchanges && operands == Change::kNever ? Change::kByOthers : Change::kByProgress;
}

bool Spins(const llvm::Cycle& loop) {
  std::vector<const llvm::Instruction*> body;
  for (const llvm::BasicBlock* block : loop.blocks()) {
    llvm::append_range(body, llvm::make_pointer_range(*block));
  }
  const bool stores = llvm::any_of(body, llvm::IsaPred<llvm::StoreInst, llvm::MemIntrinsic>);

  llvm::DenseMap<const llvm::Value*, Change> changes;
  Change branches = Change::kNever;
  for (bool settled = false; !std::exchange(settled, true);) {
    for (const llvm::Instruction* instruction : body) {
      Change operands = Change::kNever;
      for (const llvm::Value* operand : instruction->operand_values()) {
        operands = std::max(operands, changes.lookup(operand));
      }
      if (instruction->isTerminator()) branches = std::max(branches, operands);
      const Change change =
          ChangeOf(*instruction, operands, loop.isEntry(instruction->getParent()), stores);
      if (std::exchange(changes[instruction], change) != change) settled = false;
    }
  }
  return branches == Change::kByOthers;
}

bool HasSpinWait(llvm::Function* function) {
  if (function->isDeclaration()) return false;
  llvm::CycleInfo loops;
  loops.compute(*function);
  for (const llvm::Cycle* outermost : loops.toplevel_cycles()) {
    for (const llvm::Cycle* loop : llvm::depth_first(outermost)) {
      if (Spins(*loop)) return true;
    }
  }
  return false;
}

}  // namespace

void RefuseSpinWaits(llvm::Module& module) {
  for (llvm::Function& kernel : module) {
    if (label::Has(kernel, note::kExplicitSimd) &&
        llvm::any_of(FunctionsAmong(Reachable(&kernel)), HasSpinWait)) {
      Refuse(kernel, "has a spin-wait, which can hang in ESIMD's portable form");
    }
  }
}

}  // namespace syclemu::compiler::spirv
