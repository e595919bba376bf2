// Barriers and collectives in the vector form; see vector_form.h. Each gives the same bits as its
// counterpart in combining.h. The vectorizer knows every size, so the loops here become straight
// code, and most conditions go.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/combining.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/vector_form.h"
#include "runtime/intrinsics/work_item.h"

#ifdef __clang__
#define SYCLEMU_UNROLL_FULLY _Pragma("unroll")
#else
#define SYCLEMU_UNROLL_FULLY
#endif

namespace syclemu::intrinsics::host::vector_form {

inline bool InFirstSubGroup() { return SubGroupId() == 0; }
inline bool InLastSubGroup() { return SubGroupId() + 1 == SubGroupCount(); }

template <class T>
T* Scratch(size_t count) {
  return static_cast<T*>(__syclemu_group_scratch(count * sizeof(T)));
}

// Gives the lanes that take part, and reports those that should and do not.
inline uint32_t Attend(uint32_t lanes, CallSite site, bool absence_is_tolerated = false) {
  const uint32_t expected = lanes & ~uint32_t{0} >> (kMostLanes - SubGroupSize());
  const uint32_t active = __syclemu_active_lanes();
  if ((lanes >> SubGroupLane() & 1) == 0 && lanes != Members::kAllLanes) {
    ReportFatal(ReportKind::kDivergentBarrier, site,
                "lane %u calls a collective whose mask leaves it out", SubGroupLane());
  }
  if ((expected & ~active) != 0 &&
      SubGroupLane() == static_cast<uint32_t>(__builtin_ctz(expected & active))) {
    __syclemu_lanes_are_absent(site.location, expected & ~active, absence_is_tolerated);
  }
  return expected & active;
}

// Any collective of a sub-group, through its function for fibers.
inline void MeetSubGroup(uint32_t lanes, CallSite site, Combine combine, void* contribution) {
  const bool is_plain_barrier = combine == nullptr && lanes == Members::kAllLanes;
  const uint32_t members = Attend(lanes, site, /*absence_is_tolerated=*/is_plain_barrier);
  if (combine != nullptr) {
    void** const all = Scratch<void*>(kMostLanes);
    all[SubGroupLane()] = contribution;
    __syclemu_order_lanes();
    if (SubGroupLane() == static_cast<uint32_t>(__builtin_ctz(members))) {
      __syclemu_combine_lanes(combine, all, members);
    }
  }
  __syclemu_order_lanes();
}

template <class T>
T FromLane(T value, uint32_t lane) {
  uint32_t words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(&value), sizeof(T));
  SYCLEMU_UNROLL_FULLY
  for (uint32_t& word : words) word = __syclemu_shuffle(word, lane);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

template <class T>
T FromMember(uint32_t members, T value, uint32_t source) {
  const T theirs = FromLane(value, source);
  const bool all_attend = members == ~uint32_t{0} >> (kMostLanes - SubGroupMaxSize());
  if (source < SubGroupMaxSize() && (all_attend || (members >> source & 1) != 0)) return theirs;
  return value;
}

// On hardware a shuffle without a mask waits for nobody.
template <class T>
T ShuffleSubGroup(uint32_t lanes, T value, uint32_t source, CallSite site) {
  return FromMember(Attend(lanes, site, lanes == Members::kAllLanes), value, source);
}

inline uint32_t Ballot(bool predicate, CallSite site) {
  const uint32_t members = Attend(Members::kAllLanes, site, /*absence_is_tolerated=*/true);
  const uint32_t votes = predicate ? __syclemu_active_lanes() : members & ~__syclemu_active_lanes();
  return FromLane(votes, __builtin_ctz(members));
}

// Waits for the group, and gives what the last sub-group's `value` is. The slot is written only
// after every other sub-group has read what it held before.
template <class T>
T FromLastSubGroup(const T& value, CallSite site) {
  T* const slot = Scratch<T>(1);
  if (InLastSubGroup()) Overwrite(*slot, value);
  __syclemu_group_barrier(site.location);
  return *slot;
}

template <class T>
T Broadcast(bool sub_group, T value, uint32_t source, CallSite site) {
  uint32_t* const first_source = Scratch<uint32_t>(1);
  const uint32_t of_first_lane = FromLane(source, 0);
  if (sub_group || InFirstSubGroup()) *first_source = of_first_lane;
  if (source != *first_source) ReportTwoSources(sub_group, *first_source, source, site);
  if (sub_group) return FromMember(Attend(Members::kAllLanes, site), value, source);

  T* const slot = Scratch<T>(1);
  const T theirs = FromLane(value, of_first_lane);
  if (of_first_lane / SubGroupMaxSize() == SubGroupId()) Overwrite(*slot, theirs);
  const T result = FromLastSubGroup(*slot, site);
  return source < LocalSize(0) * LocalSize(1) * LocalSize(2) ? result : value;
}

// The fold of the first `count` lanes' values.
template <class T, class Op>
T FoldLanes(T value, Op& op, uint32_t count) {
  const uint32_t lane = SubGroupLane();
  SYCLEMU_UNROLL_FULLY
  for (uint32_t half = kMostLanes / 2; half != 0; half /= 2) {
    if (half >= SubGroupMaxSize()) continue;
    const T upper = FromLane(value, lane ^ half);
    if (count == SubGroupMaxSize() || (lane ^ half) < count) {
      Overwrite(value, static_cast<T>(op(value, upper)));
    }
  }
  return FromLane(value, 0);
}

template <class T, class Op>
T ReduceInAnyOrder(bool sub_group, T value, Op op, CallSite site) {
  if (sub_group || SubGroupCount() == 1) {
    Attend(Members::kAllLanes, site);
    return FoldLanes(value, op, SubGroupSize());
  }
  T* const of_lane = Scratch<T>(kMostLanes);
  T* const total = Scratch<T>(1);
  if (!InFirstSubGroup()) Overwrite(value, static_cast<T>(op(of_lane[SubGroupLane()], value)));
  Overwrite(of_lane[SubGroupLane()], value);
  // The last sub-group may lack lanes, so the first one of the next round folds those.
  if (LocalSize(0) * LocalSize(1) * LocalSize(2) % SubGroupMaxSize() != 0) {
    __syclemu_group_barrier(site.location);
    if (InFirstSubGroup()) {
      Overwrite(*total, FoldLanes(of_lane[SubGroupLane()], op, SubGroupMaxSize()));
    }
  } else if (InLastSubGroup()) {
    Overwrite(*total, FoldLanes(value, op, SubGroupMaxSize()));
  }
  __syclemu_group_barrier(site.location);
  return *total;
}

// With `init`, the scan is exclusive.
template <class T, class Op>
T Scan(bool sub_group, T value, const T* init, Op op, CallSite site) {
  if (sub_group) Attend(Members::kAllLanes, site);
  const uint32_t lane = SubGroupLane();
  SYCLEMU_UNROLL_FULLY
  for (uint32_t distance = 1; distance < kMostLanes; distance *= 2) {
    if (distance >= SubGroupMaxSize()) continue;
    const T earlier = FromLane(value, lane - distance);
    if (lane >= distance) Overwrite(value, static_cast<T>(op(earlier, value)));
  }
  T* const carry = Scratch<T>(1);
  const bool carries = !sub_group && !InFirstSubGroup();
  if (carries) Overwrite(value, static_cast<T>(op(*carry, value)));
  const T last = FromLane(value, SubGroupMaxSize() - 1);
  if (init != nullptr) {
    T before = FromLane(value, lane - 1);
    if (carries && lane == 0) Overwrite(before, *carry);
    Overwrite(value, carries || lane != 0 ? static_cast<T>(op(*init, before)) : *init);
  }
  if (sub_group) return value;
  __syclemu_order_lanes();
  Overwrite(*carry, last);
  __syclemu_group_barrier(site.location);
  return value;
}

template <class T, class Op>
T Reduce(bool sub_group, T value, Op op, CallSite site) {
  if constexpr (kFoldsInAnyOrder<T, Op>) {
    return ReduceInAnyOrder(sub_group, value, op, site);
  } else {
    const T total = FromLane(Scan<T>(sub_group, value, nullptr, op, site), SubGroupSize() - 1);
    return sub_group ? total : FromLastSubGroup(total, site);
  }
}

}  // namespace syclemu::intrinsics::host::vector_form

#undef SYCLEMU_UNROLL_FULLY
