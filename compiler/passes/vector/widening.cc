// The control flow of vector code, as block_schedule.h describes it. Each step has a variable for
// the lanes that wait at it, and each phi has variables that the edges into its block assign.
#include "compiler/passes/vector/widening.h"

#include <set>
#include <vector>

#include "compiler/passes/vector/block_schedule.h"
#include "compiler/passes/vector/instruction_widening.h"
#include "compiler/passes/vector/lanes.h"
#include "compiler/passes/vector/shapes.h"

namespace syclemu::compiler {
namespace {

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::Value;

class Widener {
 public:
  Widener(llvm::Function& item, llvm::Function& result, const VectorLayout& layout)
      : schedule_(item), shapes_(schedule_, layout), lanes_(result, shapes_, layout) {
    for (auto [from, to] : llvm::zip(item.args(), result.args())) lanes_.DefineUniform(&from, &to);
  }

  void Run() {
    for (int step = 0; step <= schedule_.end(); ++step) Prepare(step);
    lanes_.Write(code_[0].waiting, llvm::Constant::getAllOnesValue(MaskType()));
    lanes_.CreateBr(code_[0].body);
    InstructionWidener instructions(lanes_);
    for (int step = 0; step <= schedule_.end(); ++step) {
      WriteGuard(step);
      WriteBody(step, instructions);
    }
  }

 private:
  struct StepCode {
    BasicBlock* guard;  // Skips the step if no lane waits at it.
    BasicBlock* body;
    AllocaInst* waiting;
    int with_same_lanes;
    Value* mask = nullptr;
  };

  struct PhiVariables {
    AllocaInst* vector = nullptr;
    std::vector<AllocaInst*> bases;
  };

  llvm::Type* MaskType() { return lanes_.VectorTypeOf(lanes_.getInt1Ty()); }
  const BlockSchedule::Step& StepAt(int step) const { return schedule_.steps()[step]; }

  void Prepare(int step) {
    code_.push_back({lanes_.NewBlock(), lanes_.NewBlock(), lanes_.NewVariable(MaskType()),
                     schedule_.WithSameLanes(step)});
    if (StepAt(step).block != nullptr) {
      for (const llvm::PHINode& phi : StepAt(step).block->phis()) {
        const Shape shape = shapes_.Of(&phi);
        PhiVariables& variables = phis_[&phi];
        if (shape.kind != Shape::kUniform) {
          variables.vector = lanes_.NewVariable(lanes_.VectorTypeOf(phi.getType()));
        }
        const unsigned bases = shape.kind == Shape::kUniform   ? 1
                               : shape.kind == Shape::kStrided ? lanes_.layout().segments()
                                                               : 0;
        while (variables.bases.size() < bases) {
          variables.bases.push_back(lanes_.NewVariable(Lanes::BaseTypeOf(phi.getType(), shape)));
        }
      }
    }
    Clear(step);
  }

  // Says that no lane waits at the step, so that LLVM does not keep its variables round a loop.
  void Clear(int step) {
    lanes_.Write(code_[step].waiting, llvm::Constant::getNullValue(MaskType()));
    if (StepAt(step).block == nullptr) return;
    for (const llvm::PHINode& phi : StepAt(step).block->phis()) {
      std::vector<AllocaInst*> variables = phis_[&phi].bases;
      if (phis_[&phi].vector != nullptr) variables.push_back(phis_[&phi].vector);
      for (AllocaInst* variable : variables) {
        lanes_.Write(variable, llvm::PoisonValue::get(variable->getAllocatedType()));
      }
    }
  }

  void WriteGuard(int step) {
    const std::set<int>& later = StepAt(step).waiting_on_entry;
    lanes_.SetInsertPoint(code_[step].guard);
    if (later.empty() || code_[step].with_same_lanes >= 0) {
      lanes_.CreateBr(code_[step].body);
      return;
    }
    BasicBlock* const skip = lanes_.NewBlock();
    lanes_.CreateCondBr(lanes_.Any(lanes_.Read(code_[step].waiting)), code_[step].body, skip);
    lanes_.SetInsertPoint(skip);
    Clear(step);
    lanes_.CreateBr(code_[*later.begin()].guard);
  }

  void WriteBody(int step, InstructionWidener& instructions) {
    StepCode& code = code_[step];
    lanes_.SetInsertPoint(code.body);
    if (step == schedule_.end()) {
      lanes_.CreateRetVoid();
      return;
    }
    code.mask =
        code.with_same_lanes >= 0 ? code_[code.with_same_lanes].mask : lanes_.Read(code.waiting);
    if (const llvm::Loop* loop = StepAt(step).repeats) {
      Clear(step);
      const StepCode& header = code_[schedule_.StepOf(*loop->getHeader())];
      lanes_.Write(header.waiting, code.mask);
      lanes_.CreateBr(header.body);
      return;
    }
    BasicBlock& block = *StepAt(step).block;
    code.mask = MaskOf(step);
    for (const llvm::PHINode& phi : block.phis()) {
      LaneValue value;
      if (phis_[&phi].vector != nullptr) value.vector = lanes_.Read(phis_[&phi].vector);
      for (AllocaInst* base : phis_[&phi].bases) value.bases.push_back(lanes_.Read(base));
      lanes_.Define(&phi, value);
    }
    Clear(step);
    lanes_.set_mask(code.mask);
    for (llvm::Instruction& instruction : block) {
      if (!llvm::isa<llvm::PHINode>(instruction) && !instruction.isTerminator()) {
        instructions.Widen(instruction);
      }
    }
    WriteTerminator(block);
  }

