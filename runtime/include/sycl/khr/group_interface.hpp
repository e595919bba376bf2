// sycl_khr_group_interface, without the members that need std::mdspan's extents.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/free_function_queries.hpp>
#include <sycl/group_barrier.hpp>

namespace sycl::khr {

template <int Dimensions = 1>
class work_group {
 public:
  using id_type = sycl::id<Dimensions>;
  using linear_id_type = size_t;
  using range_type = sycl::range<Dimensions>;
  using size_type = size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  work_group(group<Dimensions> g) noexcept : impl_(g) {}
  operator group<Dimensions>() const noexcept { return impl_; }

  // The group's place among the groups, and then its number of work-items.
  id_type id() const noexcept { return impl_.get_group_id(); }
  linear_id_type linear_id() const noexcept { return impl_.get_group_linear_id(); }
  range_type range() const noexcept { return impl_.get_group_range(); }
  size_type size() const noexcept { return impl_.get_local_linear_range(); }

 private:
  friend struct sycl::detail::Internal;
  group<Dimensions> impl_;
};

class sub_group {
 public:
  using id_type = sycl::id<1>;
  using linear_id_type = uint32_t;
  using range_type = sycl::range<1>;
  using size_type = uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  sub_group(sycl::sub_group g) noexcept : impl_(g) {}
  operator sycl::sub_group() const noexcept { return impl_; }

  id_type id() const noexcept { return impl_.get_group_id(); }
  linear_id_type linear_id() const noexcept { return impl_.get_group_linear_id(); }
  range_type range() const noexcept { return impl_.get_group_range(); }
  size_type size() const noexcept { return impl_.get_local_linear_range(); }
  size_type max_size() const noexcept {
    return static_cast<size_type>(impl_.get_max_local_range()[0]);
  }

 private:
  friend struct sycl::detail::Internal;
  sycl::sub_group impl_;
};

// The calling work-item, as one of its group's members.
template <class ParentGroup>
class member_item {
 public:
  using id_type = typename ParentGroup::id_type;
  using linear_id_type = typename ParentGroup::linear_id_type;
  using range_type = typename ParentGroup::range_type;
  using size_type = typename ParentGroup::size_type;
  static constexpr int dimensions = ParentGroup::dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_item;

  id_type id() const noexcept { return Parent().get_local_id(); }
  linear_id_type linear_id() const noexcept { return Parent().get_local_linear_id(); }
  range_type range() const noexcept { return Parent().get_local_range(); }
  constexpr size_type size() const noexcept { return 1; }

 private:
  friend struct sycl::detail::Internal;
  explicit member_item(ParentGroup parent) : parent_(parent) {}
  const auto& Parent() const { return sycl::detail::Internal::Impl(parent_); }

  ParentGroup parent_;
};

template <class ParentGroup>
member_item<ParentGroup> get_member_item(ParentGroup g) noexcept {
  return sycl::detail::Internal::Make<member_item<ParentGroup>>(g);
}

template <class Group>
bool leader_of(Group g) {
  return get_member_item(g).linear_id() == 0;
}

}  // namespace sycl::khr
