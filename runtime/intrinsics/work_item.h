// What a running work-item can ask for. Declared once here; host/ and spirv/ each define all of it.
//
// Axis 0 is the fastest-moving one, which is SYCL's last dimension. Axes that a launch does not use
// have size 1.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/backend/report_kind.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/local_site.h"

namespace syclemu::intrinsics {

// Position. Valid in nd_range kernels only. GlobalId includes the offset.
SYCLEMU_INLINE size_t GlobalId(int axis);
SYCLEMU_INLINE size_t GlobalOffset(int axis);
SYCLEMU_INLINE size_t LocalId(int axis);
SYCLEMU_INLINE size_t LocalSize(int axis);
SYCLEMU_INLINE size_t GroupId(int axis);
SYCLEMU_INLINE size_t GroupCount(int axis);

SYCLEMU_INLINE size_t GlobalSize(int axis) { return GroupCount(axis) * LocalSize(axis); }
SYCLEMU_INLINE size_t GlobalIdFromZero(int axis) { return GlobalId(axis) - GlobalOffset(axis); }

// Sub-groups are consecutive runs of linear local ids; only the last of a group may be partial.
SYCLEMU_INLINE uint32_t SubGroupLane();
SYCLEMU_INLINE uint32_t SubGroupId();
SYCLEMU_INLINE uint32_t SubGroupCount();
SYCLEMU_INLINE uint32_t SubGroupSize();
SYCLEMU_INLINE uint32_t SubGroupMaxSize();

// The start of the group's local memory, where local accessors and ESIMD's SLM offsets count from.
// On the host the low 32 bits of its address are zero.
SYCLEMU_INLINE std::byte* LocalMemory();

// Local memory for one T that belongs to a site: each site has its own, and a site that runs twice
// gets the same. It is not initialised. The arguments are a LocalSite's members, apart so that the
// compiler's passes see them as constants.
template <class T>
SYCLEMU_INLINE T* StaticLocalMemory(const void* key, CallSite call = {},
                                    const void* unit = nullptr);

// Who takes part in a barrier or a collective.
struct Members {
  static constexpr uint32_t kAllLanes = ~uint32_t{0};

  static SYCLEMU_INLINE constexpr Members WorkGroup() { return {false, kAllLanes}; }
  static SYCLEMU_INLINE constexpr Members SubGroup(uint32_t lanes = kAllLanes) {
    return {true, lanes};
  }

  bool sub_group;
  uint32_t lanes;  // A bit for each lane; bits past the sub-group's size are ignored.
};

// Waits for all members, and makes their earlier writes to local and global memory visible.
SYCLEMU_INLINE void Barrier(Members members, CallSite site = CallSite::Here());

// Collectives. Every member makes the same call, T is trivially copyable, and members are ordered
// by linear local id (by lane in a sub-group).

// Gives `value` as held by member `source`, which may differ between callers only in a
// sub-group's Shuffle. The result is unspecified when `source` is no member.
template <class T>
T Shuffle(Members members, T value, uint32_t source, CallSite site = CallSite::Here());

template <class T>
T Broadcast(Members members, T value, uint32_t source, CallSite site = CallSite::Here());

// A bit for each lane of the sub-group that makes this call with a true predicate. As for a Shuffle
// of all lanes, hardware does not wait for those that have taken another branch.
SYCLEMU_INLINE uint32_t Ballot(bool predicate, CallSite site = CallSite::Here());

template <class T, class Op>
T Reduce(Members members, T value, Op op, CallSite site = CallSite::Here());

template <class T, class Op>
T InclusiveScan(Members members, T value, Op op, CallSite site = CallSite::Here());

// Folds `init` and the values of the members before the caller.
template <class T, class Op>
T ExclusiveScan(Members members, T value, T init, Op op, CallSite site = CallSite::Here());

// Ends the kernel with an error. `message` is a string literal.
SYCLEMU_INLINE void Fail(ReportKind kind, const char* message, CallSite site = CallSite::Here());

// Makes the device pass refuse any kernel that can get here. `what` is a string literal that names
// the feature and gives the reason: "f, which ...".
SYCLEMU_INLINE void EmulatorOnly(const char* what);

}  // namespace syclemu::intrinsics

#ifdef SYCLEMU_SPIRV
#include "runtime/intrinsics/spirv/work_item.h"
#else
#include "runtime/intrinsics/host/work_item.h"
#endif
