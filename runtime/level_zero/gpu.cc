#include "runtime/level_zero/gpu.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <string>

#include "runtime/backend/architecture.h"
#include "runtime/level_zero/api.h"

namespace syclemu::level_zero {
namespace {

void DescribeIdentity(ze::Driver driver, Gpu& gpu) {
  ze::IpVersion ip{};
  ze::DeviceProperties properties{};
  properties.header.next = &ip;
  Api().zeDeviceGetProperties(gpu.device, &properties);
  const uint32_t version = Query(Api().zeDriverGetProperties, driver).version;

  backend::DeviceDescription& description = gpu.description;
  if (const auto* known = backend::FindArchitecture(ip.version)) Describe(*known, description);
  description.name = properties.name.data();
  description.vendor = properties.vendor_id == 0x8086 ? "Intel(R) Corporation" : "unknown";
  description.driver_version = std::to_string(version >> 24) + "." +
                               std::to_string(version >> 16 & 0xff) + "." +
                               std::to_string(version & 0xffff);
  description.vendor_id = properties.vendor_id;
  description.device_id = properties.device_id;
  description.uuid = properties.uuid;
  description.integrated = (properties.flags & ze::kDeviceIsIntegrated) != 0;
  description.slices = properties.slices;
  description.subslices_per_slice = properties.subslices_per_slice;
  description.eus_per_subslice = properties.eus_per_subslice;
  description.threads_per_eu = properties.threads_per_eu;
  description.eu_simd_width = properties.eu_simd_width;
  description.clock_mhz = properties.clock_mhz;
  description.max_allocation_bytes = properties.max_allocation;

  const uint32_t bits = std::min(properties.timestamp_bits, properties.kernel_timestamp_bits);
  gpu.timestamp_mask = bits < 64 ? (uint64_t{1} << bits) - 1 : std::numeric_limits<uint64_t>::max();
  gpu.nanoseconds_per_tick = 1e9 / static_cast<double>(properties.ticks_per_second);
}

// Empty when the driver lacks the extension, or the device is on no PCI bus.
std::string PciAddress(ze::Device device) {
  ze::PciProperties pci{};
  if (Api().zeDevicePciGetPropertiesExt.unchecked(device, &pci) != ze::Result::SUCCESS) return "";
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), "%04x:%02x:%02x.%x", pci.domain, pci.bus, pci.device,
                pci.function);
  return text.data();
}

void DescribeKernelLimits(Gpu& gpu) {
  backend::DeviceDescription& description = gpu.description;
  const auto compute = Query(Api().zeDeviceGetComputeProperties, gpu.device);
  std::copy_n(compute.sub_group_sizes.begin(), compute.sub_group_size_count,
              std::back_inserter(description.sub_group_sizes));
  std::ranges::sort(description.sub_group_sizes);
  if (description.default_sub_group_size == 0) {
    description.default_sub_group_size = std::ranges::max(compute.sub_group_sizes);
  }
  description.max_work_group_size = compute.max_group_items;
  description.max_esimd_work_group_size = compute.max_group_items;  // The portable form's limit.
  description.local_memory_bytes = compute.local_memory;
  gpu.max_group_count = compute.max_group_count;

  const auto module = Query(Api().zeDeviceGetModuleProperties, gpu.device);
  description.max_kernel_argument_bytes = module.max_argument_bytes - backend::kHiddenArgumentBytes;
  description.fp16 = (module.flags & ze::kModuleFp16) != 0;
  description.fp64 = (module.flags & ze::kModuleFp64) != 0;
  description.atomic64 = (module.flags & ze::kModuleInt64Atomics) != 0;
}

void DescribeMemory(Gpu& gpu) {
  backend::DeviceDescription& description = gpu.description;
  for (const auto& memory :
       Enumerate<ze::MemoryProperties>(Api().zeDeviceGetMemoryProperties, gpu.device)) {
    description.global_memory_bytes += memory.bytes;
    description.memory_clock_mhz = memory.clock_mhz;
    description.memory_bus_bits = memory.bus_bits;
  }
  for (const auto& cache :
       Enumerate<ze::CacheProperties>(Api().zeDeviceGetCacheProperties, gpu.device)) {
    description.cache_bytes = std::max<uint64_t>(description.cache_bytes, cache.bytes);
  }
  const auto access = Query(Api().zeDeviceGetMemoryAccessProperties, gpu.device);
  gpu.migrates_shared_memory =
      !description.integrated && (access.shared & ze::kAccessConcurrent) == 0;
  description.host_usm_atomics = (access.host & ze::kAccessAtomic) != 0;
  description.concurrent_host_atomics = (access.host & ze::kAccessConcurrentAtomic) != 0;
  description.concurrent_shared_atomics = (access.shared & ze::kAccessConcurrentAtomic) != 0;
}

void FindComputeGroup(Gpu& gpu) {
  const auto groups =
      Enumerate<ze::QueueGroupProperties>(Api().zeDeviceGetCommandQueueGroupProperties, gpu.device);
  const auto found = std::ranges::find_if(
      groups, [](const auto& group) { return (group.flags & ze::kGroupComputes) != 0; });
  if (found == groups.end()) {
    throw backend::Error(backend::Error::Code::kRuntime,
                         "Level Zero: " + gpu.description.name + " has no compute engine");
  }
  gpu.compute_group = static_cast<uint32_t>(found - groups.begin());
  gpu.max_fill_pattern = found->max_fill_pattern;
}

}  // namespace

Gpu DescribeGpu(ze::Driver driver, ze::Context context, ze::Device device) {
  Gpu gpu;
  gpu.context = context;
  gpu.device = device;
  gpu.description.pci_address = PciAddress(device);
  DescribeIdentity(driver, gpu);
  DescribeKernelLimits(gpu);
  DescribeMemory(gpu);
  FindComputeGroup(gpu);
  return gpu;
}

}  // namespace syclemu::level_zero
