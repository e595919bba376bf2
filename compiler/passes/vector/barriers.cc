// A region is the code that a vector runs from one barrier to the next. Usually it can be proved
// that all vectors come to the same barrier. Then each region gets a loop of its own, and the
// kernel's control flow lies around those. Otherwise one loop resumes each vector wherever it
// stopped, and checks that they agree.
#include "compiler/passes/vector/barriers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <vector>

#include "compiler/passes/vector/barrier_state.h"
#include "compiler/passes/vector/block_schedule.h"
#include "compiler/passes/vector/built_ins.h"
#include "compiler/passes/vector/dependence.h"
#include "compiler/passes/vector/ir_builder.h"

namespace syclemu::compiler {
namespace {

using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

// A loop over vectors is unrolled if it then has no more instructions than this.
constexpr size_t kMostUnrolled = 320;

std::vector<AllocaInst*> VariablesOf(BasicBlock& entry) {
  std::vector<AllocaInst*> variables;
  for (Instruction& instruction : entry) {
    if (auto* const variable = llvm::dyn_cast<AllocaInst>(&instruction))
      variables.push_back(variable);
  }
  return variables;
}

void GiveEachVectorPrivateMemory(llvm::Function& function, unsigned vectors) {
  for (AllocaInst* variable : VariablesOf(function.getEntryBlock())) {
    if (variable->getMetadata(built_in::kPrivate) == nullptr) continue;
    Builder builder(variable->getNextNode());
    const uint64_t bytes =
        llvm::alignTo(*variable->getAllocationSize(function.getDataLayout()), variable->getAlign());
    variable->setAllocatedType(llvm::ArrayType::get(builder.getInt8Ty(), bytes * vectors));
    Value* const own = builder.CreateInBoundsPtrAdd(
        variable,
        builder.CreateNUWMul(builder.Position(built_in::kVector), builder.getInt64(bytes)));
    variable->replaceUsesWithIf(own, [&](const llvm::Use& use) { return use.getUser() != own; });
  }
}

bool DiffersBetweenVectors(const Instruction& instruction, const ValueSet& /*found*/) {
  return built_in::Is(instruction, built_in::kVector) ||
         (instruction.mayReadFromMemory() &&
          !instruction.hasMetadata(llvm::LLVMContext::MD_invariant_load));
}

class RegionLoops {
 public:
  // Stops are numbered: zero for the function's start, then the barriers, and last its end.
  RegionLoops(llvm::Function& function, std::vector<Barrier> barriers, unsigned vectors)
      : barriers_(std::move(barriers)),
        vectors_(vectors),
        start_(&function.getEntryBlock()),
        builder_(BasicBlock::Create(function.getContext(), "", &function, start_)) {
    for (AllocaInst* variable : VariablesOf(*start_)) {
      variable->moveBefore(*builder_.GetInsertBlock(), builder_.GetInsertBlock()->end());
    }
    for (const auto [i, barrier] : llvm::enumerate(barriers_)) {
      stop_of_[barrier.call->getParent()] = i + 1;
    }
    next_ = builder_.NewVariable(builder_.getInt32Ty());
    site_ = builder_.NewVariable(builder_.getPtrTy());
  }

  void WriteLoopForEachRegion() {
    std::vector<BasicBlock*> starts(End() + 1);
    for (BasicBlock*& start : starts) start = builder_.NewBlock();
    builder_.CreateBr(starts[0]);
    for (unsigned stop = 0; stop != End(); ++stop) {
      builder_.SetInsertPoint(starts[stop]);
      for (size_t i = 0; stop != 0 && i < barriers_[stop - 1].common.size(); ++i) {
        const auto [written, read] = barriers_[stop - 1].common[i];
        builder_.Write(read, builder_.Read(written));
      }
      Copy copy;
      llvm::BranchInst* const latch =
          builder_.Repeat(builder_.getInt64(vectors_), [&](Value* vector) {
            copy = CopyRegions({stop}, vector);
            builder_.CreateBr(copy.entries[0]);
            builder_.SetInsertPoint(copy.exit);
          });
      const bool unrolls = !copy.has_loop && copy.size * vectors_ <= kMostUnrolled;
      builder_.HintLoop(latch, unrolls ? "llvm.loop.unroll.full" : "llvm.loop.unroll.disable");
      llvm::SwitchInst* const choice = builder_.CreateSwitch(
          builder_.Read(next_), starts[copy.stops.empty() ? End() : copy.stops.pop_back_val()]);
      for (const unsigned next : copy.stops) choice->addCase(builder_.getInt32(next), starts[next]);
    }
    builder_.SetInsertPoint(starts[End()]);
    builder_.CreateRetVoid();
  }

