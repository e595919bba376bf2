// The host form of runtime/intrinsics/work_item.h. Include that header, not this one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/combining.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/state.h"
#include "runtime/intrinsics/host/vector_collectives.h"
#include "runtime/intrinsics/host/vector_form.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {

SYCLEMU_INLINE size_t LocalId(int axis) {
  const host::ItemState& item = *host::current_item;
  if (axis == 0) return item.x;  // With `?:`, gdb's `next` would stop twice on the caller's line.
  if (axis == 1) return item.y;
  return item.z;
}
SYCLEMU_INLINE size_t GlobalId(int axis) {
  return host::current_item->group->origin[axis] + LocalId(axis);
}
SYCLEMU_INLINE size_t GlobalOffset(int axis) { return host::current_item->group->offset[axis]; }
SYCLEMU_INLINE size_t LocalSize(int axis) { return host::current_item->group->size[axis]; }
SYCLEMU_INLINE size_t GroupId(int axis) { return host::current_item->group->id[axis]; }
SYCLEMU_INLINE size_t GroupCount(int axis) { return host::current_item->group->count[axis]; }

namespace host {

SYCLEMU_INLINE uint32_t LinearLocalId() {
  SYCLEMU_IF_VECTOR_FORM return current_item->index;
  return static_cast<uint32_t>((LocalId(2) * LocalSize(1) + LocalId(1)) * LocalSize(0) +
                               LocalId(0));
}
SYCLEMU_INLINE uint32_t ItemCount() {
  return static_cast<uint32_t>(current_item->group->item_count);
}
SYCLEMU_INLINE uint32_t SubGroupShift() {
  return static_cast<uint32_t>(current_item->group->sub_group_shift);
}

// A work-group's collectives have vector forms of their own, below.
SYCLEMU_INLINE void Meet(Members members, CallSite site, Combine combine, void* contribution) {
#ifdef SYCLEMU_CHECK
  NoteArrival(members.sub_group, members.lanes, site);
#endif
  SYCLEMU_IF_VECTOR_FORM {
    if (members.sub_group) {
      return vector_form::MeetSubGroup(members.lanes, site, combine, contribution);
    }
    if (combine == nullptr) return __syclemu_group_barrier(site.location);
  }
  Resume(members.sub_group ? MeetSubGroup(site, combine, contribution, members.lanes)
                           : MeetWorkGroup(site, combine, contribution));
}

SYCLEMU_INLINE bool AreAll(Members members) { return members.lanes == Members::kAllLanes; }

}  // namespace host

SYCLEMU_INLINE uint32_t SubGroupMaxSize() { return uint32_t{1} << host::SubGroupShift(); }
SYCLEMU_INLINE uint32_t SubGroupLane() { return host::LinearLocalId() & (SubGroupMaxSize() - 1); }
SYCLEMU_INLINE uint32_t SubGroupId() { return host::LinearLocalId() >> host::SubGroupShift(); }
SYCLEMU_INLINE uint32_t SubGroupCount() {
  return ((host::ItemCount() - 1) >> host::SubGroupShift()) + 1;
}
SYCLEMU_INLINE uint32_t SubGroupSize() {
  if ((host::ItemCount() & (SubGroupMaxSize() - 1)) == 0) return SubGroupMaxSize();
  const uint32_t rest = host::ItemCount() - (SubGroupId() << host::SubGroupShift());
  return rest < SubGroupMaxSize() ? rest : SubGroupMaxSize();
}

SYCLEMU_INLINE std::byte* LocalMemory() { return host::current_item->group->local_memory; }

template <class T>
SYCLEMU_INLINE T* StaticLocalMemory(const void* key, CallSite call, const void* unit) {
  SYCLEMU_IF_VECTOR_FORM return static_cast<T*>(__syclemu_static_local(key, sizeof(T), alignof(T)));
  return static_cast<T*>(host::LocalMemoryOfSite({key, call, unit}, sizeof(T), alignof(T)));
}

SYCLEMU_INLINE void Barrier(Members members, CallSite site) {
  host::Meet(members, site, nullptr, nullptr);
}

template <class T>
T Shuffle(Members members, T value, uint32_t source, CallSite site) {
  SYCLEMU_IF_VECTOR_FORM {
    return members.sub_group
               ? host::vector_form::ShuffleSubGroup(members.lanes, value, source, site)
               : host::vector_form::Broadcast(false, value, source, site);
  }
  T result = value;
  host::ShuffleRequest mine = {__builtin_addressof(value), __builtin_addressof(result), source,
                               sizeof(T)};
  host::Meet(members, site, host::shuffle_combine, &mine);
  return result;
}

template <class T>
T Broadcast(Members members, T value, uint32_t source, CallSite site) {
  SYCLEMU_IF_VECTOR_FORM {
    if (host::AreAll(members)) {
      return host::vector_form::Broadcast(members.sub_group, value, source, site);
    }
  }
  using Mine = host::Shuffling<T>;
  Mine mine = {value, value, source, site};
  host::Meet(members, site,
             members.sub_group ? &Mine::template Broadcast<true> : &Mine::template Broadcast<false>,
             &mine);
  return mine.result;
}

SYCLEMU_INLINE uint32_t Ballot(bool predicate, CallSite site) {
  SYCLEMU_IF_VECTOR_FORM return host::vector_form::Ballot(predicate, site);
  uint32_t result = predicate ? uint32_t{1} << SubGroupLane() : 0;
  host::ShuffleRequest mine = {nullptr, &result, 0, sizeof result};
  host::Meet(Members::SubGroup(), site, host::shuffle_combine, &mine);
  return result;
}

template <class T, class Op>
T Reduce(Members members, T value, Op op, CallSite site) {
  SYCLEMU_IF_VECTOR_FORM {
    if (host::AreAll(members)) return host::vector_form::Reduce(members.sub_group, value, op, site);
  }
  host::Folding<T, Op> mine = {value, op};
  host::Meet(members, site, &host::Folding<T, Op>::Reduce, &mine);
  return mine.value;
}

template <class T, class Op>
T InclusiveScan(Members members, T value, Op op, CallSite site) {
  SYCLEMU_IF_VECTOR_FORM {
    if (host::AreAll(members)) {
      return host::vector_form::Scan<T>(members.sub_group, value, nullptr, op, site);
    }
  }
  host::Folding<T, Op> mine = {value, op};
  host::Meet(members, site, &host::Folding<T, Op>::Scan, &mine);
  return mine.value;
}

template <class T, class Op>
T ExclusiveScan(Members members, T value, T init, Op op, CallSite site) {
  SYCLEMU_IF_VECTOR_FORM {
    if (host::AreAll(members)) {
      return host::vector_form::Scan<T>(members.sub_group, value, &init, op, site);
    }
  }
  host::ExclusiveFolding<T, Op> mine = {{value, op}, init};
  host::Meet(members, site, &host::ExclusiveFolding<T, Op>::Scan, &mine);
  return mine.result;
}

SYCLEMU_INLINE void Fail(ReportKind kind, const char* message, CallSite site) {
  host::ReportFatal(kind, site, "%s", message);
}

SYCLEMU_INLINE void EmulatorOnly(const char* /*what*/) {}

}  // namespace syclemu::intrinsics
