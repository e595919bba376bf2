#include "compiler/passes/vector/memory_access.h"

#include <llvm/Analysis/ValueTracking.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>
#include <utility>

#include "compiler/passes/common/ir_helpers.h"
#include "compiler/passes/vector/atomics.h"
#include "compiler/passes/vector/prefetching.h"

namespace syclemu::compiler {
namespace {

using llvm::Instruction;
using llvm::Type;
using llvm::Value;

// With more elements than this from lane to lane, a gather is quicker than long loads and shuffles.
constexpr int64_t kWidestStride = 8;
// A load for each lane takes much longer to compile than a gather, so only short kernels get them.
constexpr unsigned kLongestWithSeparateLoads = 300;
// About as many as the first cache has ways for, if all fall into one set.
constexpr unsigned kMostStreams = 16;
// Hardware prefetchers fall behind an access that covers more bytes than this in each turn. Only a
// kernel with few instructions notices.
constexpr int64_t kLongestRun = 256;
constexpr unsigned kLongestBoundByMemory = 64;

int64_t BytesOf(const Instruction& access) { return static_cast<int64_t>(BytesAccessed(access)); }

llvm::Align AlignmentOf(const Instruction& access) {
  return llvm::commonAlignment(llvm::getLoadStoreAlignment(&access), BytesOf(access));
}

std::pair<Value*, int64_t> SplitConstantOffset(Value* address, const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  while (auto* const step = llvm::dyn_cast<llvm::GetElementPtrInst>(address)) {
    if (!step->hasAllConstantIndices()) break;
    step->accumulateConstantOffset(layout, offset);
    address = step->getPointerOperand();
  }
  return {address, offset.getSExtValue()};
}

bool IsLocalOrPrivate(const Value* address) {
  return IsLocal(address) || llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address));
}

}  // namespace

unsigned MostLanesForMemory(llvm::Function& item, const VectorLayout& layout) {
  BlockSchedule schedule(item);
  const Shapes shapes(schedule, layout);
  StrideGuess guess(shapes, layout);
  const bool is_bound_by_memory = item.getInstructionCount() <= kLongestBoundByMemory;
  unsigned lanes = UINT_MAX;
  for (const Instruction& instruction : llvm::instructions(item)) {
    const Value* const address = llvm::getLoadStorePointerOperand(&instruction);
    if (address == nullptr || IsLocalOrPrivate(address)) continue;
    const int64_t stride = std::abs(guess.StrideOf(address).value_or(INT64_MAX));
    if (stride > kWidestStride * BytesOf(instruction)) {
      // In a loop, each lane streams through memory of its own, as along a matrix's row.
      if (llvm::isa<llvm::LoadInst>(instruction) &&
          schedule.loops().getLoopFor(instruction.getParent()) != nullptr) {
        lanes = std::min(lanes, kMostStreams);
      }
    } else if (stride != 0 && is_bound_by_memory) {
      lanes = std::min(lanes, std::max(8U, std::bit_floor<unsigned>(kLongestRun / stride)));
    }
  }
  return lanes;
}

void MemoryAccesses::Widen(Instruction& access) {
  if (!grouped_.contains(&access)) {
    Value* const address = llvm::getLoadStorePointerOperand(&access);
    auto* const store = llvm::dyn_cast<llvm::StoreInst>(&access);
    if (lanes_.shapes().IsUniform(address)) return StoreLastLane(*store, lanes_.Base(address));
    const int64_t bytes = BytesOf(access);
    const int64_t stride = guess_.StrideOf(address).value_or(INT64_MAX);
    const bool is_regular = stride % bytes == 0 && stride >= -bytes &&
                            stride <= kWidestStride * bytes && (stride != 0 || store == nullptr);
    if (!is_regular && store == nullptr && lanes_.layout().target.is_amd &&
        access.getFunction()->getInstructionCount() <= kLongestWithSeparateLoads) {
      return lanes_.DefineVector(&access, LoadSeparately(access, lanes_.Vector(address)));
    }
    if (!is_regular) {
      return lanes_.DefineVector(&access, AccessScattered(access, lanes_.Vector(address)));
    }
    Group group = GroupFrom(access, stride);
    for (const Group::Member& member : group.members) grouped_.insert(member.access);
    if (store == nullptr) return WidenGroup(group);
    const Instruction* const last = group.members.back().access;
    by_last_store_[last] = std::move(group);
  }
  if (const auto found = by_last_store_.find(&access); found != by_last_store_.end()) {
    WidenGroup(found->second);
  }
}

