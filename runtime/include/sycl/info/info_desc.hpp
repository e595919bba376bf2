// The information descriptors. Each answers for itself, in runtime/core/*/*_info.cc.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <sycl/aspects.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/range.hpp>
#include <vector>

#define SYCLEMU_INFO(object, name, ...)              \
  struct name {                                      \
    using return_type = __VA_ARGS__;                 \
    static return_type Query(const ::sycl::object&); \
  }

namespace sycl {

class kernel_id;

namespace info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain,
};
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable,
};
enum class local_mem_type { none, local, global };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float,
};
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class event_command_status { submitted, running, complete };

namespace platform {
SYCLEMU_INFO(platform, profile, std::string);
SYCLEMU_INFO(platform, version, std::string);
SYCLEMU_INFO(platform, name, std::string);
SYCLEMU_INFO(platform, vendor, std::string);
SYCLEMU_INFO(platform, extensions, std::vector<std::string>);
}  // namespace platform

namespace context {
SYCLEMU_INFO(context, platform, sycl::platform);
SYCLEMU_INFO(context, devices, std::vector<sycl::device>);
SYCLEMU_INFO(context, atomic_memory_order_capabilities, std::vector<memory_order>);
SYCLEMU_INFO(context, atomic_fence_order_capabilities, std::vector<memory_order>);
SYCLEMU_INFO(context, atomic_memory_scope_capabilities, std::vector<memory_scope>);
SYCLEMU_INFO(context, atomic_fence_scope_capabilities, std::vector<memory_scope>);
}  // namespace context

namespace queue {
SYCLEMU_INFO(queue, context, sycl::context);
SYCLEMU_INFO(queue, device, sycl::device);
}  // namespace queue

namespace event {
SYCLEMU_INFO(event, command_execution_status, event_command_status);
}  // namespace event

namespace event_profiling {
SYCLEMU_INFO(event, command_submit, uint64_t);
SYCLEMU_INFO(event, command_start, uint64_t);
SYCLEMU_INFO(event, command_end, uint64_t);
}  // namespace event_profiling

