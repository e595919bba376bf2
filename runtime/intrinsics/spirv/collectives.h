// The collectives of runtime/intrinsics/work_item.h, for any type and operation, from sub-group
// shuffles and a little local memory. Operands are combined in the order of their members.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/spirv/builtins.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {
namespace spirv {

// T need be neither assignable nor default-constructible.
template <class T>
SYCLEMU_INLINE void Overwrite(T& to, const T& from) {
  __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(T));
}

template <class T>
SYCLEMU_INLINE T FromLane(T value, uint32_t lane) {
  constexpr size_t kWords = (sizeof(T) + 3) / 4;
  uint32_t words[kWords] = {};
  __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(T));
  lane &= SubGroupMaxSize() - 1;
  for (uint32_t& word : words) word = __spirv_SubgroupShuffleINTEL(word, lane);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

// The chosen lanes of the caller's sub-group, numbered from zero without gaps.
struct Lanes {
  SYCLEMU_INLINE bool All() const { return mask == Members::kAllLanes; }
  SYCLEMU_INLINE uint32_t CountBelow(uint32_t lane) const {
    return All() ? lane : __builtin_popcountll(mask & ((uint64_t{1} << lane) - 1));
  }
  SYCLEMU_INLINE uint32_t Rank() const { return CountBelow(SubGroupLane()); }
  SYCLEMU_INLINE uint32_t Count() const { return CountBelow(SubGroupSize()); }

  template <class T>
  SYCLEMU_INLINE T FromRank(T value, uint32_t rank) const {
    if (All()) return FromLane(value, rank);
    uint32_t rest = mask;
    for (; rank != 0; --rank) rest &= rest - 1;
    return FromLane(value, __builtin_ctz(rest));
  }

  template <class T, class Op>
  T Scan(T value, Op op) const {
    const uint32_t rank = Rank();
    // Every lane takes as many steps as a full sub-group needs, so that none diverges.
    for (uint32_t distance = 1; distance < SubGroupMaxSize(); distance *= 2) {
      const T earlier = FromRank(value, rank >= distance ? rank - distance : rank);
      if (rank >= distance) Overwrite(value, static_cast<T>(op(earlier, value)));
    }
    return value;
  }

  uint32_t mask;
};

inline constexpr uint32_t kSlots = 32;

template <class T>
inline constexpr char kSlotsKey = 0;

// All of a kernel's collectives on T share these, so each ends with a barrier.
template <class T>
SYCLEMU_INLINE T* Slots() {
  return *StaticLocalMemory<T[kSlots]>(&kSlotsKey<T>);
}

// Folds the last `scanned` value of each of the first `count` sub-groups into `result`, which stays
// as it is if there are none. Called by the whole work-group.
template <class T, class Op>
void FoldSubGroups(const T& scanned, uint32_t count, Op op, T& result) {
  T* const slots = Slots<T>();
  for (uint32_t first = 0; first < SubGroupCount(); first += kSlots) {
    if (SubGroupLane() + 1 == SubGroupSize() && SubGroupId() - first < kSlots) {
      Overwrite(slots[SubGroupId() - first], scanned);
    }
    Barrier(Members::WorkGroup());
    for (uint32_t i = first; i < count && i - first < kSlots; ++i) {
      const T total = slots[i - first];
      Overwrite(result, i == 0 ? total : static_cast<T>(op(result, total)));
    }
    Barrier(Members::WorkGroup());
  }
}

}  // namespace spirv

template <class T>
T Shuffle(Members members, T value, uint32_t source, CallSite /*site*/) {
  if (members.sub_group) return spirv::FromLane(value, source);
  T* const slot = spirv::Slots<T>();
  if ((LocalId(2) * LocalSize(1) + LocalId(1)) * LocalSize(0) + LocalId(0) == source) {
    spirv::Overwrite(*slot, value);
  }
  Barrier(members);
  spirv::Overwrite(value, *slot);
  Barrier(members);
  return value;
}

template <class T>
T Broadcast(Members members, T value, uint32_t source, CallSite site) {
  return Shuffle(members, value, source, site);
}

// SPIR-V 1.2 has no ballot. Intel's compiler leaves inactive lanes out of a sum.
SYCLEMU_INLINE uint32_t Ballot(bool predicate, CallSite /*site*/) {
  constexpr int kReduce = 0;
  return __spirv_GroupIAdd(spirv::kSubgroup, kReduce, uint32_t{predicate} << SubGroupLane());
}

template <class T, class Op>
T Reduce(Members members, T value, Op op, CallSite /*site*/) {
  const spirv::Lanes lanes = {members.lanes};
  const T scanned = lanes.Scan(value, op);
  if (members.sub_group) return lanes.FromRank(scanned, lanes.Count() - 1);
  spirv::FoldSubGroups(scanned, SubGroupCount(), op, value);
  return value;
}

template <class T, class Op>
T InclusiveScan(Members members, T value, Op op, CallSite /*site*/) {
  const T scanned = spirv::Lanes{members.lanes}.Scan(value, op);
  if (members.sub_group) return scanned;
  spirv::FoldSubGroups(scanned, SubGroupId(), op, value);
  return SubGroupId() == 0 ? scanned : static_cast<T>(op(value, scanned));
}

template <class T, class Op>
T ExclusiveScan(Members members, T value, T init, Op op, CallSite /*site*/) {
  const spirv::Lanes lanes = {members.lanes};
  const T scanned = lanes.Scan(value, op);
  const uint32_t rank = lanes.Rank();
  const T before = lanes.FromRank(scanned, rank == 0 ? 0 : rank - 1);
  if (!members.sub_group) {
    spirv::FoldSubGroups(scanned, SubGroupId(), op, value);
    if (SubGroupId() != 0) spirv::Overwrite(init, static_cast<T>(op(init, value)));
  }
  return rank == 0 ? init : static_cast<T>(op(init, before));
}

}  // namespace syclemu::intrinsics
