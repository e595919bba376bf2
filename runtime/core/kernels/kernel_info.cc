#include "runtime/core/kernels/kernel_info.h"

#include <algorithm>
#include <string>
#include <sycl/kernel.hpp>
#include <sycl/queue.hpp>

#include "runtime/backend/kernel_name.h"
#include "runtime/core/kernels/launch_limits.h"
#include "runtime/core/support/errors.h"
#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {
namespace {

uint32_t SubGroupSize(const backend::Kernel& kernel, const Device& device) {
  const backend::KernelAttributes& required = kernel.attributes;
  if (required.explicit_simd) return 1;
  if (const auto limits = CallBackend([&] { return device.backend->LimitsOf(kernel); })) {
    return limits->sub_group_size;
  }
  return required.sub_group_size != 0 ? required.sub_group_size
                                      : device.description().default_sub_group_size;
}

// The hardware backend makes no cooperative launches, without which groups cannot wait for one
// another.
size_t MostGroupsAtOnce(const backend::Kernel& kernel, const Device& device, size_t items,
                        size_t local_bytes, bool root_sync) {
  if (root_sync && !Wrap<sycl::device>(&device).has(sycl::aspect::emulated)) return 1;
  return device.description().ResidentGroups(items, SubGroupSize(kernel, device), local_bytes);
}

}  // namespace

void CheckRootSync(const backend::Launch& launch, const Device& device) {
  const size_t items = launch.local_size.Product();
  const size_t groups = launch.global_size.Product() / items;
  const size_t limit = MostGroupsAtOnce(*launch.kernel, device, items, launch.local_memory_bytes,
                                        /*root_sync=*/true);
  if (groups <= limit) return;
  throw sycl::exception(sycl::errc::nd_range,
                        "kernel " + backend::KernelName(*launch.kernel) + ": it has " +
                            std::to_string(groups) +
                            " work-groups, but with use_root_sync or concurrent progress " +
                            device.description().name + " allows " + std::to_string(limit) +
                            " (max_num_work_groups)");
}

}  // namespace syclemu::runtime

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
  const size_t most = syclemu::runtime::MaxWorkGroupSize(On(object, dev), *Impl(dev));
  const auto limits = CompiledLimits(object, dev);
  return limits ? std::min(most, limits->work_group_size) : most;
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
  return syclemu::runtime::SubGroupSize(On(object, dev), *Impl(dev));
}

uint32_t compile_sub_group_size::Query(const sycl::kernel& object, const sycl::device& dev) {
  return On(object, dev).attributes.sub_group_size;
}

}  // namespace kernel_device_specific
}  // namespace sycl::info

namespace sycl::ext::oneapi::experimental::info::kernel_queue_specific {
namespace {

namespace on_device = sycl::info::kernel_device_specific;
using sycl::detail::Extent;

size_t CountItems(const Extent& group_size) {
  const size_t items = syclemu::runtime::SaturatingProduct(group_size);
  if (items == 0) throw exception(errc::invalid, "a launch query got a work-group size of zero");
  return items;
}

}  // namespace

size_t max_work_group_size::Query(const sycl::kernel& object, const queue& q) {
  return on_device::work_group_size::Query(object, q.get_device());
}

size_t max_num_work_groups::Query(const sycl::kernel& object, const queue& q,
                                  const Extent& group_size, size_t local_bytes) {
  const sycl::device dev = q.get_device();
  const syclemu::runtime::Device& target = *syclemu::runtime::Impl(dev);
  const syclemu::backend::Kernel& described = sycl::info::On(object, dev);
  const size_t items = CountItems(group_size);
  if (items > max_work_group_size::Query(object, q) ||
      local_bytes > target.description().local_memory_bytes) {
    return 0;
  }
  return syclemu::runtime::MostGroupsAtOnce(described, target, items, local_bytes,
                                            described.attributes.root_sync);
}

uint32_t max_sub_group_size::Query(const sycl::kernel& object, const queue& q,
                                   const Extent& group_size) {
  return std::min<size_t>(CountItems(group_size),
                          on_device::max_sub_group_size::Query(object, q.get_device()));
}

uint32_t num_sub_groups::Query(const sycl::kernel& object, const queue& q,
                               const Extent& group_size) {
  return (CountItems(group_size) - 1) / max_sub_group_size::Query(object, q, group_size) + 1;
}

}  // namespace sycl::ext::oneapi::experimental::info::kernel_queue_specific
