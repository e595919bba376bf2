// Intel's and oneAPI's further device queries.
#pragma once

#include <array>
#include <cstdint>
#include <sycl/info/info_desc.hpp>

namespace sycl {

namespace ext::intel::info::device {
SYCLEMU_INFO(device, device_id, uint32_t);
SYCLEMU_INFO(device, pci_address, std::string);
SYCLEMU_INFO(device, gpu_eu_count, uint32_t);
SYCLEMU_INFO(device, gpu_eu_simd_width, uint32_t);
SYCLEMU_INFO(device, gpu_slices, uint32_t);
SYCLEMU_INFO(device, gpu_subslices_per_slice, uint32_t);
SYCLEMU_INFO(device, gpu_eu_count_per_subslice, uint32_t);
SYCLEMU_INFO(device, gpu_hw_threads_per_eu, uint32_t);
SYCLEMU_INFO(device, max_mem_bandwidth, uint64_t);
SYCLEMU_INFO(device, uuid, std::array<unsigned char, 16>);
SYCLEMU_INFO(device, free_memory, uint64_t);
SYCLEMU_INFO(device, memory_clock_rate, uint32_t);
SYCLEMU_INFO(device, memory_bus_width, uint32_t);
}  // namespace ext::intel::info::device

namespace ext::intel::esimd::info::device {
SYCLEMU_INFO(device, has_2d_block_io_support, bool);
}  // namespace ext::intel::esimd::info::device

namespace ext::oneapi::info::device {
SYCLEMU_INFO(device, num_compute_units, size_t);  // Xe cores.
}  // namespace ext::oneapi::info::device

namespace ext::oneapi::experimental::info::device {
SYCLEMU_INFO(device, max_global_work_groups, size_t);

template <int Dimensions>
struct max_work_groups {
  using return_type = id<Dimensions>;
  // DPC++'s limit. Kokkos and others keep the answer in an int.
  static return_type Query(const sycl::device&) { return return_type() + INT32_MAX; }
};
}  // namespace ext::oneapi::experimental::info::device

// Deprecated spellings.
namespace info::device {
using ext_intel_device_id = ext::intel::info::device::device_id;
using ext_intel_pci_address = ext::intel::info::device::pci_address;
using ext_intel_gpu_eu_count = ext::intel::info::device::gpu_eu_count;
using ext_intel_gpu_eu_simd_width = ext::intel::info::device::gpu_eu_simd_width;
using ext_intel_gpu_slices = ext::intel::info::device::gpu_slices;
using ext_intel_gpu_subslices_per_slice = ext::intel::info::device::gpu_subslices_per_slice;
using ext_intel_gpu_eu_count_per_subslice = ext::intel::info::device::gpu_eu_count_per_subslice;
using ext_intel_gpu_hw_threads_per_eu = ext::intel::info::device::gpu_hw_threads_per_eu;
using ext_intel_max_mem_bandwidth = ext::intel::info::device::max_mem_bandwidth;
using ext_intel_device_info_uuid = ext::intel::info::device::uuid;
using ext_intel_free_memory = ext::intel::info::device::free_memory;
using ext_intel_memory_clock_rate = ext::intel::info::device::memory_clock_rate;
using ext_intel_memory_bus_width = ext::intel::info::device::memory_bus_width;
}  // namespace info::device

}  // namespace sycl