  void WriteCheckedLoop() {
    AllocaInst* const stops =
        builder_.NewVariable(llvm::ArrayType::get(builder_.getInt32Ty(), vectors_));
    builder_.CreateMemSet(stops, builder_.getInt8(0), vectors_ * sizeof(uint32_t),
                          stops->getAlign());
    // No site's address is odd.
    Value* const none = builder_.CreateIntToPtr(builder_.getInt64(1), builder_.getPtrTy());
    AllocaInst* const awaited = builder_.NewVariable(builder_.getPtrTy());
    AllocaInst* const agreeing = builder_.NewVariable(builder_.getInt64Ty());
    const auto run_vector = [&](Value* vector) {
      const Copy copy = CopyRegions(llvm::to_vector(llvm::seq(End())), vector);
      Value* const stop = builder_.CreateInBoundsGEP(builder_.getInt32Ty(), stops, vector);
      BasicBlock* const after = builder_.NewBlock();
      llvm::SwitchInst* const choice =
          builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), stop), after);
      for (const auto [i, entry] : llvm::enumerate(copy.entries)) {
        choice->addCase(builder_.getInt32(i), entry);
      }
      builder_.SetInsertPoint(copy.exit);
      builder_.CreateStore(builder_.Read(next_), stop);
      Value* const waits = builder_.CreateICmpNE(builder_.Read(next_), builder_.getInt32(End()));
      Value* const site = builder_.CreateSelect(waits, builder_.Read(site_), none);
      Value* const first = builder_.CreateSelect(
          builder_.CreateICmpEQ(builder_.Read(awaited), none), site, builder_.Read(awaited));
      builder_.Write(awaited, first);
      Value* const agrees = builder_.CreateAnd(waits, builder_.CreateICmpEQ(site, first));
      builder_.Write(agreeing,
                     builder_.CreateAdd(builder_.Read(agreeing),
                                        builder_.CreateZExt(agrees, builder_.getInt64Ty())));
      builder_.CreateBr(after);
      builder_.SetInsertPoint(after);
    };
    builder_.DoWhile([&] {
      builder_.Write(awaited, none);
      builder_.Write(agreeing, builder_.getInt64(0));
      builder_.HintLoop(builder_.Repeat(builder_.getInt64(vectors_), run_vector),
                        "llvm.loop.unroll.disable");
      Value* const any_waits = builder_.CreateICmpNE(builder_.Read(awaited), none);
      Value* const all_agree =
          builder_.CreateICmpEQ(builder_.Read(agreeing), builder_.getInt64(vectors_));
      builder_.IfRarely(builder_.CreateAnd(any_waits, builder_.CreateNot(all_agree)), [&] {
        builder_.Call(builder_.getVoidTy(), built_in::kItemsAreAbsent, {builder_.Read(awaited)});
      });
      return any_waits;
    });
    builder_.CreateRetVoid();
  }

 private:
  // A vector that leaves by `exit` has set `next_` and `site_`.
  struct Copy {
    std::vector<BasicBlock*> entries;
    BasicBlock* exit = nullptr;
    llvm::SetVector<unsigned> stops;
    size_t size = 0;
    bool has_loop = false;
  };

  unsigned End() const { return barriers_.size() + 1; }
  BasicBlock* After(unsigned stop) const { return stop == 0 ? start_ : barriers_[stop - 1].resume; }

  Copy CopyRegions(llvm::ArrayRef<unsigned> from, Value* vector) {
    const llvm::IRBuilderBase::InsertPointGuard guard(builder_);
    Copy copy;
    llvm::SetVector<BasicBlock*> blocks;
    for (const unsigned stop : from) blocks.insert(After(stop));
    for (size_t i = 0; i < blocks.size(); ++i) {
      if (!stop_of_.contains(blocks[i])) blocks.insert_range(llvm::successors(blocks[i]));
      copy.size += blocks[i]->size();
    }
    llvm::ValueToValueMapTy map;
    llvm::SmallVector<BasicBlock*> clones;
    for (BasicBlock* block : blocks) {
      map[block] = clones.emplace_back(llvm::CloneBasicBlock(block, map, "", block->getParent()));
      for (llvm::PHINode& phi : clones.back()->phis()) {
        phi.removeIncomingValueIf(
            [&](unsigned i) { return !blocks.contains(phi.getIncomingBlock(i)); },
            /*DeletePHIIfEmpty=*/false);
      }
    }
    llvm::remapInstructionsInBlocks(clones, map);
    copy.exit = builder_.NewBlock();
    for (const auto [block, clone] : llvm::zip(blocks, clones)) {
      const unsigned stop =
          llvm::isa<llvm::ReturnInst>(block->getTerminator()) ? End() : stop_of_.lookup(block);
      Finish(*clone, stop, vector, copy);
    }
    for (const unsigned stop : from)
      copy.entries.push_back(llvm::cast<BasicBlock>(map[After(stop)]));
    copy.has_loop = llvm::any_of(clones, [](BasicBlock* clone) {
      return llvm::is_contained(llvm::successors(clone), clone);
    });
    return copy;
  }

  // `stop` is zero unless the block leaves the region.
  void Finish(BasicBlock& clone, unsigned stop, Value* vector, Copy& copy) {
    Value* site = llvm::ConstantPointerNull::get(builder_.getPtrTy());
    for (Instruction& instruction : llvm::make_early_inc_range(clone)) {
      if (built_in::Is(instruction, built_in::kGroupBarrier)) {
        site = instruction.getOperand(0);
      } else if (built_in::Is(instruction, built_in::kVector)) {
        instruction.replaceAllUsesWith(vector);
      } else {
        continue;
      }
      instruction.eraseFromParent();
    }
    if (stop == 0) return;
    clone.getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(&clone);
    builder_.Write(next_, builder_.getInt32(stop));
    builder_.Write(site_, site);
    builder_.CreateBr(copy.exit);
    copy.stops.insert(stop);
  }

  std::vector<Barrier> barriers_;
  unsigned vectors_;
  BasicBlock* start_;
  Builder builder_;
  llvm::DenseMap<const BasicBlock*, unsigned> stop_of_;
  AllocaInst* next_;
  AllocaInst* site_;
};

}  // namespace

