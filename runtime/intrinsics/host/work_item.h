// The host form of runtime/intrinsics/work_item.h. Include that header, not this one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/always_on.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/row_loop.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/state.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {

SYCLEMU_INLINE size_t LocalId(int axis) {
  if (axis == 0) return SYCLEMU_OF_ITEM(x, host::AlongRow(host::current_item->x));
  return static_cast<size_t>(axis == 1 ? SYCLEMU_OF_ITEM(y, host::current_item->y)
                                       : SYCLEMU_OF_ITEM(z, host::current_item->z));
}
SYCLEMU_INLINE size_t GlobalId(int axis) {
  return static_cast<size_t>(SYCLEMU_OF_GROUP(origin[axis])) + LocalId(axis);
}
SYCLEMU_INLINE size_t GlobalOffset(int axis) {
  return static_cast<size_t>(SYCLEMU_OF_GROUP(offset[axis]));
}
SYCLEMU_INLINE size_t LocalSize(int axis) {
  return static_cast<size_t>(SYCLEMU_OF_GROUP(size[axis]));
}
SYCLEMU_INLINE size_t GroupId(int axis) { return static_cast<size_t>(SYCLEMU_OF_GROUP(id[axis])); }
SYCLEMU_INLINE size_t GroupCount(int axis) {
  return static_cast<size_t>(SYCLEMU_OF_GROUP(count[axis]));
}

namespace host {

SYCLEMU_INLINE uint32_t LinearLocalId() {
  return static_cast<uint32_t>((LocalId(2) * LocalSize(1) + LocalId(1)) * LocalSize(0) +
                               LocalId(0));
}
SYCLEMU_INLINE uint32_t ItemCount() { return static_cast<uint32_t>(SYCLEMU_OF_GROUP(item_count)); }
SYCLEMU_INLINE uint32_t SubGroupShift() {
  return static_cast<uint32_t>(SYCLEMU_OF_GROUP(sub_group_shift));
}

SYCLEMU_INLINE void Meet(Members members, CallSite site, Combine combine, void* contribution) {
  Resume(members.sub_group ? MeetSubGroup(site, combine, contribution, members.lanes)
                           : MeetWorkGroup(site, combine, contribution));
}

// T need not be assignable.
template <class T>
SYCLEMU_INLINE void Overwrite(T& to, const T& from) {
  __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(T));
}

template <class T>
struct Shuffling {
  static void Combine(void* const* contributions, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
      auto* member = static_cast<Shuffling*>(contributions[i]);
      if (member == nullptr || member->source >= count) continue;
      const auto* source = static_cast<const Shuffling*>(contributions[member->source]);
      if (source != nullptr) Overwrite(member->result, source->value);
    }
  }

  // Hardware is known to let the lanes of a sub-group disagree.
  template <bool SubGroup>
  static void Broadcast(void* const* contributions, uint32_t count) {
    Combine(contributions, count);
    const Shuffling* first = nullptr;
    for (uint32_t i = 0; kAlwaysOnChecks && i < count; ++i) {
      const auto* member = static_cast<const Shuffling*>(contributions[i]);
      if (first == nullptr) first = member;
      if (member == nullptr || member->source == first->source) continue;
      return (SubGroup ? ReportWarning : ReportError)(
          "divergent-barrier", member->site,
          "work-items disagree on the source of a broadcast: %u and %u", first->source,
          member->source);
    }
  }

  T value;
  T result;
  uint32_t source;
  CallSite site;
};

template <class T, class Op>
struct Folding {
  // Gives the last member, which holds the total.
  static const Folding* Accumulate(void* const* contributions, uint32_t count) {
    const Folding* previous = nullptr;
    for (uint32_t i = 0; i < count; ++i) {
      auto* member = static_cast<Folding*>(contributions[i]);
      if (member == nullptr) continue;
      if (previous != nullptr) {
        Overwrite(member->value, static_cast<T>(member->op(previous->value, member->value)));
      }
      previous = member;
    }
    return previous;
  }

