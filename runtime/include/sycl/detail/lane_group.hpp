#pragma once

#include <cstdint>
#include <sycl/detail/internal.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/range.hpp>

#include "runtime/intrinsics/work_item.h"

namespace sycl::detail {

// The base of the non-uniform groups: some lanes of the caller's sub-group, numbered from zero
// without gaps.
class LaneGroup {
 public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  struct Part {
    uint32_t lanes;  // A bit for each member.
    uint32_t index = 0;
    uint32_t count = 1;  // Of the parts that the parent was split into.
  };

  id_type get_group_id() const { return get_group_linear_id(); }
  id_type get_local_id() const { return get_local_linear_id(); }
  range_type get_group_range() const { return get_group_linear_range(); }
  range_type get_local_range() const { return get_local_linear_range(); }

  linear_id_type get_group_linear_id() const { return impl_.index; }
  linear_id_type get_local_linear_id() const {
    const uint32_t below = (uint32_t{1} << syclemu::intrinsics::SubGroupLane()) - 1;
    return __builtin_popcount(impl_.lanes & below);
  }
  linear_id_type get_group_linear_range() const { return impl_.count; }
  linear_id_type get_local_linear_range() const { return __builtin_popcount(impl_.lanes); }

  bool leader() const { return get_local_linear_id() == 0; }

 protected:
  friend struct Internal;
  explicit LaneGroup(Part part) : impl_(part) {}

  Part impl_;
};

// The lane of member `index`, or the caller's own if there are fewer members.
inline uint32_t LaneOfMember(uint32_t lanes, uint32_t index) {
  if (index >= static_cast<uint32_t>(__builtin_popcount(lanes))) {
    return syclemu::intrinsics::SubGroupLane();
  }
  for (; index != 0; --index) lanes &= lanes - 1;
  return __builtin_ctz(lanes);
}

}  // namespace sycl::detail
