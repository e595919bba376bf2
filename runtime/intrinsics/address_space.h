#pragma once

#include <cstdint>

#include "runtime/intrinsics/attributes.h"

#ifdef SYCLEMU_SPIRV
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((opencl_local)) void* __spirv_GenericCastToPtrExplicit_ToLocal(void*, int) noexcept;
__attribute__((opencl_global)) void* __spirv_GenericCastToPtrExplicit_ToGlobal(void*, int) noexcept;
// NOLINTEND(bugprone-reserved-identifier)
#else
#include "runtime/intrinsics/host/state.h"
#endif

namespace syclemu::intrinsics {

// Each is false only when `address` is known to be elsewhere.

SYCLEMU_INLINE bool MayBeLocal(const volatile void* address) {
#ifdef SYCLEMU_SPIRV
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

SYCLEMU_INLINE bool MayBeGlobal(const volatile void* address) {
#ifdef SYCLEMU_SPIRV
  constexpr int kCrossWorkgroupStorage = 5;
  return __spirv_GenericCastToPtrExplicit_ToGlobal(const_cast<void*>(address),
                                                   kCrossWorkgroupStorage) != nullptr;
#else
  return !MayBeLocal(address);
#endif
}

}  // namespace syclemu::intrinsics
