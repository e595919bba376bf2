#include "compiler/passes/vector/obstacles.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/PatternMatch.h>

#include <map>
#include <optional>

#include "compiler/passes/common/call_graph.h"
#include "compiler/passes/common/labels.h"
#include "compiler/passes/vector/block_schedule.h"
#include "compiler/passes/vector/built_ins.h"
#include "compiler/passes/vector/dependence.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using llvm::Value;

// Beyond these, compiling takes too long, or the variables of a whole group too much memory.
constexpr uint64_t kMostInlinedInstructions = 2'000'000;
constexpr uint64_t kMostInstructions = 30'000;
constexpr uint64_t kMostPrivateBytes = 64 << 10;

// With every call inlined. A recursive function has no end.
uint64_t InlinedSize(llvm::Function& function, std::map<llvm::Function*, uint64_t>& sizes) {
  const auto [known, is_new] = sizes.emplace(&function, kMostInlinedInstructions);
  if (!is_new) return known->second;
  uint64_t size = function.getInstructionCount();
  for (Instruction& instruction : llvm::instructions(function)) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call != nullptr && call->getCalledFunction() != nullptr) {
      size += InlinedSize(*call->getCalledFunction(), sizes);
    }
  }
  return known->second = std::min(size, kMostInlinedInstructions);
}

bool IsScalar(const llvm::Type* type) {
  return type->isIntegerTy() || type->isPointerTy() || type->isIEEELikeFPTy();
}

bool HasVectorType(const llvm::Type* type) {
  return IsScalar(type) || (type->isStructTy() && llvm::all_of(type->subtypes(), IsScalar));
}

std::string ObstacleInCall(const llvm::CallBase& call) {
  if (call.isInlineAsm()) return "it has inline assembly";
  const llvm::Function* const callee = call.getCalledFunction();
  if (callee == nullptr) return "it calls a function through a pointer";
  const llvm::StringRef name = callee->getName();
  const bool needs_constants = name == built_in::kStaticLocal || name == built_in::kGroupScratch;
  if (needs_constants && !llvm::all_of(call.args(), llvm::IsaPred<llvm::Constant>)) {
    return "its static local memory is chosen as it runs";
  }
  if (callee->getIntrinsicID() == llvm::Intrinsic::threadlocal_address &&
      !call.getArgOperand(0)->getName().ends_with(built_in::kCurrentItemSuffix)) {
    return "it uses " + llvm::demangle(call.getArgOperand(0)->getName());
  }
  // These wait for other work-items, or keep state for the calling one.
  const llvm::StringRef service = label::Value(*callee, label::kIntrinsic);
  const bool needs_fibers =
      llvm::is_contained(
          {"JoinWithPartner", "MeetSubGroup", "MeetWorkGroup", "PopLocalMemory", "PushLocalMemory",
           "ReserveLocalMemory", "RootArrivals", "SamplePoll", "Yield"},
          service) ||
      name.contains("Barrier") || name == "rand" || name == "srand";
  // The one variadic function is printf, which each lane calls in turn.
  const bool was_not_inlined = !callee->isDeclaration() && !callee->isVarArg();
  if (needs_fibers || was_not_inlined || callee->isTargetIntrinsic()) {
    return "it calls " + llvm::demangle(name);
  }
  return "";
}

// Whether a compare-exchange expects what it last found in memory. Then it fails only if another
// has succeeded, and trying again is no wait.
bool IsRetry(const llvm::AtomicCmpXchgInst& exchange) {
  llvm::SmallVector<const Value*> pending = {exchange.getCompareOperand()};
  llvm::SmallPtrSet<const Value*, 8> seen;
  while (!pending.empty()) {
    const Value* const value = pending.pop_back_val();
    if (!seen.insert(value).second) continue;
    const auto* const instruction = llvm::dyn_cast<Instruction>(value);
    if (llvm::isa_and_present<llvm::AtomicCmpXchgInst, llvm::LoadInst>(instruction)) {
      if (instruction->getOperand(0) != exchange.getPointerOperand()) return false;
    } else if (llvm::isa_and_present<llvm::PHINode, llvm::SelectInst, llvm::CastInst,
                                     llvm::ExtractValueInst, llvm::FreezeInst>(instruction)) {
      llvm::append_range(pending,
                         llvm::drop_begin(instruction->operand_values(),
                                          llvm::isa<llvm::SelectInst>(instruction) ? 1 : 0));
    } else {
      return false;
    }
  }
  return true;
}

