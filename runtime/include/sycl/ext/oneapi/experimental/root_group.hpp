// sycl_ext_oneapi_root_group: all work-items of an nd_range launch as one group.
#pragma once

#include <cstddef>
#include <sycl/ext/oneapi/experimental/use_root_sync_prop.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/nd_item.hpp>
#include <type_traits>

namespace sycl {
namespace ext::oneapi::experimental {

template <int Dimensions>
class root_group {
 public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::device;

  id_type get_group_id() const { return {}; }
  id_type get_local_id() const { return SYCLEMU_ALONG_AXES(id_type, GlobalIdFromZero); }
  range_type get_group_range() const { return sycl::detail::FromAxes<range_type>(1, 1, 1); }
  range_type get_local_range() const { return SYCLEMU_ALONG_AXES(range_type, GlobalSize); }
  range_type get_max_local_range() const { return get_local_range(); }

  size_t get_group_linear_id() const { return 0; }
  size_t get_local_linear_id() const {
    return sycl::detail::Linearize(get_local_id(), get_local_range());
  }
  size_t get_group_linear_range() const { return 1; }
  size_t get_local_linear_range() const { return get_local_range().size(); }

  bool leader() const { return get_local_linear_id() == 0; }

 private:
  friend struct sycl::detail::Internal;
  root_group() {}
};

namespace this_work_item {
template <int Dimensions>
root_group<Dimensions> get_root_group() {
  return sycl::detail::Internal::Make<root_group<Dimensions>>();
}
}  // namespace this_work_item

namespace this_kernel {
using this_work_item::get_root_group;
}  // namespace this_kernel

}  // namespace ext::oneapi::experimental

template <int Dimensions>
struct is_group<ext::oneapi::experimental::root_group<Dimensions>> : std::true_type {};

}  // namespace sycl
