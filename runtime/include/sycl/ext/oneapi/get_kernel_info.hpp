// sycl_ext_oneapi_get_kernel_info: a kernel's queries, without its bundle.
#pragma once

#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

namespace sycl::ext::oneapi {

template <class KernelName, class Param>
typename Param::return_type get_kernel_info(const context& ctx) {
  return sycl::get_kernel_bundle<KernelName, bundle_state::executable>(ctx)
      .template get_kernel<KernelName>()
      .template get_info<Param>();
}

template <class KernelName, class Param>
typename Param::return_type get_kernel_info(const context& ctx, const device& dev) {
  return sycl::get_kernel_bundle<KernelName, bundle_state::executable>(ctx, {dev})
      .template get_kernel<KernelName>()
      .template get_info<Param>(dev);
}

template <class KernelName, class Param>
typename Param::return_type get_kernel_info(const queue& q) {
  return get_kernel_info<KernelName, Param>(q.get_context(), q.get_device());
}

}  // namespace sycl::ext::oneapi