// Loads move up to the first, and stores down to the last, but past nothing that they may conflict
// with.
MemoryAccesses::Group MemoryAccesses::GroupFrom(Instruction& first, int64_t stride) const {
  const llvm::DataLayout& layout = first.getDataLayout();
  const auto [base, first_offset] =
      SplitConstantOffset(llvm::getLoadStorePointerOperand(&first), layout);
  const int64_t bytes = BytesOf(first);
  Group group = {base, stride, bytes, first_offset, {{&first, first_offset}}};
  if (stride <= bytes) return group;
  int64_t highest_offset = first_offset;
  const auto join = [&](Instruction& next) {
    if (next.getOpcode() != first.getOpcode() || next.isAtomic() || next.isVolatile() ||
        grouped_.contains(&next) ||
        llvm::getLoadStoreType(&next) != llvm::getLoadStoreType(&first)) {
      return false;
    }
    const auto [own_base, offset] =
        SplitConstantOffset(llvm::getLoadStorePointerOperand(&next), layout);
    const int64_t lowest = std::min(group.lowest_offset, offset);
    const int64_t highest = std::max(highest_offset, offset);
    if (own_base != group.base || (offset - lowest) % bytes != 0 ||
        (highest - offset) % bytes != 0 || highest - lowest >= stride) {
      return false;
    }
    group.members.push_back({&next, offset});
    group.lowest_offset = lowest;
    highest_offset = highest;
    return true;
  };
  for (Instruction* next = first.getNextNode(); next != nullptr; next = next->getNextNode()) {
    if (join(*next)) continue;
    if (next->mayHaveSideEffects() || (first.mayWriteToMemory() && next->mayReadFromMemory()))
      break;
  }
  return group;
}

void MemoryAccesses::WidenGroup(const Group& group) {
  const AddressGuess::Bases guess = guess_.BasesOf(group.base);
  const bool loads = llvm::isa<llvm::LoadInst>(group.members[0].access);
  std::vector<llvm::AllocaInst*> results;
  for (const Group::Member& member : group.members) {
    if (loads) results.push_back(lanes_.NewVariable(lanes_.VectorTypeOf(member.access->getType())));
  }
  lanes_.IfRarely(
      lanes_.CreateNot(guess.holds),
      [&] {
        Value* const bases = guess_.Recompute(group.base);
        for (const auto [i, member] : llvm::enumerate(group.members)) {
          Value* const loaded = AccessScattered(
              *member.access, lanes_.CreatePtrAdd(bases, lanes_.getInt64(member.offset)));
          if (loads) lanes_.Write(results[i], loaded);
        }
      },
      [&] {
        const Values loaded = AccessInSegments(group, guess.bases);
        for (const auto [result, vector] : llvm::zip(results, loaded)) lanes_.Write(result, vector);
      });
  for (const auto [result, member] : llvm::zip(results, group.members)) {
    lanes_.DefineVector(member.access, lanes_.Read(result));
  }
}

// Gives a vector for each member that is a load.
Values MemoryAccesses::AccessInSegments(const Group& group, const Values& bases) {
  std::vector<Values> parts;
  for (const auto [segment, base] : llvm::enumerate(bases)) {
    Value* const address = lanes_.CreatePtrAdd(base, lanes_.getInt64(group.lowest_offset));
    const Values loaded =
        group.stride != 0
            ? AccessRun(group, address, segment)
            : Values{LoadOneElement(*llvm::cast<llvm::LoadInst>(group.members[0].access), address,
                                    segment)};
    parts.resize(loaded.size());
    for (const auto [of_member, part] : llvm::zip(parts, loaded)) of_member.push_back(part);
  }
  Values vectors;
  for (const Values& of_member : parts) vectors.push_back(lanes_.Concatenate(of_member));
  return vectors;
}