void LoopOverVectors(llvm::Function& function, unsigned vectors) {
  std::vector<llvm::CallInst*> calls = built_in::CallsOf(function, built_in::kGroupBarrier);
  if (vectors == 1) {  // A single vector never has to wait.
    for (llvm::CallInst* call : calls) call->eraseFromParent();
    calls.clear();
  }
  std::vector<Barrier> barriers;
  bool all_agree = true;
  if (!calls.empty()) {
    GiveEachVectorPrivateMemory(function, vectors);
    BlockSchedule schedule(function);
    const ValueSet differing = Dependents(schedule, DiffersBetweenVectors);
    for (llvm::CallInst* call : calls) {
      all_agree &= schedule.steps()[schedule.StepOf(*call->getParent())].waiting.empty();
    }
    for (llvm::CallInst* call : calls) {
      barriers.push_back({call, call->getParent()->splitBasicBlock(call->getNextNode())});
    }
    CarryAcrossBarriers(function, barriers, vectors, all_agree ? &differing : nullptr);
  }
  RegionLoops loops(function, std::move(barriers), vectors);
  if (all_agree) {
    loops.WriteLoopForEachRegion();
  } else {
    loops.WriteCheckedLoop();
  }
  llvm::EliminateUnreachableBlocks(function);
}

}  // namespace syclemu::compiler