// Whether the instruction reads what another work-item may change at any time.
bool Polls(const Instruction& instruction) {
  if (instruction.use_empty() || !(instruction.isAtomic() || instruction.isVolatile()))
    return false;
  const auto* const exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction);
  return exchange == nullptr || !IsRetry(*exchange);
}

const Value* WithoutBitCasts(const Value* value) {
  while (const auto* cast = llvm::dyn_cast<llvm::BitCastInst>(value)) value = cast->getOperand(0);
  return value;
}

// The value that `test` has after the compare-exchange has succeeded, if that is certain.
std::optional<bool> ValueOnSuccess(const Instruction& test,
                                   const llvm::AtomicCmpXchgInst& exchange) {
  namespace pattern = llvm::PatternMatch;
  if (match(&test, pattern::m_ExtractValue<1>(pattern::m_Specific(&exchange)))) return true;
  // Programs also compare what was found with what they expected, as floats.
  const auto* const comparison = llvm::dyn_cast<llvm::CmpInst>(&test);
  if (comparison == nullptr || !comparison->isEquality()) return std::nullopt;
  for (const int side : {0, 1}) {
    if (match(WithoutBitCasts(test.getOperand(side)),
              pattern::m_ExtractValue<0>(pattern::m_Specific(&exchange))) &&
        WithoutBitCasts(test.getOperand(1 - side)) ==
            WithoutBitCasts(exchange.getCompareOperand())) {
      return llvm::is_contained(
          {llvm::CmpInst::ICMP_EQ, llvm::CmpInst::FCMP_OEQ, llvm::CmpInst::FCMP_UEQ},
          comparison->getPredicate());
    }
  }
  return std::nullopt;
}

bool LeavesOnSuccess(const llvm::Loop& loop, const llvm::BasicBlock& block,
                     const llvm::AtomicCmpXchgInst& exchange) {
  const auto* const branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
  if (branch == nullptr || !branch->isConditional()) return false;
  for (const llvm::BasicBlock* part : loop.blocks()) {
    for (const Instruction& test : *part) {
      const std::optional<bool> value = ValueOnSuccess(test, exchange);
      if (!value) continue;
      const std::optional<bool> takes_first =
          llvm::isImpliedCondition(&test, branch->getCondition(), block.getDataLayout(), *value);
      if (takes_first && !loop.contains(branch->getSuccessor(*takes_first ? 0 : 1))) return true;
    }
  }
  return false;
}

// Whether the loop goes on only after a retrying compare-exchange has failed. One that can go on
// after a success may be waiting, as a lock does that sets a bit and finds that it was set.
bool RepeatsOnlyToRetry(const llvm::Loop& loop, const llvm::DominatorTree& dominators) {
  const auto in_every_turn =
      llvm::make_filter_range(loop.blocks(), [&](const llvm::BasicBlock* block) {
        return dominators.dominates(block, loop.getLoopLatch());
      });
  for (const llvm::BasicBlock* block : in_every_turn) {
    for (const Instruction& instruction : *block) {
      const auto* const exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction);
      if (exchange != nullptr && IsRetry(*exchange) &&
          llvm::any_of(in_every_turn, [&](const llvm::BasicBlock* exit) {
            return LeavesOnSuccess(loop, *exit, *exchange);
          })) {
        return true;
      }
    }
  }
  return false;
}

