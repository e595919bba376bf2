#include "compiler/passes/item/step_points.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>

#include <algorithm>
#include <utility>

#include "compiler/passes/item/shared_accesses.h"

namespace syclemu::compiler {
namespace {

// The blocks in the order in which a GPU runs them: each after its predecessors, and the whole of a
// loop before what follows the loop. That is reverse post-order, if a loop's exits are seen first.
std::vector<llvm::BasicBlock*> BlocksInOrder(llvm::Function& function,
                                             const llvm::LoopInfo& loops) {
  struct Visit {
    llvm::BasicBlock* block;
    llvm::SmallVector<llvm::BasicBlock*> next;  // The last one is seen first.
  };
  std::vector<Visit> open;
  llvm::DenseSet<llvm::BasicBlock*> seen;
  const auto enter = [&](llvm::BasicBlock* block) {
    if (!seen.insert(block).second) return;
    Visit& visit = open.emplace_back(Visit{block, llvm::to_vector(llvm::successors(block))});
    if (loops.isLoopHeader(block)) loops.getLoopFor(block)->getExitBlocks(visit.next);
  };
  std::vector<llvm::BasicBlock*> order;
  for (enter(&function.getEntryBlock()); !open.empty();) {
    if (open.back().next.empty()) {
      order.push_back(open.back().block);
      open.pop_back();
    } else {
      enter(open.back().next.pop_back_val());
    }
  }
  std::ranges::reverse(order);
  return order;
}

class StepFinder {
 public:
  StepFinder(llvm::Function& function, bool is_kernel)
      : accesses_(FindSharedAccesses(function, is_kernel)),
        dominators_(function),
        loops_(dominators_) {
    // Odd positions are left for the ends of loops.
    for (const llvm::BasicBlock* block : BlocksInOrder(function, loops_)) {
      for (const llvm::Instruction& instruction : *block) {
        positions_.insert({&instruction, 2 * positions_.size()});
      }
    }
  }

  std::vector<StepPoint> Run() && {
    for (const auto& [instruction, position] : positions_) {
      const auto access = accesses_.find(instruction);
      if (access == accesses_.end() || !FollowsConflict(*instruction, access->second)) continue;
      steps_[instruction] = {instruction, position, !access->second.is_volatile};
    }
    const auto outermost_first = loops_.getLoopsInPreorder();
    for (const llvm::Loop* loop : llvm::reverse(outermost_first)) KeepIterationsApart(*loop);
    const auto points = llvm::make_second_range(steps_);
    return {points.begin(), points.end()};
  }

 private:
  // Whether each lane that reaches `later` has stopped at `step` in the same iteration. A lane that
  // can go around a step, or leave its loop early, would run ahead of the others.
  bool Guards(const llvm::Instruction& step, const llvm::Instruction& later) const {
    const llvm::Loop* const loop = loops_.getLoopFor(step.getParent());
    return steps_.contains(&step) && dominators_.dominates(&step, &later) &&
           (loop == nullptr || loop->contains(&later));
  }

  // Searches backwards from an access, as far as barriers and the steps that guard it.
  bool FollowsConflict(const llvm::Instruction& later, const SharedAccess& access) const {
    // With each instruction: whether `access.address` has the same value there.
    using Cursor = llvm::PointerIntPair<const llvm::Instruction*, 1, bool>;
    std::vector<Cursor> open = {{&later, true}};
    llvm::DenseSet<Cursor> seen;
    while (!open.empty()) {
      const Cursor from = open.back();
      open.pop_back();
      bool same_value = from.getInt() && from.getPointer() != access.address;
      const llvm::Instruction* earlier = from.getPointer()->getPrevNode();
      for (; earlier != nullptr && !IsRendezvous(*earlier); earlier = earlier->getPrevNode()) {
        if (Conflict(*earlier, later, access, same_value)) return true;
        if (Guards(*earlier, later)) break;
        same_value = same_value && earlier != access.address;
      }
      if (earlier != nullptr) continue;
      for (const llvm::BasicBlock* block : llvm::predecessors(from.getPointer()->getParent())) {
        const Cursor end = {block->getTerminator(), same_value};
        if (seen.insert(end).second) open.push_back(end);
      }
    }
    return false;
  }

  // Two conflicts are left out, since they order nothing unless two lanes write one place at once,
  // which is a race in lock-step too: `x += y`, and a loop's store with its earlier iterations.
  bool Conflict(const llvm::Instruction& earlier, const llvm::Instruction& later,
                const SharedAccess& access, bool same_value) const {
    const auto other = accesses_.find(&earlier);
    if (other == accesses_.end() || !other->second.ConflictsWith(access)) return false;
    if (access.is_volatile || access.address == nullptr) return true;
    return &earlier != &later && !(same_value && other->second.address == access.address);
  }

  // A lane that starts the next iteration has a lower position than one that is still in the last.
  // So lanes also stop at the end of a loop, unless each iteration ends or begins by stopping them.
  void KeepIterationsApart(const llvm::Loop& loop) {
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    bool needs_local_memory = true;
    for (const StepPoint& step : llvm::make_second_range(steps_)) {
      if (!loop.contains(step.before)) continue;
      first = std::min(first, step.position);
      last = std::max(last, step.position);
      needs_local_memory = needs_local_memory && step.needs_local_memory;
    }
    if (first > last) return;

    llvm::SmallVector<llvm::BasicBlock*> latches;
    loop.getLoopLatches(latches);
    uint32_t end = 0;
    for (const llvm::BasicBlock* block : loop.blocks()) {
      end = std::max(end, positions_.lookup(block->getTerminator()) + 1);
      const auto always_runs = [&](auto* latch) { return dominators_.dominates(block, latch); };
      if (loops_.getLoopFor(block) != &loop || !llvm::all_of(latches, always_runs)) continue;
      for (const llvm::Instruction& instruction : *block) {
        const uint32_t position = positions_.lookup(&instruction);
        if (IsRendezvous(instruction) ? position < first || position > last : position == last)
          return;
      }
    }
    for (const llvm::BasicBlock* latch : latches) {
      steps_[latch->getTerminator()] = {latch->getTerminator(), end, needs_local_memory};
    }
  }

  const llvm::DenseMap<const llvm::Instruction*, SharedAccess> accesses_;
  const llvm::DominatorTree dominators_;
  const llvm::LoopInfo loops_;
  llvm::MapVector<const llvm::Instruction*, uint32_t> positions_;
  llvm::MapVector<const llvm::Instruction*, StepPoint> steps_;
};

}  // namespace

std::vector<StepPoint> FindStepPoints(llvm::Function& function, bool is_kernel) {
  return StepFinder(function, is_kernel).Run();
}

}  // namespace syclemu::compiler
