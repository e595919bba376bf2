#include <sycl/kernel.hpp>

#include "runtime/core/errors.h"
#include "runtime/core/launch_limits.h"

namespace sycl::info {
namespace {

using syclemu::runtime::Impl;

// The kernel, once it is known to run on the device.
const syclemu::backend::Kernel& On(const sycl::kernel& object, const sycl::device& dev) {
  const syclemu::backend::Kernel& described = Impl(Impl(object))->describe();
  const std::string reason = syclemu::runtime::Incompatibility(described, *Impl(dev));
  if (reason.empty()) return described;
  throw exception(errc::invalid, "kernel " + std::string(Impl(object).get_name()) + ": " + reason);
}

auto CompiledLimits(const sycl::kernel& object, const sycl::device& dev) {
  return syclemu::runtime::CallBackend(
      [&] { return Impl(dev)->backend->LimitsOf(On(object, dev)); });
}

}  // namespace

uint32_t kernel::num_args::Query(const sycl::kernel&) {
  throw exception(errc::invalid,
                  "info::kernel::num_args applies only to built-in or native kernels");
}

std::string kernel::function_name::Query(const sycl::kernel& object) {
  return Impl(object).get_name();
}

std::string kernel::attributes::Query(const sycl::kernel& object) {
  const syclemu::backend::KernelAttributes& required = Impl(Impl(object))->describe().attributes;
  std::string text;
  for (int axis = required.work_group_dimensions - 1; axis >= 0; --axis) {
    text += text.empty() ? "reqd_work_group_size(" : ",";
    text += std::to_string(required.work_group_size[axis]) + (axis == 0 ? ")" : "");
  }
  if (required.sub_group_size != 0) {
    text += text.empty() ? "" : " ";
    text += "reqd_sub_group_size(" + std::to_string(required.sub_group_size) + ")";
  }
  return text;
}

namespace kernel_device_specific {

range<3> global_work_size::Query(const sycl::kernel&, const sycl::device&) {
  throw exception(errc::invalid, "global_work_size applies only to built-in kernels");
}

size_t work_group_size::Query(const sycl::kernel& object, const sycl::device& dev) {
  if (const auto limits = CompiledLimits(object, dev)) return limits->work_group_size;
  return syclemu::runtime::MaxWorkGroupSize(On(object, dev), *Impl(dev));
}

range<3> compile_work_group_size::Query(const sycl::kernel& object, const sycl::device& dev) {
  const syclemu::backend::KernelAttributes& required = On(object, dev).attributes;
  if (required.work_group_dimensions == 0) return {0, 0, 0};
  return {required.work_group_size[2], required.work_group_size[1], required.work_group_size[0]};
}

size_t preferred_work_group_size_multiple::Query(const sycl::kernel& object,
                                                 const sycl::device& dev) {
  return max_sub_group_size::Query(object, dev);
}

// SYCL asks for the least that a work-item uses.
size_t private_mem_size::Query(const sycl::kernel& object, const sycl::device& dev) {
  On(object, dev);
  return 0;
}

uint32_t max_num_sub_groups::Query(const sycl::kernel& object, const sycl::device& dev) {
  return work_group_size::Query(object, dev) / max_sub_group_size::Query(object, dev);
}

// No attribute sets it.
uint32_t compile_num_sub_groups::Query(const sycl::kernel& object, const sycl::device& dev) {
  On(object, dev);
  return 0;
}

uint32_t max_sub_group_size::Query(const sycl::kernel& object, const sycl::device& dev) {
  const syclemu::backend::KernelAttributes& required = On(object, dev).attributes;
  if (required.explicit_simd) return 1;
  if (const auto limits = CompiledLimits(object, dev)) return limits->sub_group_size;
  return required.sub_group_size != 0 ? required.sub_group_size
                                      : Impl(dev)->description().default_sub_group_size;
}

uint32_t compile_sub_group_size::Query(const sycl::kernel& object, const sycl::device& dev) {
  return On(object, dev).attributes.sub_group_size;
}

}  // namespace kernel_device_specific
}  // namespace sycl::info
