#pragma once

#include <sycl/detail/internal.hpp>
#include <sycl/detail/position.hpp>
#include <sycl/device_event.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/range.hpp>

namespace sycl {

// The calling work-item's work-group.
template <int Dimensions = 1>
class group : public detail::GroupMemoryOperations<group<Dimensions>> {
 public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  SYCLEMU_INLINE id_type get_group_id() const noexcept {
    return hierarchical_ ? id_ : SYCLEMU_ALONG_AXES(id_type, GroupId);
  }
  SYCLEMU_INLINE size_t get_group_id(int dimension) const noexcept {
    return hierarchical_ ? id_[dimension]
                         : detail::intrinsics::GroupId(detail::Axis<Dimensions>(dimension));
  }
  SYCLEMU_INLINE size_t operator[](int dimension) const noexcept { return get_group_id(dimension); }

  SYCLEMU_INLINE id_type get_local_id() const noexcept {
    return SYCLEMU_ALONG_AXES(id_type, LocalId);
  }
  SYCLEMU_INLINE size_t get_local_id(int dimension) const noexcept {
    return detail::intrinsics::LocalId(detail::Axis<Dimensions>(dimension));
  }

  SYCLEMU_INLINE range_type get_local_range() const noexcept {
    return hierarchical_ ? size_ : SYCLEMU_ALONG_AXES(range_type, LocalSize);
  }
  SYCLEMU_INLINE size_t get_local_range(int dimension) const noexcept {
    return hierarchical_ ? size_[dimension]
                         : detail::intrinsics::LocalSize(detail::Axis<Dimensions>(dimension));
  }
  range_type get_max_local_range() const noexcept { return get_local_range(); }

  SYCLEMU_INLINE range_type get_group_range() const noexcept {
    return hierarchical_ ? count_ : SYCLEMU_ALONG_AXES(range_type, GroupCount);
  }
  SYCLEMU_INLINE size_t get_group_range(int dimension) const noexcept {
    return hierarchical_ ? count_[dimension]
                         : detail::intrinsics::GroupCount(detail::Axis<Dimensions>(dimension));
  }

  SYCLEMU_INLINE size_t get_group_linear_id() const noexcept {
    return detail::Linearize(get_group_id(), get_group_range());
  }
  SYCLEMU_INLINE size_t get_local_linear_id() const noexcept {
    return detail::Linearize(get_local_id(), get_local_range());
  }
  size_t get_group_linear_range() const noexcept { return get_group_range().size(); }
  size_t get_local_linear_range() const noexcept { return get_local_range().size(); }

  SYCLEMU_INLINE bool leader() const noexcept { return get_local_linear_id() == 0; }

  // For hierarchical kernels; see h_item.hpp.
  template <class WorkItemFunction>
  void parallel_for_work_item(range<Dimensions> logical_range,
                              const WorkItemFunction& function) const noexcept;
  template <class WorkItemFunction>
  void parallel_for_work_item(const WorkItemFunction& function) const noexcept;

  // SYCL 1.2.1 spellings.
  id_type get_id() const noexcept { return get_group_id(); }
  size_t get_id(int dimension) const noexcept { return get_group_id(dimension); }
  size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  SYCLEMU_INLINE range_type get_global_range() const noexcept {
    return get_group_range() * get_local_range();
  }
  size_t get_global_range(int dimension) const noexcept { return get_global_range()[dimension]; }

  friend bool operator==(const group& a, const group& b) noexcept {
    return a.id_ == b.id_ && a.size_ == b.size_ && a.count_ == b.count_;
  }
  friend bool operator!=(const group& a, const group& b) noexcept { return !(a == b); }

 private:
  friend struct detail::Internal;
  friend class detail::GroupMemoryOperations<group>;
  SYCLEMU_INLINE group() {}
  group(id_type index, range_type size, range_type count)
      : hierarchical_(true), id_(index), size_(size), count_(count) {}

  // In a hierarchical kernel one work-item acts for the group, which is a value that may outlive
  // the kernel. Otherwise every answer comes from the intrinsics.
  bool hierarchical_ = false;
  id_type id_;
  range_type size_;
  range_type count_;
};

}  // namespace sycl