  // Other passes do better if they see at once that a mask is full. It is where no lane can wait.
  Value* MaskOf(int step) {
    if (!StepAt(step).waiting.empty() || BlockSchedule::IsFatal(*StepAt(step).block)) {
      return code_[step].mask;
    }
    return llvm::Constant::getAllOnesValue(MaskType());
  }

  void WriteTerminator(BasicBlock& block) {
    if (BlockSchedule::IsFatal(block)) {
      lanes_.CreateUnreachable();
      return;
    }
    const auto* const branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    Value* const mask = lanes_.mask();
    if (branch == nullptr) return GoOn(block, schedule_.end());
    if (branch->isUnconditional() || branch->getSuccessor(0) == branch->getSuccessor(1)) {
      return Leave(block, *branch->getSuccessor(0), mask);
    }
    Value* const condition = branch->getCondition();
    Value* masks[] = {mask, mask};
    Value* takes_first = nullptr;
    if (shapes_.IsUniform(condition)) {
      takes_first = lanes_.Base(condition);
    } else {
      Value* const conditions = lanes_.Vector(condition);
      Value* const sides[] = {lanes_.CreateLogicalAnd(mask, conditions),
                              lanes_.CreateLogicalAnd(mask, lanes_.CreateNot(conditions))};
      if (BlockSchedule::IsFatal(*branch->getSuccessor(0))) {
        takes_first = lanes_.Any(masks[0] = sides[0]);
      } else if (BlockSchedule::IsFatal(*branch->getSuccessor(1))) {
        takes_first = lanes_.CreateNot(lanes_.Any(masks[1] = sides[1]));
      } else {
        for (const int side : {0, 1}) Send(block, *branch->getSuccessor(side), sides[side]);
        std::set<int> candidates = schedule_.TargetsOf(block);
        candidates.insert(WaitingAt(block).begin(), WaitingAt(block).end());
        lanes_.CreateBr(code_[*candidates.begin()].guard);
        return;
      }
    }
    BasicBlock* const edges[] = {lanes_.NewBlock(), lanes_.NewBlock()};
    lanes_.CreateCondBr(takes_first, edges[0], edges[1])
        ->copyMetadata(*branch, llvm::LLVMContext::MD_prof);
    for (const int side : {0, 1}) {
      lanes_.SetInsertPoint(edges[side]);
      Leave(block, *branch->getSuccessor(side), masks[side]);
    }
  }

  const std::set<int>& WaitingAt(const BasicBlock& block) const {
    return StepAt(schedule_.StepOf(block)).waiting;
  }

  // The lanes `mask` are all that go on from `from`.
  void Leave(BasicBlock& from, BasicBlock& to, Value* mask) {
    Send(from, to, mask);
    if (BlockSchedule::IsFatal(to)) {
      lanes_.CreateBr(code_[schedule_.StepOf(to)].body);
    } else {
      GoOn(from, schedule_.TargetOf(from, to));
    }
  }

  // Lanes certainly wait at `target`, and others may at earlier steps.
  void GoOn(const BasicBlock& from, int target) {
    const std::set<int>& waiting = WaitingAt(from);
    const bool is_next = waiting.empty() || target <= *waiting.begin();
    lanes_.CreateBr(is_next ? code_[target].body : code_[*waiting.begin()].guard);
  }

  // Makes the lanes `mask` wait at `to`, with the values that this edge gives its phis.
  void Send(BasicBlock& from, BasicBlock& to, Value* mask) {
    const int target = schedule_.TargetOf(from, to);
    const bool joins_others = WaitingAt(from).contains(target);
    AllocaInst* const waiting = code_[target].waiting;
    lanes_.Write(waiting, joins_others ? lanes_.CreateOr(lanes_.Read(waiting), mask) : mask);
    for (const llvm::PHINode& phi : to.phis()) {
      Value* const incoming = phi.getIncomingValueForBlock(&from);
      const PhiVariables& variables = phis_[&phi];
      for (const auto [segment, base] : llvm::enumerate(variables.bases)) {
        lanes_.Write(base, lanes_.Base(incoming, segment, base->getAllocatedType()));
      }
      if (variables.vector == nullptr) continue;
      Value* const vector = lanes_.Vector(incoming);
      lanes_.Write(variables.vector, joins_others
                                         ? lanes_.Blend(mask, vector, lanes_.Read(variables.vector))
                                         : vector);
    }
  }

  BlockSchedule schedule_;
  Shapes shapes_;
  Lanes lanes_;
  std::vector<StepCode> code_;
  llvm::DenseMap<const llvm::PHINode*, PhiVariables> phis_;
};

}  // namespace

llvm::Function* Widen(llvm::Function& item, const VectorLayout& layout) {
  llvm::Function* const result = llvm::Function::Create(
      item.getFunctionType(), llvm::GlobalValue::InternalLinkage, "vector", item.getParent());
  result->setAttributes(item.getAttributes());
  Widener(item, *result, layout).Run();
  return result;
}

}  // namespace syclemu::compiler
