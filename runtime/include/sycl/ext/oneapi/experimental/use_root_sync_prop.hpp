// The property of a kernel that has a barrier over its root_group.
#pragma once

#include <sycl/detail/kernel_attributes.hpp>
#include <sycl/detail/launch_properties.hpp>
#include <sycl/ext/oneapi/properties/property_value.hpp>

namespace sycl::ext::oneapi::experimental {

struct use_root_sync_key : detail::CompileTimeKey {
  using value_t = property_value<use_root_sync_key>;
};
inline constexpr use_root_sync_key::value_t use_root_sync;

}  // namespace sycl::ext::oneapi::experimental

template <>
struct sycl::detail::PropertyAttributes<
    sycl::ext::oneapi::experimental::use_root_sync_key::value_t> {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) { to.root_sync = true; }
};

template <>
struct sycl::detail::LaunchProperty<sycl::ext::oneapi::experimental::use_root_sync_key::value_t> {
  static void Apply(handler& cgh, ext::oneapi::experimental::use_root_sync_key::value_t /*value*/) {
    UseRootSync(cgh);
  }
};
