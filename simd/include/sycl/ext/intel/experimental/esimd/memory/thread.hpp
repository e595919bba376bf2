// The hardware thread that runs a work-item: its ids, and more ways for it to wait.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/memory/barrier.hpp>
#include <sycl/ext/intel/experimental/esimd/common.hpp>
#include <type_traits>

namespace sycl::ext::intel::experimental::esimd {

// Every work-item of the group signals, and later waits until all have signalled.
template <split_barrier_action Action>
SYCLEMU_INLINE void split_barrier(detail::CallSite site = detail::CallSite::Here()) {
  if constexpr (Action == split_barrier_action::signal) {
    syclemu::intrinsics::SignalSplitBarrier(site);
  } else {
    syclemu::intrinsics::WaitAtSplitBarrier(site);
  }
}

// Gives the first of Count more ids, which belong to the call site.
template <uint8_t Count>
SYCLEMU_INLINE uint8_t named_barrier_allocate(detail::CallSite site = detail::CallSite::Here()) {
  return static_cast<uint8_t>(syclemu::intrinsics::AllocateNamedBarriers(Count, site));
}

// Waits until a value has been computed, which here it always has.
template <class Vector, std::enable_if_t<detail::core::kIsVector<Vector>, int> = 0>
SYCLEMU_INLINE void wait(const Vector& /*value*/) {}
SYCLEMU_INLINE void wait(uint16_t /*value*/) {}

// The numbers of the hardware thread and of its Xe-core.
#ifdef SYCLEMU_SPIRV
SYCLEMU_INLINE int32_t get_hw_thread_id() {
  syclemu::intrinsics::EmulatorOnly("a hardware thread's id, which needs Intel's ESIMD compiler");
  return 0;
}
SYCLEMU_INLINE int32_t get_subdevice_id() { return get_hw_thread_id(); }
#else
int32_t get_hw_thread_id();
int32_t get_subdevice_id();
#endif

}  // namespace sycl::ext::intel::experimental::esimd