  static void Scan(void* const* contributions, uint32_t count) { Accumulate(contributions, count); }

  static void Reduce(void* const* contributions, uint32_t count) {
    const T total = Accumulate(contributions, count)->value;
    for (uint32_t i = 0; i < count; ++i) {
      if (auto* member = static_cast<Folding*>(contributions[i])) Overwrite(member->value, total);
    }
  }

  T value;
  Op op;
};

template <class T, class Op>
struct ExclusiveFolding {
  static void Scan(void* const* contributions, uint32_t count) {
    const ExclusiveFolding* previous = nullptr;
    for (uint32_t i = 0; i < count; ++i) {
      auto* member = static_cast<ExclusiveFolding*>(contributions[i]);
      if (member == nullptr) continue;
      if (previous != nullptr) {
        Overwrite(member->result, static_cast<T>(member->op(previous->result, previous->value)));
      }
      previous = member;
    }
  }

  T value;
  T result;  // At first the initial value.
  Op op;
};

}  // namespace host

SYCLEMU_INLINE uint32_t SubGroupMaxSize() { return uint32_t{1} << host::SubGroupShift(); }
SYCLEMU_INLINE uint32_t SubGroupLane() { return host::LinearLocalId() & (SubGroupMaxSize() - 1); }
SYCLEMU_INLINE uint32_t SubGroupId() { return host::LinearLocalId() >> host::SubGroupShift(); }
SYCLEMU_INLINE uint32_t SubGroupCount() {
  return ((host::ItemCount() - 1) >> host::SubGroupShift()) + 1;
}
SYCLEMU_INLINE uint32_t SubGroupSize() {
  const uint32_t rest = host::ItemCount() - (SubGroupId() << host::SubGroupShift());
  return rest < SubGroupMaxSize() ? rest : SubGroupMaxSize();
}

SYCLEMU_INLINE std::byte* LocalMemory() { return SYCLEMU_OF_GROUP(local_memory); }

template <class T>
SYCLEMU_INLINE T* StaticLocalMemory(CallSite site) {
  return static_cast<T*>(host::LocalMemoryOfSite(site, sizeof(T), alignof(T)));
}

SYCLEMU_INLINE void Barrier(Members members, CallSite site) {
  host::Meet(members, site, nullptr, nullptr);
}

template <class T>
T Shuffle(Members members, T value, uint32_t source, CallSite site) {
  host::Shuffling<T> mine = {value, value, source, site};
  host::Meet(members, site, &host::Shuffling<T>::Combine, &mine);
  return mine.result;
}

template <class T>
T Broadcast(Members members, T value, uint32_t source, CallSite site) {
  using Mine = host::Shuffling<T>;
  Mine mine = {value, value, source, site};
  host::Meet(members, site,
             members.sub_group ? &Mine::template Broadcast<true> : &Mine::template Broadcast<false>,
             &mine);
  return mine.result;
}

template <class T, class Op>
T Reduce(Members members, T value, Op op, CallSite site) {
  host::Folding<T, Op> mine = {value, op};
  host::Meet(members, site, &host::Folding<T, Op>::Reduce, &mine);
  return mine.value;
}

template <class T, class Op>
T InclusiveScan(Members members, T value, Op op, CallSite site) {
  host::Folding<T, Op> mine = {value, op};
  host::Meet(members, site, &host::Folding<T, Op>::Scan, &mine);
  return mine.value;
}

template <class T, class Op>
T ExclusiveScan(Members members, T value, T init, Op op, CallSite site) {
  host::ExclusiveFolding<T, Op> mine = {value, init, op};
  host::Meet(members, site, &host::ExclusiveFolding<T, Op>::Scan, &mine);
  return mine.result;
}

SYCLEMU_INLINE void Fail(const char* kind, const char* message, CallSite site) {
  host::ReportFatal(kind, site, "%s", message);
}

SYCLEMU_INLINE void EmulatorOnly(const char* /*what*/) {}

}  // namespace syclemu::intrinsics
