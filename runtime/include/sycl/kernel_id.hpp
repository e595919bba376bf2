#pragma once

#include <sycl/detail/handle.hpp>
#include <sycl/detail/kernel_registry.hpp>
#include <vector>

namespace sycl {

class kernel_id : public detail::Handle<kernel_id, const detail::KernelRegistration*> {
 public:
  kernel_id() = delete;

  const char* get_name() const noexcept;

 private:
  friend struct detail::Internal;
  kernel_id(detail::FromImpl, const detail::KernelRegistration* impl) : Handle(impl) {}
};

std::vector<kernel_id> get_kernel_ids();

namespace detail {
kernel_id FindKernel(const void* name);
}  // namespace detail

template <class KernelName>
kernel_id get_kernel_id() {
  return detail::FindKernel(&detail::kKernelNameTag<KernelName>);
}

}  // namespace sycl

template <>
struct std::hash<sycl::kernel_id> : sycl::detail::HandleHash {};
