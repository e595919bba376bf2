// Copies between a work-group's local memory and global memory.
#pragma once

#include <cstddef>
#include <sycl/access/access.hpp>
#include <sycl/detail/internal.hpp>
#include <sycl/detail/position.hpp>
#include <sycl/multi_ptr.hpp>
#include <type_traits>

#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/work_item.h"

namespace sycl {

// Each work-item has done its share of a copy when it gets the event, so waiting is a barrier.
class device_event {
 public:
  void wait(SYCLEMU_CALL_SITE) const noexcept {
    if (shared_) detail::intrinsics::Barrier(detail::intrinsics::Members::WorkGroup(), site);
  }

 private:
  friend struct detail::Internal;
  explicit device_event(bool shared) : shared_(shared) {}

  bool shared_;
};

namespace detail {

// SYCL 1.2.1's barrier. It fences all memory, but --check counts only on `space`.
SYCLEMU_INLINE void BarrierFor([[maybe_unused]] access::fence_space space,
                               intrinsics::Members members, intrinsics::CallSite site) {
#ifdef SYCLEMU_CHECK
  if (space != access::fence_space::global_and_local) {
    intrinsics::host::NoteBarrierFencesOnly(space == access::fence_space::local_space);
  }
#endif
  intrinsics::Barrier(members, site);
}

// The members that group and nd_item have in common.
template <class Derived>
class GroupMemoryOperations {
 public:
  template <class To, addrspace ToSpace, access::decorated ToDecorated, class From,
            addrspace FromSpace, access::decorated FromDecorated>
  device_event async_work_group_copy(multi_ptr<To, ToSpace, ToDecorated> to,
                                     multi_ptr<From, FromSpace, FromDecorated> from, size_t count,
                                     size_t global_stride = 1) const noexcept {
    static_assert(std::is_same_v<To, std::remove_const_t<From>>, "Both sides must have one type");
    constexpr bool kToLocal = ToSpace == addrspace::local_space;
    static_assert(kToLocal != (FromSpace == addrspace::local_space),
                  "One side must be in local memory and the other in global memory");
    const auto& self = static_cast<const Derived&>(*this);
    const bool shared = !self.hierarchical_;
    const size_t step = shared ? self.get_local_range().size() : 1;
    for (size_t i = shared ? self.get_local_linear_id() : 0; i < count; i += step) {
      to.get()[kToLocal ? i : i * global_stride] = from.get()[kToLocal ? i * global_stride : i];
    }
    return Internal::Make<device_event>(shared);
  }

  template <class... Events>
  void wait_for(Events... events) const noexcept {
    (events.wait(), ...);
  }

  // SYCL 1.2.1's.
  template <access_mode Mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const {
    intrinsics::Fence(intrinsics::Order::kAcquireRelease, intrinsics::Scope::kWorkGroup);
  }
};

}  // namespace detail
}  // namespace sycl