namespace device {
SYCLEMU_INFO(device, device_type, info::device_type);
SYCLEMU_INFO(device, vendor_id, uint32_t);
SYCLEMU_INFO(device, max_compute_units, uint32_t);
SYCLEMU_INFO(device, reference_count, uint32_t);  // From SYCL 1.2.1.
SYCLEMU_INFO(device, max_work_item_dimensions, uint32_t);
SYCLEMU_INFO(device, max_work_group_size, size_t);
SYCLEMU_INFO(device, max_num_sub_groups, uint32_t);
SYCLEMU_INFO(device, sub_group_independent_forward_progress, bool);
SYCLEMU_INFO(device, sub_group_sizes, std::vector<size_t>);
SYCLEMU_INFO(device, preferred_vector_width_char, uint32_t);
SYCLEMU_INFO(device, preferred_vector_width_short, uint32_t);
SYCLEMU_INFO(device, preferred_vector_width_int, uint32_t);
SYCLEMU_INFO(device, preferred_vector_width_long, uint32_t);
SYCLEMU_INFO(device, preferred_vector_width_long_long, uint32_t);
SYCLEMU_INFO(device, preferred_vector_width_float, uint32_t);
SYCLEMU_INFO(device, preferred_vector_width_double, uint32_t);
SYCLEMU_INFO(device, preferred_vector_width_half, uint32_t);
SYCLEMU_INFO(device, native_vector_width_char, uint32_t);
SYCLEMU_INFO(device, native_vector_width_short, uint32_t);
SYCLEMU_INFO(device, native_vector_width_int, uint32_t);
SYCLEMU_INFO(device, native_vector_width_long, uint32_t);
SYCLEMU_INFO(device, native_vector_width_long_long, uint32_t);
SYCLEMU_INFO(device, native_vector_width_float, uint32_t);
SYCLEMU_INFO(device, native_vector_width_double, uint32_t);
SYCLEMU_INFO(device, native_vector_width_half, uint32_t);
SYCLEMU_INFO(device, max_clock_frequency, uint32_t);
SYCLEMU_INFO(device, address_bits, uint32_t);
SYCLEMU_INFO(device, max_mem_alloc_size, uint64_t);
SYCLEMU_INFO(device, image_support, bool);
SYCLEMU_INFO(device, max_read_image_args, uint32_t);
SYCLEMU_INFO(device, max_write_image_args, uint32_t);
SYCLEMU_INFO(device, image2d_max_height, size_t);
SYCLEMU_INFO(device, image2d_max_width, size_t);
SYCLEMU_INFO(device, image3d_max_height, size_t);
SYCLEMU_INFO(device, image3d_max_width, size_t);
SYCLEMU_INFO(device, image3d_max_depth, size_t);
SYCLEMU_INFO(device, image_max_buffer_size, size_t);
SYCLEMU_INFO(device, image_max_array_size, size_t);
SYCLEMU_INFO(device, max_samplers, uint32_t);
SYCLEMU_INFO(device, max_parameter_size, size_t);
SYCLEMU_INFO(device, mem_base_addr_align, uint32_t);
SYCLEMU_INFO(device, half_fp_config, std::vector<fp_config>);
SYCLEMU_INFO(device, single_fp_config, std::vector<fp_config>);
SYCLEMU_INFO(device, double_fp_config, std::vector<fp_config>);
SYCLEMU_INFO(device, global_mem_cache_type, info::global_mem_cache_type);
SYCLEMU_INFO(device, global_mem_cache_line_size, uint32_t);
SYCLEMU_INFO(device, global_mem_cache_size, uint64_t);
SYCLEMU_INFO(device, global_mem_size, uint64_t);
SYCLEMU_INFO(device, max_constant_buffer_size, uint64_t);
SYCLEMU_INFO(device, max_constant_args, uint32_t);
SYCLEMU_INFO(device, local_mem_type, info::local_mem_type);
SYCLEMU_INFO(device, local_mem_size, uint64_t);
SYCLEMU_INFO(device, error_correction_support, bool);
SYCLEMU_INFO(device, host_unified_memory, bool);
SYCLEMU_INFO(device, atomic_memory_order_capabilities, std::vector<memory_order>);
SYCLEMU_INFO(device, atomic_fence_order_capabilities, std::vector<memory_order>);
SYCLEMU_INFO(device, atomic_memory_scope_capabilities, std::vector<memory_scope>);
SYCLEMU_INFO(device, atomic_fence_scope_capabilities, std::vector<memory_scope>);
SYCLEMU_INFO(device, profiling_timer_resolution, size_t);
SYCLEMU_INFO(device, is_endian_little, bool);
SYCLEMU_INFO(device, is_available, bool);
SYCLEMU_INFO(device, is_compiler_available, bool);
SYCLEMU_INFO(device, is_linker_available, bool);
SYCLEMU_INFO(device, execution_capabilities, std::vector<execution_capability>);
SYCLEMU_INFO(device, queue_profiling, bool);
SYCLEMU_INFO(device, built_in_kernels, std::vector<std::string>);
SYCLEMU_INFO(device, built_in_kernel_ids, std::vector<kernel_id>);
SYCLEMU_INFO(device, platform, sycl::platform);
SYCLEMU_INFO(device, name, std::string);
SYCLEMU_INFO(device, vendor, std::string);
SYCLEMU_INFO(device, driver_version, std::string);
SYCLEMU_INFO(device, profile, std::string);
SYCLEMU_INFO(device, version, std::string);
SYCLEMU_INFO(device, backend_version, std::string);
SYCLEMU_INFO(device, aspects, std::vector<aspect>);
SYCLEMU_INFO(device, extensions, std::vector<std::string>);
SYCLEMU_INFO(device, printf_buffer_size, size_t);
SYCLEMU_INFO(device, preferred_interop_user_sync, bool);
SYCLEMU_INFO(device, parent_device, sycl::device);
SYCLEMU_INFO(device, partition_max_sub_devices, uint32_t);
SYCLEMU_INFO(device, partition_properties, std::vector<partition_property>);
SYCLEMU_INFO(device, partition_affinity_domains, std::vector<partition_affinity_domain>);
SYCLEMU_INFO(device, partition_type_property, partition_property);
SYCLEMU_INFO(device, partition_type_affinity_domain, partition_affinity_domain);
SYCLEMU_INFO(device, usm_device_allocations, bool);
SYCLEMU_INFO(device, usm_host_allocations, bool);
SYCLEMU_INFO(device, usm_shared_allocations, bool);
SYCLEMU_INFO(device, usm_system_allocations, bool);
SYCLEMU_INFO(device, kernel_kernel_pipe_support, bool);

template <int Dimensions = 3>
struct max_work_item_sizes {
  using return_type = range<Dimensions>;
  static return_type Query(const sycl::device& dev) {
    return return_type() + max_work_group_size::Query(dev);
  }
};
}  // namespace device

}  // namespace info
}  // namespace sycl
