// The order in which a vector runs a function's blocks, when its lanes may take different paths.
//
// Blocks have a fixed order. A branch leaves each lane *waiting* at one of its successors, and the
// vector goes on to the first block at which some lane waits. So lanes rejoin as early as they can,
// and no block ever runs without a lane.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <set>
#include <vector>

namespace syclemu::compiler {

// The function must be reducible, and in LLVM's simplified and loop-closed forms.
class BlockSchedule {
 public:
  // A step is a block, the end of an iteration of a loop, or (the last one) the function's end.
  struct Step {
    llvm::BasicBlock* block = nullptr;
    const llvm::Loop* repeats = nullptr;
    int parent = -1;  // The nearest block before it that every path to it passes.

    // The later steps at which lanes may be waiting as the vector arrives from above, and while it
    // runs this one. These differ for a loop's header.
    std::set<int> waiting_on_entry;
    std::set<int> waiting;
  };

  explicit BlockSchedule(llvm::Function& function);

  // Works out where lanes may wait, given the blocks whose branches may part them.
  void Update(llvm::function_ref<bool(const llvm::BasicBlock&)> diverges);

  // Such a block ends the whole kernel, so it runs at once, and lanes never wait at it.
  static bool IsFatal(const llvm::BasicBlock& block);

  const std::vector<Step>& steps() const { return steps_; }
  int end() const { return static_cast<int>(steps_.size()) - 1; }
  int StepOf(const llvm::BasicBlock& block) const { return of_block_.at(&block); }
  int TargetOf(const llvm::BasicBlock& from, const llvm::BasicBlock& to) const;
  // Those of the block's successors that are not fatal, or the end for a return.
  std::set<int> TargetsOf(const llvm::BasicBlock& block) const;

  // Whether the block may get its lanes by several edges, or in several iterations of a loop.
  bool MergesLanes(const llvm::BasicBlock& block) const;
  // An earlier step that always has the same lanes as this one, or -1.
  int WithSameLanes(int step) const;

  const llvm::LoopInfo& loops() const { return loops_; }

 private:
  using Children = llvm::DenseMap<const llvm::BasicBlock*, std::vector<llvm::BasicBlock*>>;

  void Append(llvm::BasicBlock& block, int parent, const Children& children);
  void GoOnTo(std::set<int> candidates);

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<Step> steps_;
  llvm::DenseMap<const llvm::BasicBlock*, int> of_block_;
  llvm::DenseMap<const llvm::Loop*, int> of_loop_;
};

}  // namespace syclemu::compiler