// Whether the end of the loop depends on what it polls, also by way of memory.
bool MaySpin(llvm::Function& item, const llvm::Loop& loop) {
  const auto polls = [&](const Instruction& instruction) {
    return loop.contains(&instruction) && !instruction.use_empty() &&
           (instruction.isAtomic() || instruction.isVolatile());
  };
  if (llvm::none_of(llvm::instructions(item), polls)) return false;
  BlockSchedule schedule(item);
  const auto may_have_stored = [&](const llvm::LoadInst& load, const ValueSet& found) {
    const Value* const object = llvm::getUnderlyingObject(load.getPointerOperand(), 0);
    for (const llvm::BasicBlock* block : loop.blocks()) {
      const bool is_dependent = !schedule.steps()[schedule.StepOf(*block)].waiting.empty();
      for (const Instruction& instruction : *block) {
        const auto* const store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
        if (store == nullptr || !(is_dependent || found.contains(store))) continue;
        const Value* const other = llvm::getUnderlyingObject(store->getPointerOperand(), 0);
        if (other == object || llvm::isa<llvm::PHINode, llvm::SelectInst>(other) ||
            llvm::isa<llvm::PHINode, llvm::SelectInst>(object)) {
          return true;
        }
      }
    }
    return false;
  };
  const ValueSet dependents =
      Dependents(schedule, [&](const Instruction& instruction, const ValueSet& found) {
        const auto* const load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
        return polls(instruction) ||
               (load != nullptr && loop.contains(load) && may_have_stored(*load, found));
      });
  return llvm::any_of(loop.blocks(), [&](const llvm::BasicBlock* block) {
    const auto& step = schedule.steps()[schedule.StepOf(*block)];
    const bool leaves = llvm::any_of(llvm::successors(block), [&](const llvm::BasicBlock* next) {
      return !loop.contains(next);
    });
    return leaves && (dependents.contains(block->getTerminator()) || !step.waiting.empty());
  });
}

}  // namespace

std::string ObstacleInCalls(llvm::Function& body) {
  const Reached reached = CallGraph().Reach(&body);
  for (const llvm::Function* function : llvm::make_first_range(reached)) {
    if (label::Value(*function, label::kIntrinsic) == "Strand") return "it writes to a stream";
  }
  return IsTooLongToInline(body) ? "it is too long" : "";
}

bool IsTooLongToInline(llvm::Function& function) {
  std::map<llvm::Function*, uint64_t> sizes;
  return InlinedSize(function, sizes) == kMostInlinedInstructions;
}

std::string ObstacleInInstructions(llvm::Function& item) {
  if (item.getInstructionCount() > kMostInstructions) return "it is too long";
  uint64_t private_bytes = 0;
  for (const Instruction& instruction : llvm::instructions(item)) {
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      if (std::string obstacle = ObstacleInCall(*call); !obstacle.empty()) return obstacle;
    }
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      if (!variable->isStaticAlloca()) return "it allocates on the stack as it runs";
      private_bytes += *variable->getAllocationSize(item.getDataLayout());
    }
    const bool accesses = llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction);
    const llvm::Type* const type = instruction.getType();
    const bool takes_vector = llvm::any_of(instruction.operand_values(), [](const Value* operand) {
      return operand->getType()->isVectorTy() || operand->getType()->isX86_FP80Ty();
    });
    if (takes_vector || (accesses ? !IsScalar(llvm::getLoadStoreType(&instruction))
                                  : !type->isVoidTy() && !HasVectorType(type))) {
      return std::string("it has an instruction `") + instruction.getOpcodeName() +
             "` of a type that has no vector";
    }
  }
  return private_bytes > kMostPrivateBytes ? "a work-item's variables take over 64 KiB" : "";
}

std::string ObstacleInLoops(llvm::Function& item) {
  const llvm::DominatorTree dominators(item);
  const llvm::LoopInfo loops(dominators);
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    const bool only_retries =
        RepeatsOnlyToRetry(*loop, dominators) && loop->isInnermost() &&
        llvm::none_of(loop->blocks(), [](const llvm::BasicBlock* block) {
          return llvm::any_of(*block, [](const Instruction& instruction) {
            return Polls(instruction) && !llvm::isa<llvm::LoadInst>(instruction);
          });
        });
    if (!only_retries && MaySpin(item, *loop)) {
      return "a loop in it may wait for another work-item, on an atomic or a volatile";
    }
  }
  return "";
}

}  // namespace syclemu::compiler