// One masked access to all the memory from a segment's first lane to its last.
Values MemoryAccesses::AccessRun(const Group& group, Value* base, unsigned segment) {
  const int lanes = static_cast<int>(lanes_.layout().segment);
  const int per_lane = static_cast<int>(std::abs(group.stride) / group.element_bytes);
  const int length = lanes * per_lane;
  if (group.stride < 0)
    base = lanes_.CreatePtrAdd(base, lanes_.getInt64(group.stride * (lanes - 1)));
  const auto element = [&](const Group::Member& member, int lane) {
    const auto within =
        static_cast<int>((member.offset - group.lowest_offset) / group.element_bytes);
    return (group.stride < 0 ? lanes - 1 - lane : lane) * per_lane + within;
  };
  Instruction& first = *group.members[0].access;
  const bool loads = llvm::isa<llvm::LoadInst>(first);
  // The gaps between active lanes can be read, since they lie between addresses that can.
  std::vector<int> lane_of_element(length, lanes);
  if (loads && lanes_.AllAreActive()) std::fill_n(lane_of_element.begin(), length - per_lane, 0);
  llvm::Align alignment = AlignmentOf(first);
  for (const Group::Member& member : group.members) {
    alignment = std::min(alignment, AlignmentOf(*member.access));
    for (int lane = 0; lane < lanes; ++lane) lane_of_element[element(member, lane)] = lane;
  }
  Value* mask = lanes_.Slice(lanes_.mask(), segment * lanes, lanes);
  mask = lanes_.CreateShuffleVector(mask, llvm::Constant::getNullValue(mask->getType()),
                                    lane_of_element);
  auto* const run_type = llvm::FixedVectorType::get(llvm::getLoadStoreType(&first), length);
  const auto annotate = [&](Instruction* access) {
    if (per_lane == 1) access->copyMetadata(first, llvm::LLVMContext::MD_tbaa);
    return access;
  };

  if (loads) {
    Instruction* const run = annotate(lanes_.CreateMaskedLoad(
        run_type, base, alignment, mask, llvm::Constant::getNullValue(run_type)));
    if (lanes_.layout().target.is_amd && !IsLocalOrPrivate(group.base)) MarkAsDistant(*run);
    Values vectors;
    for (const Group::Member& member : group.members) {
      std::vector<int> elements(lanes);
      for (int lane = 0; lane < lanes; ++lane) elements[lane] = element(member, lane);
      vectors.push_back(lanes_.CreateShuffleVector(run, elements));
    }
    return vectors;
  }
  Values stored;
  std::vector<int> sources(length, llvm::PoisonMaskElem);
  for (const Group::Member& member : group.members) {
    for (int lane = 0; lane < lanes; ++lane) {
      sources[element(member, lane)] = static_cast<int>(stored.size()) * lanes + lane;
    }
    stored.push_back(
        lanes_.Slice(lanes_.Vector(member.access->getOperand(0)), segment * lanes, lanes));
  }
  annotate(lanes_.CreateMaskedStore(lanes_.CreateShuffleVector(lanes_.Concatenate(stored), sources),
                                    base, alignment, mask));
  return {};
}

Value* MemoryAccesses::LoadOneElement(llvm::LoadInst& load, Value* address, unsigned segment) {
  const unsigned lanes = lanes_.layout().segment;
  if (lanes_.layout().segments() != 1 && !lanes_.AllAreActive()) {
    address = lanes_.CreateSelect(lanes_.Any(lanes_.Slice(lanes_.mask(), segment * lanes, lanes)),
                                  address, lanes_.NewVariable(load.getType()));
  }
  llvm::LoadInst* const element =
      lanes_.CreateAlignedLoad(load.getType(), address, AlignmentOf(load));
  element->copyMetadata(load, llvm::LLVMContext::MD_tbaa);
  return lanes_.CreateVectorSplat(lanes, element);
}

