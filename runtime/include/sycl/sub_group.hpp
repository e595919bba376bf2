#pragma once

#include <cstdint>
#include <sycl/detail/internal.hpp>
#include <sycl/detail/position.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/range.hpp>

namespace sycl {

// The calling work-item's sub-group. It holds nothing: every answer comes from the intrinsics.
class sub_group {
 public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  SYCLEMU_INLINE id_type get_group_id() const noexcept { return get_group_linear_id(); }
  SYCLEMU_INLINE id_type get_local_id() const noexcept { return get_local_linear_id(); }
  SYCLEMU_INLINE range_type get_local_range() const noexcept { return get_local_linear_range(); }
  SYCLEMU_INLINE range_type get_group_range() const noexcept { return get_group_linear_range(); }
  SYCLEMU_INLINE range_type get_max_local_range() const noexcept {
    return detail::intrinsics::SubGroupMaxSize();
  }

  SYCLEMU_INLINE linear_id_type get_group_linear_id() const noexcept {
    return detail::intrinsics::SubGroupId();
  }
  SYCLEMU_INLINE linear_id_type get_local_linear_id() const noexcept {
    return detail::intrinsics::SubGroupLane();
  }
  SYCLEMU_INLINE linear_id_type get_group_linear_range() const noexcept {
    return detail::intrinsics::SubGroupCount();
  }
  SYCLEMU_INLINE linear_id_type get_local_linear_range() const noexcept {
    return detail::intrinsics::SubGroupSize();
  }

  SYCLEMU_INLINE bool leader() const noexcept { return get_local_linear_id() == 0; }

  friend bool operator==(const sub_group&, const sub_group&) noexcept { return true; }
  friend bool operator!=(const sub_group&, const sub_group&) noexcept { return false; }

 private:
  friend struct detail::Internal;
  SYCLEMU_INLINE sub_group() {}
};

}  // namespace sycl
