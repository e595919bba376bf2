#include "compiler/passes/vector/block_schedule.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

#include <utility>

namespace syclemu::compiler {

// The blocks of a loop come one after another, and so do those that a block dominates. A value is
// then always computed before the blocks that use it, whichever blocks are skipped.
BlockSchedule::BlockSchedule(llvm::Function& function)
    : dominators_(function), loops_(dominators_) {
  Children children;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
    if (block->isEntryBlock()) continue;
    const llvm::BasicBlock* parent = dominators_[block]->getIDom()->getBlock();
    for (const llvm::Loop* loop = loops_[parent]; loop != nullptr && !loop->contains(block);
         loop = loop->getParentLoop()) {
      parent = loop->getHeader();
    }
    children[parent].push_back(block);
  }
  Append(function.getEntryBlock(), -1, children);
  steps_.emplace_back();
}

void BlockSchedule::Append(llvm::BasicBlock& block, int parent, const Children& children) {
  const int own = of_block_[&block] = static_cast<int>(steps_.size());
  steps_.emplace_back().block = &block;
  steps_.back().parent = parent;
  const llvm::Loop* const loop = loops_.isLoopHeader(&block) ? loops_[&block] : nullptr;
  const std::vector<llvm::BasicBlock*> below = children.lookup(&block);
  for (llvm::BasicBlock* child : below) {
    if (loop == nullptr || loop->contains(child)) Append(*child, own, children);
  }
  if (loop == nullptr) return;
  of_loop_[loop] = static_cast<int>(steps_.size());
  steps_.emplace_back().repeats = loop;
  for (llvm::BasicBlock* child : below) {
    if (!loop->contains(child)) Append(*child, own, children);
  }
}

bool BlockSchedule::IsFatal(const llvm::BasicBlock& block) {
  return llvm::isa<llvm::UnreachableInst>(block.getTerminator());
}

int BlockSchedule::TargetOf(const llvm::BasicBlock& from, const llvm::BasicBlock& to) const {
  return StepOf(to) <= StepOf(from) ? of_loop_.at(loops_[&to]) : StepOf(to);
}

std::set<int> BlockSchedule::TargetsOf(const llvm::BasicBlock& block) const {
  if (llvm::isa<llvm::ReturnInst>(block.getTerminator())) return {end()};
  std::set<int> targets;
  for (const llvm::BasicBlock* successor : llvm::successors(&block)) {
    if (!IsFatal(*successor)) targets.insert(TargetOf(block, *successor));
  }
  return targets;
}

void BlockSchedule::GoOnTo(std::set<int> candidates) {
  if (candidates.empty()) return;
  Step& next = steps_[candidates.extract(candidates.begin()).value()];
  next.waiting_on_entry.merge(candidates);
}

void BlockSchedule::Update(llvm::function_ref<bool(const llvm::BasicBlock&)> diverges) {
  for (bool again = true; std::exchange(again, false);) {
    for (Step& step : steps_) {
      step.waiting.insert(step.waiting_on_entry.begin(), step.waiting_on_entry.end());
      GoOnTo(step.waiting_on_entry);  // It is skipped if it has no lanes.
      if (step.repeats != nullptr) {
        std::set<int>& at_header = steps_[StepOf(*step.repeats->getHeader())].waiting;
        for (const int exit : step.waiting) again |= at_header.insert(exit).second;
      }
      if (step.block == nullptr) continue;
      const std::set<int> targets = TargetsOf(*step.block);
      for (const int target : targets) {
        std::set<int> candidates = diverges(*step.block) ? targets : std::set<int>{target};
        candidates.insert(step.waiting.begin(), step.waiting.end());
        GoOnTo(std::move(candidates));
      }
    }
  }
}

bool BlockSchedule::MergesLanes(const llvm::BasicBlock& block) const {
  return llvm::any_of(llvm::predecessors(&block), [&](const llvm::BasicBlock* from) {
    return steps_[StepOf(*from)].waiting.contains(TargetOf(*from, block));
  });
}

int BlockSchedule::WithSameLanes(int step) const {
  const llvm::BasicBlock* const block = steps_[step].block;
  if (block == nullptr || IsFatal(*block)) return -1;
  int earlier = steps_[step].parent;
  while (earlier >= 0 && loops_[steps_[earlier].block] != loops_[block]) {
    earlier = steps_[earlier].parent;
  }
  for (int between = earlier; between >= 0 && between < step; ++between) {
    if (steps_[between].block == nullptr) continue;
    const std::set<int> targets = TargetsOf(*steps_[between].block);
    if (!targets.empty() && *targets.rbegin() > step) return -1;
  }
  return earlier;
}

}  // namespace syclemu::compiler