// On fibers too, the last work-item's value is the one that stays.
void MemoryAccesses::StoreLastLane(llvm::StoreInst& store, Value* address) {
  Value* value = store.getValueOperand();
  if (lanes_.shapes().IsUniform(value)) {
    value = lanes_.Base(value);
  } else {
    Value* const after = lanes_.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz,
                                                      lanes_.Bits(lanes_.mask()), lanes_.getTrue());
    value = lanes_.CreateExtractElement(lanes_.Vector(value),
                                        lanes_.CreateXor(after, lanes_.layout().width - 1));
  }
  lanes_.CreateAlignedStore(value, address, store.getAlign())
      ->copyMetadata(store, llvm::LLVMContext::MD_tbaa);
}

Value* MemoryAccesses::AccessScattered(Instruction& access, Value* addresses) {
  if (auto* const load = llvm::dyn_cast<llvm::LoadInst>(&access)) return Gather(*load, addresses);
  Value* const value = access.getOperand(0);
  if (lanes_.layout().target.has_avx512 && BytesOf(access) >= 4) {
    lanes_.CreateMaskedScatter(lanes_.Vector(value), addresses, AlignmentOf(access), lanes_.mask());
    return nullptr;
  }
  const auto value_in = lanes_.LaneReader(value);
  const auto address_in = lanes_.ReaderOfVector(addresses);
  return lanes_.ForEachLane(lanes_.getVoidTy(), [&](Value* lane) {
    return lanes_.CreateAlignedStore(value_in(lane), address_in(lane), AlignmentOf(access));
  });
}

Value* MemoryAccesses::LoadSeparately(Instruction& load, Value* addresses) {
  if (!lanes_.AllAreActive()) {
    addresses = lanes_.CreateSelect(lanes_.mask(), addresses,
                                    lanes_.Splat(lanes_.NewVariable(load.getType())));
  }
  Value* all = llvm::PoisonValue::get(lanes_.VectorTypeOf(load.getType()));
  for (unsigned lane = 0; lane < lanes_.layout().width; ++lane) {
    all = lanes_.CreateInsertElement(
        all,
        lanes_.CreateAlignedLoad(load.getType(), lanes_.CreateExtractElement(addresses, lane),
                                 AlignmentOf(load)),
        lane);
  }
  return all;
}

Value* MemoryAccesses::Gather(llvm::LoadInst& load, Value* addresses) {
  Type* const type = lanes_.VectorTypeOf(load.getType());
  const int64_t bytes = BytesOf(load);
  const llvm::Align alignment = AlignmentOf(load);
  if (bytes >= 4 || static_cast<int64_t>(alignment.value()) < bytes) {
    return lanes_.CreateMaskedGather(type, addresses, alignment, lanes_.mask(),
                                     llvm::Constant::getNullValue(type));
  }
  // x86 gathers only words. The aligned word around an element is on the same page.
  Type* const words = lanes_.VectorTypeOf(lanes_.getInt32Ty());
  Value* const numbers = lanes_.CreatePtrToInt(addresses, lanes_.VectorTypeOf(lanes_.getInt64Ty()));
  Value* const around = lanes_.CreateMaskedGather(
      words, lanes_.CreateIntToPtr(lanes_.CreateAnd(numbers, ~uint64_t{3}), addresses->getType()),
      llvm::Align(4), lanes_.mask(), llvm::Constant::getNullValue(words));
  Value* const shift = lanes_.CreateShl(lanes_.CreateAnd(lanes_.CreateTrunc(numbers, words), 3), 3);
  Value* const bits =
      lanes_.CreateTrunc(lanes_.CreateLShr(around, shift), words->getWithNewBitWidth(bytes * 8));
  return lanes_.CreateBitCast(bits, type);
}

}  // namespace syclemu::compiler
