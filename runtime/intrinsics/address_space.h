#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"

#ifdef __SYCL_DEVICE_ONLY__
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((opencl_local)) void* __spirv_GenericCastToPtrExplicit_ToLocal(void*, int) noexcept;
#else
#include "runtime/intrinsics/host/state.h"
#endif

namespace syclemu::intrinsics {

// Whether `address` is in the calling work-group's local memory. False outside a kernel.
SYCLEMU_INLINE bool IsLocal(const volatile void* address) {
#ifdef __SYCL_DEVICE_ONLY__
  constexpr int kWorkgroupStorage = 4;
  return __spirv_GenericCastToPtrExplicit_ToLocal(const_cast<void*>(address), kWorkgroupStorage) !=
         nullptr;
#else
  if (host::current_item == nullptr) return false;
  const host::GroupState& group = *host::current_item->group;
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(group.local_memory) <=
         group.local_memory_bytes;
#endif
}

}  // namespace syclemu::intrinsics
