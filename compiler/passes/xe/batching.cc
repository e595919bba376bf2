#include "compiler/passes/xe/batching.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "simd/xe/program.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using ::syclemu::xe::Batch;

constexpr llvm::StringLiteral kRunProgram = "_ZN7syclemu10intrinsics4host12RunXeProgramEPKPvj";
constexpr llvm::Align kPieceAlignment = llvm::Align::Constant<::syclemu::xe::kPieceBytes>();
// The parts of all lanes should fit in the second cache with room to spare.
constexpr size_t kMostParts = 16;

// A call of MeetSubGroup, in the lifetime of the variable that is the lane's contribution.
struct Meeting {
  llvm::CallInst* call;
  llvm::Use* contribution;
  Instruction* start = nullptr;
  Instruction* end = nullptr;
  std::vector<std::pair<Instruction*, int64_t>> accesses;  // Each with its offset.
};

// Gives nothing unless the lifetime is within one block, which only loads and stores the variable.
std::optional<Meeting> MeetingOf(llvm::Use& program_runner) {
  auto* const call = llvm::dyn_cast<llvm::CallInst>(program_runner.getUser());
  if (call == nullptr || program_runner.getOperandNo() + 1 >= call->arg_size()) return std::nullopt;
  Meeting meeting = {call, &call->getArgOperandUse(program_runner.getOperandNo() + 1), {}, {}, {}};
  const llvm::Value* const variable = meeting.contribution->get();
  const auto walk_to_marker = [&](auto step) -> Instruction* {
    for (Instruction* each = step(call); each != nullptr; each = step(each)) {
      if (each->isLifetimeStartOrEnd()) {
        if (each->getOperand(0) == variable) return each;
      } else if (const llvm::Value* const address = llvm::getLoadStorePointerOperand(each)) {
        if (llvm::getUnderlyingObject(address) != variable) continue;
        const auto offset = address->getPointerOffsetFrom(variable, call->getDataLayout());
        if (!offset) break;
        meeting.accesses.emplace_back(each, *offset);
      } else if (each->mayReadOrWriteMemory()) {
        break;
      }
    }
    return nullptr;
  };
  meeting.start = walk_to_marker([](Instruction* each) { return each->getPrevNode(); });
  meeting.end = walk_to_marker([](Instruction* each) { return each->getNextNode(); });
  if (meeting.start == nullptr || meeting.end == nullptr) return std::nullopt;
  return meeting;
}

// What the lane does with the call's result, which is to finish the switch of fibers.
llvm::SetVector<Instruction*> ResumptionOf(llvm::CallInst& call) {
  llvm::SetVector<Instruction*> found;
  found.insert(&call);
  for (size_t i = 0; i < found.size(); ++i) {
    for (llvm::User* user : found[i]->users()) found.insert(llvm::cast<Instruction>(user));
  }
  return found;
}

class BatchBuilder {
 public:
  explicit BatchBuilder(const Meeting& first) { Append(first); }

  // If it can, this moves what computes the operands of `next` before the first meeting.
  bool TryToAdd(const Meeting& next) {
    if (parts_.size() == kMostParts || !parts_.back().end->comesBefore(next.start)) return false;
    std::vector<Instruction*> early;
    for (Instruction* each = parts_.back().call; each != next.call; each = each->getNextNode()) {
      if (after_meeting_.contains(each) || each->isLifetimeStartOrEnd()) continue;
      const bool is_late = llvm::any_of(each->operand_values(), [&](const llvm::Value* operand) {
        return after_meeting_.contains(operand);
      });
      const bool sets_operand = llvm::is_contained(llvm::make_first_range(next.accesses), each);
      if (sets_operand ? is_late : each->mayReadOrWriteMemory() || each->mayHaveSideEffects()) {
        return false;
      }
      if (is_late) {
        after_meeting_.insert(each);
      } else {
        early.push_back(each);
      }
    }
    for (Instruction* each : early) each->moveBefore(parts_.front().call->getIterator());
    Append(next);
    return true;
  }

  void Finish() {
    if (parts_.size() == 1) return;
    uint64_t part_bytes = 0;
    for (const Meeting& part : parts_) {
      const auto& variable = *llvm::cast<llvm::AllocaInst>(part.contribution->get());
      part_bytes =
          std::max<uint64_t>(part_bytes, *variable.getAllocationSize(variable.getDataLayout()));
    }
    part_bytes = llvm::alignTo(part_bytes, kPieceAlignment);
    llvm::IRBuilder<> builder(&parts_.front().call->getFunction()->getEntryBlock().front());
    llvm::AllocaInst* const batch = builder.CreateAlloca(
        llvm::ArrayType::get(builder.getInt8Ty(), sizeof(Batch) + parts_.size() * part_bytes));
    batch->setAlignment(kPieceAlignment);
    const auto at = [&](uint64_t offset) {
      return builder.CreateInBoundsPtrAdd(batch, builder.getInt64(offset));
    };
    builder.SetInsertPoint(parts_.front().start);
    builder.CreateLifetimeStart(batch);
    builder.CreateStore(builder.getInt64(0), at(offsetof(Batch, no_program)));
    builder.CreateStore(builder.getInt32(parts_.size()), at(offsetof(Batch, parts)));
    builder.CreateStore(builder.getInt32(part_bytes), at(offsetof(Batch, part_bytes)));
    builder.SetInsertPoint(parts_.back().end);
    builder.CreateLifetimeEnd(batch);
    parts_.front().contribution->set(batch);

    for (const auto [i, part] : llvm::enumerate(parts_)) {
      for (const auto& [access, offset] : part.accesses) {
        builder.SetInsertPoint(access);
        access->setOperand(llvm::isa<llvm::StoreInst>(access) ? 1 : 0,
                           at(sizeof(Batch) + i * part_bytes + offset));
        llvm::setLoadStoreAlignment(access, llvm::commonAlignment(kPieceAlignment, offset));
        access->setAAMetadata(llvm::AAMDNodes());
      }
      part.start->eraseFromParent();
      part.end->eraseFromParent();
      if (i == 0) continue;
      const llvm::SetVector<Instruction*> resumption = ResumptionOf(*part.call);
      for (Instruction* each : resumption) each->dropAllReferences();
      for (Instruction* each : resumption) each->eraseFromParent();
    }
  }

 private:
  void Append(const Meeting& meeting) {
    parts_.push_back(meeting);
    after_meeting_.insert_range(ResumptionOf(*meeting.call));
    for (Instruction* access : llvm::make_first_range(meeting.accesses)) {
      if (meeting.call->comesBefore(access)) after_meeting_.insert(access);
    }
  }

  std::vector<Meeting> parts_;
  llvm::SmallPtrSet<const llvm::Value*, 32> after_meeting_;
};

}  // namespace

void BatchXeOperations(llvm::Module& module) {
  llvm::Function* const runner = module.getFunction(kRunProgram);
  if (runner == nullptr) return;
  llvm::MapVector<const llvm::BasicBlock*, std::vector<Meeting>> by_block;
  for (llvm::Use& use : runner->uses()) {
    if (const auto meeting = MeetingOf(use))
      by_block[meeting->call->getParent()].push_back(*meeting);
  }
  for (std::vector<Meeting>& meetings : llvm::make_second_range(by_block)) {
    llvm::sort(meetings,
               [](const Meeting& a, const Meeting& b) { return a.call->comesBefore(b.call); });
    for (auto next = meetings.begin(); next != meetings.end();) {
      BatchBuilder batch(*next++);
      while (next != meetings.end() && batch.TryToAdd(*next)) ++next;
      batch.Finish();
    }
  }
}

}  // namespace syclemu::compiler
