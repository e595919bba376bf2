#pragma once

#include <sycl/access/access.hpp>
#include <sycl/detail/internal.hpp>
#include <sycl/detail/position.hpp>
#include <sycl/group.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

namespace sycl {

namespace ext::oneapi::experimental {
template <int Dimensions>
class root_group;
}  // namespace ext::oneapi::experimental

// The calling work-item. It holds nothing: every answer comes from the intrinsics.
template <int Dimensions = 1>
class nd_item : public detail::GroupMemoryOperations<nd_item<Dimensions>> {
 public:
  static constexpr int dimensions = Dimensions;

  SYCLEMU_INLINE id<Dimensions> get_global_id() const noexcept {
    return SYCLEMU_ALONG_AXES(id<Dimensions>, GlobalId);
  }
  SYCLEMU_INLINE size_t get_global_id(int dimension) const noexcept {
    return detail::intrinsics::GlobalId(detail::Axis<Dimensions>(dimension));
  }
  SYCLEMU_INLINE size_t get_global_linear_id() const noexcept {
    return detail::Linearize(SYCLEMU_ALONG_AXES(id<Dimensions>, GlobalIdFromZero),
                             SYCLEMU_ALONG_AXES(range<Dimensions>, GlobalSize));
  }

  SYCLEMU_INLINE id<Dimensions> get_local_id() const noexcept {
    return SYCLEMU_ALONG_AXES(id<Dimensions>, LocalId);
  }
  SYCLEMU_INLINE size_t get_local_id(int dimension) const noexcept {
    return detail::intrinsics::LocalId(detail::Axis<Dimensions>(dimension));
  }
  SYCLEMU_INLINE size_t get_local_linear_id() const noexcept {
    return detail::Linearize(get_local_id(), get_local_range());
  }

  SYCLEMU_INLINE group<Dimensions> get_group() const noexcept {
    return detail::Internal::Make<group<Dimensions>>();
  }
  SYCLEMU_INLINE sub_group get_sub_group() const noexcept {
    return detail::Internal::Make<sub_group>();
  }
  ext::oneapi::experimental::root_group<Dimensions> ext_oneapi_get_root_group() const {
    return detail::Internal::Make<ext::oneapi::experimental::root_group<Dimensions>>();
  }
  SYCLEMU_INLINE size_t get_group(int dimension) const noexcept {
    return detail::intrinsics::GroupId(detail::Axis<Dimensions>(dimension));
  }
  SYCLEMU_INLINE size_t get_group_linear_id() const noexcept {
    return get_group().get_group_linear_id();
  }

  range<Dimensions> get_group_range() const noexcept { return get_group().get_group_range(); }
  SYCLEMU_INLINE size_t get_group_range(int dimension) const noexcept {
    return detail::intrinsics::GroupCount(detail::Axis<Dimensions>(dimension));
  }
  SYCLEMU_INLINE range<Dimensions> get_local_range() const noexcept {
    return SYCLEMU_ALONG_AXES(range<Dimensions>, LocalSize);
  }
  SYCLEMU_INLINE size_t get_local_range(int dimension) const noexcept {
    return detail::intrinsics::LocalSize(detail::Axis<Dimensions>(dimension));
  }
  SYCLEMU_INLINE range<Dimensions> get_global_range() const noexcept {
    return SYCLEMU_ALONG_AXES(range<Dimensions>, GlobalSize);
  }
  SYCLEMU_INLINE size_t get_global_range(int dimension) const noexcept {
    return detail::intrinsics::GlobalSize(detail::Axis<Dimensions>(dimension));
  }

  id<Dimensions> get_offset() const noexcept {
    return SYCLEMU_ALONG_AXES(id<Dimensions>, GlobalOffset);
  }
  nd_range<Dimensions> get_nd_range() const noexcept {
    return {get_global_range(), get_local_range(), get_offset()};
  }

  SYCLEMU_INLINE void barrier(access::fence_space space = access::fence_space::global_and_local,
                              SYCLEMU_CALL_SITE) const {
    detail::BarrierFor(space, detail::intrinsics::Members::WorkGroup(), site);
  }

  friend bool operator==(const nd_item&, const nd_item&) noexcept { return true; }
  friend bool operator!=(const nd_item&, const nd_item&) noexcept { return false; }

 private:
  friend struct detail::Internal;
  friend class detail::GroupMemoryOperations<nd_item>;
  SYCLEMU_INLINE nd_item() {}

  static constexpr bool hierarchical_ = false;
};

}  // namespace sycl
