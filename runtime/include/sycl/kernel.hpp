#pragma once

#include <memory>
#include <string>
#include <sycl/context.hpp>
#include <sycl/handler.hpp>
#include <sycl/kernel_id.hpp>

namespace syclemu::runtime {
struct Bundle;
}  // namespace syclemu::runtime

namespace sycl {

class kernel : public detail::HasBackendInfo<kernel> {
 public:
  kernel() = delete;

  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  template <class Param>
  typename Param::return_type get_info() const {
    return Param::Query(*this);
  }
  template <class Param>
  typename Param::return_type get_info(const device& dev) const {
    return Param::Query(*this, dev);
  }

  // Deprecated. No answer depends on the work-group's size.
  template <class Param>
  typename Param::return_type get_info(const device& dev, const range<3>&) const {
    return get_info<Param>(dev);
  }

  // For the descriptors in ext::oneapi::experimental::info::kernel_queue_specific.
  template <class Param>
  typename Param::return_type ext_oneapi_get_info(const queue& q) const {
    return Param::Query(*this, q);
  }
#define SYCLEMU_LAUNCH_QUERY(Range)                                                        \
  template <class Param, class... LocalBytes>                                              \
  typename Param::return_type ext_oneapi_get_info(const queue& q, const Range& group_size, \
                                                  LocalBytes... local_bytes) const {       \
    return Param::Query(*this, q, detail::ToExtent(group_size), local_bytes...);           \
  }
  SYCLEMU_LAUNCH_QUERY(range<1>)
  SYCLEMU_LAUNCH_QUERY(range<2>)
  SYCLEMU_LAUNCH_QUERY(range<3>)
#undef SYCLEMU_LAUNCH_QUERY

  friend bool operator==(const kernel& a, const kernel& b) {
    return a.bundle_ == b.bundle_ && a.impl_ == b.impl_;
  }
  friend bool operator!=(const kernel& a, const kernel& b) { return !(a == b); }

 private:
  friend struct detail::Internal;
  kernel(std::shared_ptr<detail::runtime::Bundle> bundle, kernel_id id)
      : bundle_(std::move(bundle)), impl_(id) {}

  std::shared_ptr<detail::runtime::Bundle> bundle_;
  kernel_id impl_;
};

namespace info::kernel {
SYCLEMU_INFO(kernel, num_args, uint32_t);
SYCLEMU_INFO(kernel, attributes, std::string);
SYCLEMU_INFO(kernel, function_name, std::string);
}  // namespace info::kernel

namespace info::kernel_device_specific {
#define SYCLEMU_KERNEL_INFO(name, ...)                                  \
  struct name {                                                         \
    using return_type = __VA_ARGS__;                                    \
    static return_type Query(const sycl::kernel&, const sycl::device&); \
  }
SYCLEMU_KERNEL_INFO(global_work_size, range<3>);
SYCLEMU_KERNEL_INFO(work_group_size, size_t);
SYCLEMU_KERNEL_INFO(compile_work_group_size, range<3>);
SYCLEMU_KERNEL_INFO(preferred_work_group_size_multiple, size_t);
SYCLEMU_KERNEL_INFO(private_mem_size, size_t);
SYCLEMU_KERNEL_INFO(max_num_sub_groups, uint32_t);
SYCLEMU_KERNEL_INFO(compile_num_sub_groups, uint32_t);
SYCLEMU_KERNEL_INFO(max_sub_group_size, uint32_t);
SYCLEMU_KERNEL_INFO(compile_sub_group_size, uint32_t);
#undef SYCLEMU_KERNEL_INFO
}  // namespace info::kernel_device_specific

namespace ext::oneapi::experimental::info::kernel_queue_specific {

// How many groups the device runs at once, and so may share a root barrier. Zero if the kernel
// cannot be launched with such a group.
struct max_num_work_groups {
  using return_type = size_t;
  static size_t Query(const sycl::kernel& object, const queue& q,
                      const sycl::detail::Extent& group_size, size_t local_bytes);
};

struct max_work_group_size {
  using return_type = size_t;
  static size_t Query(const sycl::kernel& object, const queue& q);
};

template <int Dimensions>
struct max_work_item_sizes {
  using return_type = id<Dimensions>;
  static return_type Query(const sycl::kernel& object, const queue& q) {
    const size_t most = max_work_group_size::Query(object, q);
    return sycl::detail::FromAxes<return_type>(most, most, most);
  }
};

struct max_sub_group_size {
  using return_type = uint32_t;
  static uint32_t Query(const sycl::kernel& object, const queue& q,
                        const sycl::detail::Extent& group_size);
};

struct num_sub_groups {
  using return_type = uint32_t;
  static uint32_t Query(const sycl::kernel& object, const queue& q,
                        const sycl::detail::Extent& group_size);
};

}  // namespace ext::oneapi::experimental::info::kernel_queue_specific

}  // namespace sycl

template <>
struct std::hash<sycl::kernel> {
  size_t operator()(const sycl::kernel& object) const {
    return std::hash<sycl::kernel_id>()(sycl::detail::Internal::Impl(object));
  }
};
