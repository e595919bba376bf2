// The SPIR-V form of runtime/intrinsics/work_item.h. Include that header, not this one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/spirv/builtins.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics {

// A built-in variable's index has to be a constant.
#define SYCLEMU_POSITION(Function, BuiltIn)                                 \
  SYCLEMU_INLINE size_t Function(int axis) {                                \
    const size_t x = BuiltIn(0), y = BuiltIn(1), z = BuiltIn(2); /*NOLINT*/ \
    return axis == 0 ? x : axis == 1 ? y : z;                               \
  }
SYCLEMU_POSITION(GlobalId, __spirv_BuiltInGlobalInvocationId)
SYCLEMU_POSITION(GlobalOffset, __spirv_BuiltInGlobalOffset)
SYCLEMU_POSITION(LocalId, __spirv_BuiltInLocalInvocationId)
SYCLEMU_POSITION(LocalSize, __spirv_BuiltInWorkgroupSize)
SYCLEMU_POSITION(GroupId, __spirv_BuiltInWorkgroupId)
SYCLEMU_POSITION(GroupCount, __spirv_BuiltInNumWorkgroups)
#undef SYCLEMU_POSITION

SYCLEMU_INLINE uint32_t SubGroupLane() { return __spirv_BuiltInSubgroupLocalInvocationId(); }
SYCLEMU_INLINE uint32_t SubGroupId() { return __spirv_BuiltInSubgroupId(); }
SYCLEMU_INLINE uint32_t SubGroupCount() { return __spirv_BuiltInNumSubgroups(); }
SYCLEMU_INLINE uint32_t SubGroupSize() { return __spirv_BuiltInSubgroupSize(); }
SYCLEMU_INLINE uint32_t SubGroupMaxSize() { return __spirv_BuiltInSubgroupMaxSize(); }

SYCLEMU_INLINE std::byte* LocalMemory() {
  return spirv::Generic<std::byte>(__syclemu_local_memory());
}

template <class T>
SYCLEMU_INLINE T* StaticLocalMemory(const void* key, CallSite /*call*/, const void* /*unit*/) {
  return spirv::Generic<T>(__syclemu_static_local(key, sizeof(T), alignof(T)));
}

SYCLEMU_INLINE void Barrier(Members members, CallSite /*site*/) {
  constexpr int kSemantics = spirv::kAcquireRelease | spirv::kLocalMemory | spirv::kGlobalMemory;
  if (!members.sub_group) {
    __spirv_ControlBarrier(spirv::kWorkgroup, spirv::kWorkgroup, kSemantics);
  } else if (members.lanes == Members::kAllLanes) {
    __spirv_ControlBarrier(spirv::kSubgroup, spirv::kSubgroup, kSemantics);
  } else {  // The lanes of a hardware thread that run a statement run it together.
    __spirv_MemoryBarrier(spirv::kSubgroup, kSemantics);
  }
}

namespace spirv {

template <size_t Size>
SYCLEMU_INLINE void CopyText(char (&to)[Size], const char* from) {
#pragma clang loop unroll(disable)
  for (size_t i = 0; i + 1 < Size && from[i] != '\0'; ++i) to[i] = from[i];
}

[[gnu::noinline]] inline void RecordFailure(const char* kind, const char* message, const char* file,
                                            uint32_t line) {
  auto* const failure = Generic<backend::KernelFailure>(__syclemu_failure());
  // The record is in host memory, where some GPUs have no atomics. Two items may both get through.
  volatile unsigned& failed = failure->failed;
  if (failed != 0) return;
  failed = 1;
  failure->line = line;
  CopyText(failure->kind, kind);
  CopyText(failure->message, message);
  CopyText(failure->file, file);
}

}  // namespace spirv

// A GPU cannot end a kernel, so the work-item goes on. The launch fails once it has finished.
SYCLEMU_INLINE void Fail(ReportKind kind, const char* message, CallSite site) {
  spirv::RecordFailure(NameOf(kind), message, site.record().file, site.record().line);
}

SYCLEMU_INLINE void EmulatorOnly(const char* what) { __syclemu_refuse(what); }

}  // namespace syclemu::intrinsics

#include "runtime/intrinsics/spirv/c_library.h"
#include "runtime/intrinsics/spirv/collectives.h"
