// Holds the backend's own declarations against Level Zero's headers.
#include <gtest/gtest.h>
#include <level_zero/ze_api.h>

#include <cstddef>
#include <type_traits>

#include "runtime/level_zero/api.h"

namespace syclemu::level_zero {
namespace {

#define SAME_RESULT(value, name) static_assert(ZE_RESULT_##name == (value));
SYCLEMU_ZE_RESULTS(SAME_RESULT)

static_assert(ze::kInitGpuOnly == ZE_INIT_FLAG_GPU_ONLY);
static_assert(ze::kDeviceTypeGpu == ZE_DEVICE_TYPE_GPU);
static_assert(ze::kDeviceTypeCpu == ZE_DEVICE_TYPE_CPU);
static_assert(ze::kDeviceIsIntegrated == ZE_DEVICE_PROPERTY_FLAG_INTEGRATED);
static_assert(ze::kModuleFp16 == ZE_DEVICE_MODULE_FLAG_FP16);
static_assert(ze::kModuleFp64 == ZE_DEVICE_MODULE_FLAG_FP64);
static_assert(ze::kModuleInt64Atomics == ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS);
static_assert(ze::kAccessAtomic == ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC);
static_assert(ze::kAccessConcurrent == ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT);
static_assert(ze::kAccessConcurrentAtomic == ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC);
static_assert(ze::kGroupComputes == ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE);
static_assert(ze::kQueueAsynchronous == ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS);
static_assert(ze::kPoolHostVisible == ZE_EVENT_POOL_FLAG_HOST_VISIBLE);
static_assert(ze::kPoolTimestamps == ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP);
static_assert(ze::kScopeHost == ZE_EVENT_SCOPE_FLAG_HOST);
static_assert(ze::kMemoryUnknown == ZE_MEMORY_TYPE_UNKNOWN);
static_assert(ze::kFormatSpirv == ZE_MODULE_FORMAT_IL_SPIRV);
static_assert(ze::kIndirectAccessToAll ==
              (ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST | ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
               ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED));

// Zero for what has no size: void, and what a handle points to.
template <class T>
constexpr size_t SizeOf() {
  if constexpr (requires { sizeof(std::remove_cv_t<T>[1]); }) return sizeof(T);
  return 0;
}

template <class Ours, class Theirs>
constexpr bool PassedAlike() {
  using Our = std::remove_pointer_t<Ours>;
  using Their = std::remove_pointer_t<Theirs>;
  return std::is_pointer_v<Ours> == std::is_pointer_v<Theirs> && SizeOf<Our>() == SizeOf<Their>() &&
         std::is_const_v<Our> == std::is_const_v<Their>;
}

template <class... Ours, class... Theirs>
constexpr bool SameParameters(Function<Ours...> /*ours*/, ze_result_t (* /*theirs*/)(Theirs...)) {
  return (PassedAlike<Ours, Theirs>() && ...);
}

#define SAME_FUNCTION(name, ...) static_assert(SameParameters(Function<__VA_ARGS__>{}, &::name));
SYCLEMU_ZE_FUNCTIONS(SAME_FUNCTION)

// Ours and Theirs name two structures in the scope where FIELD is used.
#define STRUCTURE(ours, theirs)   \
  using Ours = ze::ours;          \
  using Theirs = ze_##theirs##_t; \
  static_assert(sizeof(Ours) == sizeof(Theirs))
#define TYPED_STRUCTURE(ours, theirs, type_name) \
  STRUCTURE(ours, theirs);                       \
  EXPECT_EQ(Ours{}.header.type, ZE_STRUCTURE_TYPE_##type_name)
#define FIELD(ours, theirs) EXPECT_EQ(offsetof(Ours, ours), offsetof(Theirs, theirs))

TEST(Abi, DeviceProperties) {
  TYPED_STRUCTURE(DeviceProperties, device_properties, DEVICE_PROPERTIES_1_2);
  FIELD(header.next, pNext);
  FIELD(type, type);
  FIELD(vendor_id, vendorId);
  FIELD(device_id, deviceId);
  FIELD(flags, flags);
  FIELD(clock_mhz, coreClockRate);
  FIELD(max_allocation, maxMemAllocSize);
  FIELD(threads_per_eu, numThreadsPerEU);
  FIELD(eu_simd_width, physicalEUSimdWidth);
  FIELD(eus_per_subslice, numEUsPerSubslice);
  FIELD(subslices_per_slice, numSubslicesPerSlice);
  FIELD(slices, numSlices);
  FIELD(ticks_per_second, timerResolution);
  FIELD(timestamp_bits, timestampValidBits);
  FIELD(kernel_timestamp_bits, kernelTimestampValidBits);
  FIELD(uuid, uuid);
  FIELD(name, name);
}

TEST(Abi, OtherProperties) {
  {
    TYPED_STRUCTURE(DriverProperties, driver_properties, DRIVER_PROPERTIES);
    FIELD(version, driverVersion);
  }
  {
    TYPED_STRUCTURE(ComputeProperties, device_compute_properties, DEVICE_COMPUTE_PROPERTIES);
    FIELD(max_group_items, maxTotalGroupSize);
    FIELD(max_group_count, maxGroupCountX);
    FIELD(local_memory, maxSharedLocalMemory);
    FIELD(sub_group_size_count, numSubGroupSizes);
    FIELD(sub_group_sizes, subGroupSizes);
  }
  {
    TYPED_STRUCTURE(ModuleProperties, device_module_properties, DEVICE_MODULE_PROPERTIES);
    FIELD(flags, flags);
    FIELD(max_argument_bytes, maxArgumentsSize);
  }
  {
    TYPED_STRUCTURE(QueueGroupProperties, command_queue_group_properties,
                    COMMAND_QUEUE_GROUP_PROPERTIES);
    FIELD(flags, flags);
    FIELD(max_fill_pattern, maxMemoryFillPatternSize);
  }
  {
    TYPED_STRUCTURE(MemoryProperties, device_memory_properties, DEVICE_MEMORY_PROPERTIES);
    FIELD(clock_mhz, maxClockRate);
    FIELD(bus_bits, maxBusWidth);
    FIELD(bytes, totalSize);
  }
  {
    TYPED_STRUCTURE(AccessProperties, device_memory_access_properties,
                    DEVICE_MEMORY_ACCESS_PROPERTIES);
    FIELD(host, hostAllocCapabilities);
    FIELD(shared, sharedSingleDeviceAllocCapabilities);
  }
  {
    TYPED_STRUCTURE(CacheProperties, device_cache_properties, DEVICE_CACHE_PROPERTIES);
    FIELD(bytes, cacheSize);
  }
  {
    TYPED_STRUCTURE(PciProperties, pci_ext_properties, PCI_EXT_PROPERTIES);
    FIELD(domain, address.domain);
    FIELD(bus, address.bus);
    FIELD(device, address.device);
    FIELD(function, address.function);
  }
  {
    TYPED_STRUCTURE(AllocationProperties, memory_allocation_properties,
                    MEMORY_ALLOCATION_PROPERTIES);
    FIELD(type, type);
  }
  {
    TYPED_STRUCTURE(KernelProperties, kernel_properties, KERNEL_PROPERTIES);
    FIELD(max_sub_group_size, maxSubgroupSize);
    FIELD(max_sub_groups, maxNumSubgroups);
    FIELD(local_memory, localMemSize);
  }
  {
    STRUCTURE(Timestamps, kernel_timestamp_result);
    FIELD(start, global.kernelStart);
    FIELD(end, global.kernelEnd);
  }
}

TEST(Abi, Descriptors) {
  EXPECT_EQ(ze::ContextDesc{}.header.type, ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  EXPECT_EQ(ze::DeviceMemoryDesc{}.header.type, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  EXPECT_EQ(ze::HostMemoryDesc{}.header.type, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  {
    TYPED_STRUCTURE(QueueDesc, command_queue_desc, COMMAND_QUEUE_DESC);
    FIELD(group, ordinal);
    FIELD(mode, mode);
  }
  {
    TYPED_STRUCTURE(EventPoolDesc, event_pool_desc, EVENT_POOL_DESC);
    FIELD(flags, flags);
    FIELD(count, count);
  }
  {
    TYPED_STRUCTURE(EventDesc, event_desc, EVENT_DESC);
    FIELD(index, index);
    FIELD(signal_scope, signal);
    FIELD(wait_scope, wait);
  }
  {
    TYPED_STRUCTURE(ModuleDesc, module_desc, MODULE_DESC);
    FIELD(format, format);
    FIELD(bytes, inputSize);
    FIELD(input, pInputModule);
    FIELD(build_flags, pBuildFlags);
  }
  {
    TYPED_STRUCTURE(ModuleProgramDesc, module_program_exp_desc, MODULE_PROGRAM_EXP_DESC);
    FIELD(count, count);
    FIELD(bytes, inputSizes);
    FIELD(inputs, pInputModules);
  }
  {
    TYPED_STRUCTURE(KernelDesc, kernel_desc, KERNEL_DESC);
    FIELD(name, pKernelName);
  }
  {
    STRUCTURE(CopyRegion, copy_region);
    FIELD(width, width);
    FIELD(height, height);
  }
}

}  // namespace
}  // namespace syclemu::level_zero
