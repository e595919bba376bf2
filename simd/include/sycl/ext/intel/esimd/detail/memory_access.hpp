// The one place that every ESIMD memory operation passes, and the checks that hang there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "runtime/intrinsics/always_on.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/work_item.h"

#ifndef SYCLEMU_SPIRV
#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/host/activity.h"
#include "runtime/intrinsics/host/services.h"
#endif

namespace sycl::ext::intel::esimd::detail {

namespace intrinsics = ::syclemu::intrinsics;
using intrinsics::CallSite;

enum class Action { kLoad, kStore, kAtomic, kPrefetch };

// The two kinds of place. An offset that was negative has been extended to 64 bits by its sign.
struct Global {
  SYCLEMU_INLINE Global operator+(uint64_t bytes) const {
    return {address + static_cast<ptrdiff_t>(bytes)};
  }
  std::byte* address;
};

struct Local {
  SYCLEMU_INLINE Local operator+(uint64_t bytes) const {
    return {static_cast<uint32_t>(offset + bytes)};
  }
  uint32_t offset;
};

// Under --check, a place that came from an accessor knows the bytes that the accessor may touch.
template <class Place>
struct Bounded : Place {
  SYCLEMU_INLINE Bounded operator+(uint64_t bytes) const {
    return {Place::operator+(bytes), begin, end};
  }
  Place begin;
  Place end;
};

template <class Place>
inline constexpr bool kIsLocal = std::is_base_of_v<Local, Place>;

enum class Feature { kLscMessages, kBlock2d, kLongBlocks };

#ifndef SYCLEMU_SPIRV
[[gnu::cold]] void ReportMisaligned(Action action, Global place, size_t bytes, size_t alignment,
                                    CallSite site);
[[gnu::cold]] void ReportMisaligned(Action action, Local place, size_t bytes, size_t alignment,
                                    CallSite site);
// Gives harmless zeros for the operation to use instead.
[[gnu::cold]] std::byte* ReportOutOfBounds(Action action, Local place, size_t bytes, CallSite site);
// `inside` is the accessor's first byte, or null for local memory.
[[gnu::cold]] void ReportOutsideAccessor(Action action, const void* inside, int64_t offset,
                                         size_t bytes, size_t accessor_bytes, CallSite site);
[[gnu::cold]] void ReportUnsupported(Feature feature, const char* operation, CallSite site);

SYCLEMU_INLINE void CountTraffic(Action action, bool local, size_t bytes) {
  using syclemu::backend::Activity;
  if (action == Action::kLoad) {
    intrinsics::host::Count(local ? Activity::kLocalBytesLoaded : Activity::kGlobalBytesLoaded,
                            bytes);
  } else if (action == Action::kStore) {
    intrinsics::host::Count(local ? Activity::kLocalBytesStored : Activity::kGlobalBytesStored,
                            bytes);
  } else if (action == Action::kAtomic) {
    intrinsics::host::Count(Activity::kAtomics, 1);
  }
}
#endif

// Tells --check of an operation as a whole. The hooks of an atomic do that themselves.
SYCLEMU_INLINE std::byte* Announced([[maybe_unused]] Action action, std::byte* address,
                                    [[maybe_unused]] size_t bytes,
                                    [[maybe_unused]] size_t alignment,
                                    [[maybe_unused]] CallSite site) {
#ifdef SYCLEMU_CHECK
  using intrinsics::host::AccessKind;
  // The rows of a 2D block, which have no alignment of their own, often go unused.
  const AccessKind read = alignment == 1 ? AccessKind::kWideRead : AccessKind::kRead;
  if (action == Action::kLoad || action == Action::kStore) {
    intrinsics::host::CheckAccess(action == Action::kLoad ? read : AccessKind::kWrite, address,
                                  bytes, site);
  }
#endif
  return address;
}

SYCLEMU_INLINE uint64_t AddressOf(Global place) {
  return reinterpret_cast<uintptr_t>(place.address);
}
SYCLEMU_INLINE uint64_t AddressOf(Local place) { return place.offset; }

// `alignment` is the power of two that the operation assumes.
template <class Place>
SYCLEMU_INLINE void CheckAlignment([[maybe_unused]] Action action, [[maybe_unused]] Place place,
                                   [[maybe_unused]] size_t bytes, [[maybe_unused]] size_t alignment,
                                   [[maybe_unused]] CallSite site) {
#ifndef SYCLEMU_SPIRV
  if (intrinsics::kAlwaysOnChecks && (AddressOf(place) & (alignment - 1)) != 0) {
    ReportMisaligned(action, place, bytes, alignment, site);
  }
#endif
}

// Gives the address of `bytes` consecutive bytes that an operation is about to touch. With
// kAligned, the caller answers for CheckAlignment.
template <bool kAligned = false>
SYCLEMU_INLINE std::byte* Reach(Action action, Global place, size_t bytes, size_t alignment,
                                CallSite site) {
  if constexpr (!kAligned) CheckAlignment(action, place, bytes, alignment, site);
#ifndef SYCLEMU_SPIRV
  CountTraffic(action, /*local=*/false, bytes);
#endif
  return Announced(action, place.address, bytes, alignment, site);
}

template <bool kAligned = false>
SYCLEMU_INLINE std::byte* Reach(Action action, Local place, size_t bytes, size_t alignment,
                                CallSite site) {
#ifndef SYCLEMU_SPIRV
  const intrinsics::host::ItemState* item = intrinsics::host::current_item;
  if (intrinsics::kAlwaysOnChecks &&
      (item == nullptr || place.offset + bytes > item->group->local_memory_bytes)) {
    return ReportOutOfBounds(action, place, bytes, site);
  }
  if constexpr (!kAligned) CheckAlignment(action, place, bytes, alignment, site);
  CountTraffic(action, /*local=*/true, bytes);
#endif
  return Announced(action, intrinsics::LocalMemory() + place.offset, bytes, alignment, site);
}

#ifdef SYCLEMU_CHECK
template <bool kAligned = false, class Place>
SYCLEMU_INLINE std::byte* Reach(Action action, Bounded<Place> place, size_t bytes, size_t alignment,
                                CallSite site) {
  const uint64_t offset = AddressOf(place) - AddressOf(place.begin);
  const uint64_t room = AddressOf(place.end) - AddressOf(place.begin);
  if (offset > room || bytes > room - offset) {
    const void* inside = nullptr;
    if constexpr (!kIsLocal<Place>) inside = place.begin.address;
    ReportOutsideAccessor(action, inside, static_cast<int64_t>(offset), bytes, room, site);
  }
  return Reach<kAligned>(action, static_cast<Place>(place), bytes, alignment, site);
}
#endif

// Reports `operation` if the emulated device lacks `feature`. The portable form needs none of them.
SYCLEMU_INLINE void Require([[maybe_unused]] Feature feature,
                            [[maybe_unused]] const char* operation,
                            [[maybe_unused]] CallSite site) {
#ifndef SYCLEMU_SPIRV
  const syclemu::backend::DeviceDescription* device = intrinsics::host::CurrentDevice();
  if (!intrinsics::kAlwaysOnChecks || device == nullptr) return;
  // Blocks of 512 bytes came with the same GPUs as 2D blocks.
  if (feature == Feature::kLscMessages ? !device->lsc_messages : !device->block_2d) {
    ReportUnsupported(feature, operation, site);
  }
#endif
}

}  // namespace sycl::ext::intel::esimd::detail
