// sycl_ext_oneapi_free_function_queries: where the calling work-item is, in an nd_range kernel.
#pragma once

#include <sycl/detail/internal.hpp>
#include <sycl/group.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/sub_group.hpp>

namespace sycl::ext::oneapi {
namespace this_work_item {

template <int Dimensions>
SYCLEMU_INLINE nd_item<Dimensions> get_nd_item() {
  return sycl::detail::Internal::Make<nd_item<Dimensions>>();
}

template <int Dimensions>
SYCLEMU_INLINE group<Dimensions> get_work_group() {
  return get_nd_item<Dimensions>().get_group();
}

SYCLEMU_INLINE sycl::sub_group get_sub_group() { return get_nd_item<1>().get_sub_group(); }

}  // namespace this_work_item

// The earlier names.
namespace experimental {

template <int Dimensions>
SYCLEMU_INLINE nd_item<Dimensions> this_nd_item() {
  return oneapi::this_work_item::get_nd_item<Dimensions>();
}

template <int Dimensions>
SYCLEMU_INLINE group<Dimensions> this_group() {
  return oneapi::this_work_item::get_work_group<Dimensions>();
}

SYCLEMU_INLINE sycl::sub_group this_sub_group() { return oneapi::this_work_item::get_sub_group(); }

}  // namespace experimental
}  // namespace sycl::ext::oneapi
