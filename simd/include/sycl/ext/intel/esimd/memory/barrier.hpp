// Fences, and barriers among the work-items of a group.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/common.hpp>
#include <sycl/ext/intel/esimd/detail/memory_access.hpp>

#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/named_barrier.h"

namespace sycl::ext::intel::esimd {

// `Flags` are those of fence_mask.
template <uint8_t Flags>
SYCLEMU_INLINE void fence() {
  syclemu::intrinsics::Fence(syclemu::intrinsics::Order::kSequential,
                             syclemu::intrinsics::Scope::kDevice);
}

template <memory_kind Kind = memory_kind::global, fence_flush_op Flush = fence_flush_op::none,
          fence_scope Scope = fence_scope::group>
SYCLEMU_INLINE void fence(detail::CallSite site = detail::CallSite::Here()) {
  static_assert(
      Kind != memory_kind::local || (Flush == fence_flush_op::none && Scope == fence_scope::group),
      "A fence on local memory must have fence_flush_op::none and fence_scope::group");
  using Reach = syclemu::intrinsics::Scope;
  constexpr Reach kReach = Scope == fence_scope::group ? Reach::kWorkGroup
                           : Scope <= fence_scope::gpu ? Reach::kDevice
                                                       : Reach::kSystem;
  detail::Require(detail::Feature::kLscMessages, "a fence with a memory_kind", site);
  syclemu::intrinsics::Fence(syclemu::intrinsics::Order::kSequential, kReach);
}

SYCLEMU_INLINE void barrier(detail::CallSite site = detail::CallSite::Here()) {
  syclemu::intrinsics::Barrier(syclemu::intrinsics::Members::WorkGroup(), site);
}

// Gives the kernel the named barriers whose ids are at most Count.
template <uint8_t Count>
SYCLEMU_INLINE void named_barrier_init(detail::CallSite site = detail::CallSite::Here()) {
  syclemu::intrinsics::InitNamedBarriers(Count, site);
}

// `mode` is 0 for a producer that is also a consumer, 1 for a producer and 2 for a consumer. The
// barrier opens once so many producers and consumers have signalled.
template <bool Fence = true>
SYCLEMU_INLINE void named_barrier_signal(uint8_t id, uint8_t mode, uint32_t producers,
                                         uint32_t consumers,
                                         detail::CallSite site = detail::CallSite::Here()) {
  syclemu::intrinsics::SignalNamedBarrier(id, mode, producers, consumers, site);
}

// For a consumer that has signalled.
SYCLEMU_INLINE void named_barrier_wait(uint8_t id,
                                       detail::CallSite site = detail::CallSite::Here()) {
  syclemu::intrinsics::WaitAtNamedBarrier(id, site);
}

}  // namespace sycl::ext::intel::esimd
