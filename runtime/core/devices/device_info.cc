// A device's aspects and information, all from its description.
#include <algorithm>
#include <cstdint>
#include <string>
#include <sycl/detail/required_aspects.hpp>
#include <sycl/device.hpp>
#include <sycl/ext/intel/device_info.hpp>
#include <sycl/ext/oneapi/matrix/combinations.hpp>
#include <sycl/kernel_id.hpp>
#include <vector>

#include "runtime/core/devices/platforms.h"

namespace sycl {
namespace {

using syclemu::backend::DeviceDescription;
using syclemu::runtime::Impl;

std::vector<info::fp_config> FloatingPoint(bool supported) {
  using enum info::fp_config;
  if (!supported) return {};
  return {denorm, inf_nan, round_to_nearest, round_to_zero, round_to_inf, fma};
}

std::vector<memory_order> AllOrders() {
  using enum memory_order;
  return {relaxed, acquire, release, acq_rel, seq_cst};
}

std::vector<memory_scope> AllScopes() {
  return {memory_scope::work_item, memory_scope::sub_group, memory_scope::work_group,
          memory_scope::device, memory_scope::system};
}

std::vector<aspect> AspectsOf(const device& dev) {
#define SYCLEMU_ELEMENT(name) aspect::name,
  std::vector<aspect> aspects = {SYCLEMU_ASPECTS(SYCLEMU_ELEMENT)};
#undef SYCLEMU_ELEMENT
  std::erase_if(aspects, [&dev](aspect candidate) { return !dev.has(candidate); });
  return aspects;
}

std::vector<std::string> Extensions(const DeviceDescription& d) {
  std::vector<std::string> names = {"cl_khr_subgroups", "cl_intel_subgroups",
                                    "cl_intel_required_subgroup_size"};
  if (d.fp16) names.emplace_back("cl_khr_fp16");
  if (d.fp64) names.emplace_back("cl_khr_fp64");
  if (d.atomic64) {
    names.insert(names.end(), {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"});
  }
  return names;
}

template <class T>
T OnlyForOpenCl(const std::string& query) {
  throw exception(errc::invalid, "info::device::" + query + " applies only to OpenCL devices");
}

bool Has(const DeviceDescription& d, bool emulated, aspect feature) {
  switch (feature) {
    case aspect::cpu:
      return d.cpu;
    case aspect::gpu:
    case aspect::ext_intel_gpu_eu_count:
    case aspect::ext_intel_gpu_eu_simd_width:
    case aspect::ext_intel_gpu_slices:
    case aspect::ext_intel_gpu_subslices_per_slice:
    case aspect::ext_intel_gpu_eu_count_per_subslice:
    case aspect::ext_intel_gpu_hw_threads_per_eu:
      return !d.cpu;
    case aspect::online_compiler:
    case aspect::online_linker:
    case aspect::queue_profiling:
    case aspect::usm_device_allocations:
    case aspect::usm_host_allocations:
    case aspect::usm_shared_allocations:
    case aspect::ext_intel_device_info_uuid:
    case aspect::ext_intel_device_id:
    case aspect::ext_intel_memory_clock_rate:
    case aspect::ext_intel_memory_bus_width:
    case aspect::ext_intel_esimd:
    case aspect::ext_oneapi_ballot_group:
    case aspect::ext_oneapi_fixed_size_group:
    case aspect::ext_oneapi_opportunistic_group:
    case aspect::ext_oneapi_fragment:
    case aspect::ext_oneapi_chunk:
    case aspect::ext_oneapi_queue_profiling_tag:
    case aspect::ext_oneapi_graph:
    case aspect::ext_oneapi_limited_graph:
    case aspect::ext_oneapi_async_memory_alloc:
    case aspect::ext_oneapi_native_assert:
    case aspect::ext_oneapi_bfloat16_math_functions:
      return true;
    case aspect::emulated:
    case aspect::host_debuggable:
    case aspect::ext_oneapi_virtual_mem:
    case aspect::ext_intel_free_memory:  // On hardware, other processes hold memory too.
      return emulated;
    case aspect::fp16:
      return d.fp16;
    case aspect::fp64:
      return d.fp64;
    case aspect::atomic64:
      return d.atomic64;
    case aspect::usm_atomic_host_allocations:
      return d.concurrent_host_atomics;
    case aspect::usm_atomic_shared_allocations:
      return d.concurrent_shared_atomics;
    case aspect::ext_intel_pci_address:
      return !d.pci_address.empty();
    case aspect::ext_intel_matrix:
      return d.dpas_execution_size != 0;
    default:
      return false;
  }
}

}  // namespace

bool device::has(aspect feature) const {
  return Has(impl_->description(), impl_->platform->kind == backend::ext_syclemu_emulator, feature);
}

uint64_t detail::AspectsLackedBy(const void* description) noexcept {
  if (description == nullptr) return 0;
  // Every work-item may ask.
  thread_local const void* last = nullptr;
  thread_local uint64_t lacked = 0;
  if (description == last) return lacked;
  last = description;
  lacked = 0;
  const auto& d = *static_cast<const DeviceDescription*>(description);
  for (size_t index = 0; index < kAspectNames.size(); ++index) {
    if (!Has(d, /*emulated=*/true, static_cast<aspect>(index))) lacked |= uint64_t{1} << index;
  }
  return lacked;
}

// The answer may use the device `dev` and its description `d`.
#define SYCLEMU_ANSWER(query, ...)                                          \
  query::return_type query::Query(const sycl::device& dev) {                \
    [[maybe_unused]] const DeviceDescription& d = Impl(dev)->description(); \
    return __VA_ARGS__;                                                     \
  }

namespace info::device {
SYCLEMU_ANSWER(device_type, d.cpu ? info::device_type::cpu : info::device_type::gpu)
SYCLEMU_ANSWER(vendor_id, d.vendor_id)
SYCLEMU_ANSWER(max_compute_units, d.eu_count())
SYCLEMU_ANSWER(reference_count, 1)  // As for every device that is no sub-device.
SYCLEMU_ANSWER(max_work_item_dimensions, 3)
SYCLEMU_ANSWER(max_work_group_size, d.max_work_group_size)
SYCLEMU_ANSWER(max_num_sub_groups, d.max_work_group_size / d.sub_group_sizes.front())
SYCLEMU_ANSWER(sub_group_independent_forward_progress, false)
SYCLEMU_ANSWER(sub_group_sizes, {d.sub_group_sizes.begin(), d.sub_group_sizes.end()})
SYCLEMU_ANSWER(preferred_vector_width_char, 16)
SYCLEMU_ANSWER(preferred_vector_width_short, 8)
SYCLEMU_ANSWER(preferred_vector_width_int, 4)
SYCLEMU_ANSWER(preferred_vector_width_long, 1)
SYCLEMU_ANSWER(preferred_vector_width_long_long, 1)
SYCLEMU_ANSWER(preferred_vector_width_float, 1)
SYCLEMU_ANSWER(preferred_vector_width_double, d.fp64 ? 1 : 0)
SYCLEMU_ANSWER(preferred_vector_width_half, d.fp16 ? 8 : 0)
SYCLEMU_ANSWER(native_vector_width_char, 16)
SYCLEMU_ANSWER(native_vector_width_short, 8)
SYCLEMU_ANSWER(native_vector_width_int, 4)
SYCLEMU_ANSWER(native_vector_width_long, 1)
SYCLEMU_ANSWER(native_vector_width_long_long, 1)
SYCLEMU_ANSWER(native_vector_width_float, 1)
SYCLEMU_ANSWER(native_vector_width_double, d.fp64 ? 1 : 0)
SYCLEMU_ANSWER(native_vector_width_half, d.fp16 ? 8 : 0)
SYCLEMU_ANSWER(max_clock_frequency, d.clock_mhz)
SYCLEMU_ANSWER(address_bits, 64)
SYCLEMU_ANSWER(max_mem_alloc_size, d.max_allocation_bytes)
SYCLEMU_ANSWER(image_support, false)
SYCLEMU_ANSWER(max_read_image_args, 0)
SYCLEMU_ANSWER(max_write_image_args, 0)
SYCLEMU_ANSWER(image2d_max_height, 0)
SYCLEMU_ANSWER(image2d_max_width, 0)
SYCLEMU_ANSWER(image3d_max_height, 0)
SYCLEMU_ANSWER(image3d_max_width, 0)
SYCLEMU_ANSWER(image3d_max_depth, 0)
SYCLEMU_ANSWER(image_max_buffer_size, 0)
SYCLEMU_ANSWER(image_max_array_size, 0)
SYCLEMU_ANSWER(max_samplers, 0)
SYCLEMU_ANSWER(max_parameter_size, d.max_kernel_argument_bytes)
SYCLEMU_ANSWER(mem_base_addr_align, 8 * syclemu::runtime::kMinAlignment)
SYCLEMU_ANSWER(half_fp_config, FloatingPoint(d.fp16))
SYCLEMU_ANSWER(single_fp_config, FloatingPoint(true))
SYCLEMU_ANSWER(double_fp_config, FloatingPoint(d.fp64))
SYCLEMU_ANSWER(global_mem_cache_type, info::global_mem_cache_type::read_write)
SYCLEMU_ANSWER(global_mem_cache_line_size, 64)
SYCLEMU_ANSWER(global_mem_cache_size, d.cache_bytes)
SYCLEMU_ANSWER(global_mem_size, d.global_memory_bytes)
SYCLEMU_ANSWER(max_constant_buffer_size, d.max_allocation_bytes)
SYCLEMU_ANSWER(max_constant_args, 8)
SYCLEMU_ANSWER(local_mem_type, info::local_mem_type::local)
SYCLEMU_ANSWER(local_mem_size, d.local_memory_bytes)
SYCLEMU_ANSWER(error_correction_support, false)
SYCLEMU_ANSWER(host_unified_memory, d.integrated)
SYCLEMU_ANSWER(atomic_memory_order_capabilities, AllOrders())
SYCLEMU_ANSWER(atomic_fence_order_capabilities, AllOrders())
SYCLEMU_ANSWER(atomic_memory_scope_capabilities, AllScopes())
SYCLEMU_ANSWER(atomic_fence_scope_capabilities, AllScopes())
SYCLEMU_ANSWER(profiling_timer_resolution, 1)
SYCLEMU_ANSWER(is_endian_little, true)
SYCLEMU_ANSWER(is_available, true)
SYCLEMU_ANSWER(is_compiler_available, dev.has(aspect::online_compiler))
SYCLEMU_ANSWER(is_linker_available, dev.has(aspect::online_linker))
SYCLEMU_ANSWER(execution_capabilities, OnlyForOpenCl<return_type>("execution_capabilities"))
SYCLEMU_ANSWER(queue_profiling, dev.has(aspect::queue_profiling))
SYCLEMU_ANSWER(built_in_kernels, {})
SYCLEMU_ANSWER(built_in_kernel_ids, {})
SYCLEMU_ANSWER(platform, dev.get_platform())
SYCLEMU_ANSWER(name, d.name)
SYCLEMU_ANSWER(vendor, d.vendor)
SYCLEMU_ANSWER(driver_version, d.driver_version)
SYCLEMU_ANSWER(profile, OnlyForOpenCl<return_type>("profile"))
SYCLEMU_ANSWER(version, backend_version::Query(dev))
SYCLEMU_ANSWER(backend_version, dev.get_platform().get_info<info::platform::version>())
SYCLEMU_ANSWER(aspects, AspectsOf(dev))
SYCLEMU_ANSWER(extensions, Extensions(d))
SYCLEMU_ANSWER(printf_buffer_size, size_t{4} << 20)
SYCLEMU_ANSWER(preferred_interop_user_sync,
               OnlyForOpenCl<return_type>("preferred_interop_user_sync"))
parent_device::return_type parent_device::Query(const sycl::device& dev) {
  throw exception(errc::invalid,
                  Impl(dev)->description().name + " is not a sub-device, so it has no parent");
}
SYCLEMU_ANSWER(partition_max_sub_devices, 0)
SYCLEMU_ANSWER(partition_properties, {})
SYCLEMU_ANSWER(partition_affinity_domains, {})
SYCLEMU_ANSWER(partition_type_property, partition_property::no_partition)
SYCLEMU_ANSWER(partition_type_affinity_domain, partition_affinity_domain::not_applicable)
SYCLEMU_ANSWER(usm_device_allocations, dev.has(aspect::usm_device_allocations))
SYCLEMU_ANSWER(usm_host_allocations, dev.has(aspect::usm_host_allocations))
SYCLEMU_ANSWER(usm_shared_allocations, dev.has(aspect::usm_shared_allocations))
SYCLEMU_ANSWER(usm_system_allocations, dev.has(aspect::usm_system_allocations))
SYCLEMU_ANSWER(kernel_kernel_pipe_support, false)
}  // namespace info::device

namespace ext::intel::info::device {
SYCLEMU_ANSWER(device_id, d.device_id)
SYCLEMU_ANSWER(pci_address, d.pci_address)
SYCLEMU_ANSWER(gpu_eu_count, d.eu_count())
SYCLEMU_ANSWER(gpu_eu_simd_width, d.eu_simd_width)
SYCLEMU_ANSWER(gpu_slices, d.slices)
SYCLEMU_ANSWER(gpu_subslices_per_slice, d.subslices_per_slice)
SYCLEMU_ANSWER(gpu_eu_count_per_subslice, d.eus_per_subslice)
SYCLEMU_ANSWER(gpu_hw_threads_per_eu, d.threads_per_eu)
max_mem_bandwidth::return_type max_mem_bandwidth::Query(const sycl::device& dev) {
  throw exception(errc::feature_not_supported,
                  Impl(dev)->description().name + " lacks aspect::ext_intel_max_mem_bandwidth");
}
SYCLEMU_ANSWER(uuid, d.uuid)
SYCLEMU_ANSWER(memory_clock_rate, d.memory_clock_mhz)
SYCLEMU_ANSWER(memory_bus_width, d.memory_bus_bits)

uint64_t free_memory::Query(const sycl::device& dev) {
  const DeviceDescription& d = Impl(dev)->description();
  if (!dev.has(aspect::ext_intel_free_memory)) {
    throw exception(errc::feature_not_supported, d.name + " lacks aspect::ext_intel_free_memory");
  }
  return d.global_memory_bytes - std::min(d.global_memory_bytes, Impl(dev)->allocated_bytes.load());
}
}  // namespace ext::intel::info::device

namespace ext::intel::esimd::info::device {
SYCLEMU_ANSWER(has_2d_block_io_support, d.block_2d)
}  // namespace ext::intel::esimd::info::device

namespace ext::oneapi::info::device {
SYCLEMU_ANSWER(num_compute_units, d.eu_count() / d.eus_per_subslice)
}  // namespace ext::oneapi::info::device

namespace ext::oneapi::experimental::info::device {
SYCLEMU_ANSWER(max_global_work_groups, INT32_MAX)

std::vector<matrix::combination> matrix_combinations::Query(const sycl::device& dev) {
  std::vector<matrix::combination> all;
  sycl::detail::xmx::ForEachCombination(Impl(dev)->description().dpas_execution_size,
                                        [&all](const auto& one) { all.push_back(one); });
  return all;
}
}  // namespace ext::oneapi::experimental::info::device

}  // namespace sycl
