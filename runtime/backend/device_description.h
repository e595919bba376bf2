#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace syclemu::backend {

// A device's identity, limits and features. Every query, aspect and check reads this.
struct DeviceDescription {
  std::string name;
  std::string vendor;
  std::string driver_version;  // Shaped like 1.3.12345.
  std::string architecture;    // As ocloc names it, such as "pvc". Empty when unknown.
  uint32_t vendor_id = 0;
  uint32_t device_id = 0;
  std::array<uint8_t, 16> uuid = {};
  std::string pci_address;
  bool cpu = false;  // Otherwise a GPU.
  bool integrated = false;

  uint32_t slices = 0;
  uint32_t subslices_per_slice = 0;
  uint32_t eus_per_subslice = 0;
  uint32_t threads_per_eu = 0;
  uint32_t eu_simd_width = 0;
  uint32_t clock_mhz = 0;

  std::vector<uint32_t> sub_group_sizes;  // Ascending.
  uint32_t default_sub_group_size = 0;    // For kernels that require none.
  size_t max_work_group_size = 0;
  size_t max_esimd_work_group_size = 0;
  size_t max_kernel_argument_bytes = 0;  // What is left for the closure.

  uint64_t local_memory_bytes = 0;
  uint64_t global_memory_bytes = 0;
  uint64_t max_allocation_bytes = 0;
  uint64_t cache_bytes = 0;
  uint32_t memory_clock_mhz = 0;
  uint32_t memory_bus_bits = 0;

  bool fp16 = false;
  bool fp64 = false;
  bool atomic64 = false;
  bool host_usm_atomics = false;  // A kernel may use atomics on host USM at all.
  // Such atomics are also atomic against the host's. These two are SYCL's usm_atomic_* aspects.
  bool concurrent_host_atomics = false;
  bool concurrent_shared_atomics = false;
  bool large_grf = false;  // A kernel can have 256 registers.
  bool lsc_messages = false;
  bool block_2d = false;
  uint32_t dpas_execution_size = 0;  // Zero without dpas.
  bool dpas_tf32 = false;
  bool dpasw = false;
  uint32_t named_barriers = 0;

  uint32_t eu_count() const { return slices * subslices_per_slice * eus_per_subslice; }

  // How many work-groups of this kind run at once.
  size_t ResidentGroups(size_t items, uint32_t sub_group_size, size_t local_bytes) const {
    const size_t threads_per_group = (items - 1) / sub_group_size + 1;
    size_t per_subslice = size_t{eus_per_subslice} * threads_per_eu / threads_per_group;
    if (local_bytes != 0) {
      per_subslice = std::min<size_t>(per_subslice, local_memory_bytes / local_bytes);
    }
    return std::max<size_t>(per_subslice, 1) * slices * subslices_per_slice;
  }
};

}  // namespace syclemu::backend
