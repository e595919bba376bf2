// Discovery. The two devices are shaped like a Data Center GPU Max and an Arc A770.
#include <array>
#include <cstring>

#include "tests/level_zero/driver/driver.h"
#include "tests/level_zero/driver/opencl.h"

struct _ze_driver_handle_t {};
struct _ze_context_handle_t {};

namespace syclemu::test_driver {
namespace {

// From version 1.5, which is newer than Debian's headers.
struct IpVersion {
  static constexpr uint32_t kType = 0x1000f;

  uint32_t stype;
  const void* next;
  uint32_t version;
};

_ze_driver_handle_t the_driver;
_ze_context_handle_t the_context;
std::array<_ze_device_handle_t, 2> devices = {
    {{"syclemu test driver (pvc)", 0x0bd5, 0x030f0007, 128 << 10, true},
     {"syclemu test driver (dg2)", 0x56a0, 0x030dc008, 64 << 10, false}}};

ze_result_t Init(ze_init_flags_t /*flags*/) {
  opencl::Start();
  return ZE_RESULT_SUCCESS;
}

ze_result_t DriverGet(uint32_t* count, ze_driver_handle_t* drivers) {
  return List(1, count, drivers, [](uint32_t, auto& driver) { driver = &the_driver; });
}

ze_result_t DriverGetApiVersion(ze_driver_handle_t /*driver*/, ze_api_version_t* version) {
  *version = ZE_API_VERSION_1_3;
  return ZE_RESULT_SUCCESS;
}

ze_result_t DriverGetProperties(ze_driver_handle_t /*driver*/, ze_driver_properties_t* out) {
  out->driverVersion = 0x01030000 + 30000;
  return ZE_RESULT_SUCCESS;
}

ze_result_t DriverGetExtensionProperties(ze_driver_handle_t /*driver*/, uint32_t* count,
                                         ze_driver_extension_properties_t* extensions) {
  return List(2, count, extensions, [](uint32_t i, auto& out) {
    std::strcpy(out.name, i == 0 ? ZE_GLOBAL_OFFSET_EXP_NAME : ZE_MODULE_PROGRAM_EXP_NAME);
    out.version = ZE_MAKE_VERSION(1, 0);
  });
}

ze_result_t ContextCreate(ze_driver_handle_t /*driver*/, const ze_context_desc_t* description,
                          ze_context_handle_t* context) {
  RequireType(description, ZE_STRUCTURE_TYPE_CONTEXT_DESC);
  *context = &the_context;
  return ZE_RESULT_SUCCESS;
}

ze_result_t DeviceGet(ze_driver_handle_t /*driver*/, uint32_t* count, ze_device_handle_t* out) {
  return List(devices.size(), count, out, [](uint32_t i, auto& device) { device = &devices[i]; });
}

ze_result_t DeviceGetProperties(ze_device_handle_t device, ze_device_properties_t* out) {
  out->type = ZE_DEVICE_TYPE_GPU;
  out->flags = 0;
  out->vendorId = 0x8086;
  out->deviceId = device->id;
  out->coreClockRate = 1600;
  out->maxMemAllocSize = kMaxAllocation;
  out->numThreadsPerEU = 8;
  out->physicalEUSimdWidth = 16;
  out->numEUsPerSubslice = 8;
  out->numSubslicesPerSlice = 2;
  out->numSlices = 1;
  out->timerResolution = out->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2
                             ? kTicksPerSecond
                             : 1'000'000'000 / kTicksPerSecond;
  out->timestampValidBits = 36;
  out->kernelTimestampValidBits = 32;
  std::memcpy(out->uuid.id, &device->id, sizeof device->id);
  std::strcpy(out->name, device->name);
  auto* ip = static_cast<IpVersion*>(out->pNext);
  if (ip != nullptr && ip->stype == IpVersion::kType) ip->version = device->ip_version;
  return ZE_RESULT_SUCCESS;
}

ze_result_t DeviceGetComputeProperties(ze_device_handle_t device,
                                       ze_device_compute_properties_t* out) {
  out->maxTotalGroupSize = kMaxGroupItems;
  out->maxGroupSizeX = out->maxGroupSizeY = out->maxGroupSizeZ = kMaxGroupItems;
  out->maxGroupCountX = out->maxGroupCountY = out->maxGroupCountZ = kMaxGroupCount;
  out->maxSharedLocalMemory = device->local_memory;
  out->numSubGroupSizes = 2;
  out->subGroupSizes[0] = 16;
  out->subGroupSizes[1] = 32;
  return ZE_RESULT_SUCCESS;
}

ze_result_t DeviceGetModuleProperties(ze_device_handle_t device,
                                      ze_device_module_properties_t* out) {
  out->spirvVersionSupported = ZE_MAKE_VERSION(1, 4);
  out->flags = ZE_DEVICE_MODULE_FLAG_FP16 | ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS |
               (device->fp64 ? ZE_DEVICE_MODULE_FLAG_FP64 : 0);
  out->maxArgumentsSize = kMaxArgumentBytes;
  return ZE_RESULT_SUCCESS;
}

ze_result_t DeviceGetCommandQueueGroupProperties(ze_device_handle_t /*device*/, uint32_t* count,
                                                 ze_command_queue_group_properties_t* groups) {
  return List(2, count, groups, [](uint32_t i, auto& out) {
    out.flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY |
                (i == kComputeGroup ? ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE : 0);
    out.maxMemoryFillPatternSize = i == kComputeGroup ? kMaxFillPattern : 1;
    out.numQueues = 1;
  });
}

ze_result_t DeviceGetMemoryProperties(ze_device_handle_t /*device*/, uint32_t* count,
                                      ze_device_memory_properties_t* memories) {
  return List(1, count, memories, [](uint32_t, auto& out) {
    out.maxClockRate = 3200;
    out.maxBusWidth = 64;
    out.totalSize = kMemoryBytes;
  });
}

ze_result_t DeviceGetMemoryAccessProperties(ze_device_handle_t device,
                                            ze_device_memory_access_properties_t* out) {
  // As in Intel's driver, GPUs after dg2 and pvc have atomics on host memory, but not concurrent
  // ones.
  const bool host_atomics = device->ip_version >= (12U << 22 | 70U << 14);
  out->hostAllocCapabilities =
      ZE_MEMORY_ACCESS_CAP_FLAG_RW | (host_atomics ? ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC : 0);
  out->deviceAllocCapabilities = out->sharedSingleDeviceAllocCapabilities =
      ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
  return ZE_RESULT_SUCCESS;
}

ze_result_t DeviceGetCacheProperties(ze_device_handle_t /*device*/, uint32_t* count,
                                     ze_device_cache_properties_t* caches) {
  return List(1, count, caches, [](uint32_t, auto& out) { out.cacheSize = 16 << 20; });
}

ze_result_t DevicePciGetPropertiesExt(ze_device_handle_t device, ze_pci_ext_properties_t* out) {
  out->address = {0, 0x3a + static_cast<uint32_t>(device - devices.data()), 0, 0};
  return ZE_RESULT_SUCCESS;
}

ze_result_t DeviceGetStatus(ze_device_handle_t /*device*/) { return Status(); }

ze_result_t DeviceGetGlobalTimestamps(ze_device_handle_t /*device*/, uint64_t* host,
                                      uint64_t* ticks) {
  *ticks = Ticks();
  *host = *ticks * (1'000'000'000 / kTicksPerSecond);
  return ZE_RESULT_SUCCESS;
}

}  // namespace

_ze_device_handle_t& SecondDevice() { return devices[1]; }

SYCLEMU_TABLE(Global, ze_global_dditable_t) { SYCLEMU_ENTRY(pfnInit, Init); }

SYCLEMU_TABLE(Context, ze_context_dditable_t) { SYCLEMU_ENTRY(pfnCreate, ContextCreate); }

SYCLEMU_TABLE(Driver, ze_driver_dditable_t) {
  SYCLEMU_ENTRY(pfnGet, DriverGet);
  SYCLEMU_ENTRY(pfnGetApiVersion, DriverGetApiVersion);
  SYCLEMU_ENTRY(pfnGetProperties, DriverGetProperties);
  SYCLEMU_ENTRY(pfnGetExtensionProperties, DriverGetExtensionProperties);
}

SYCLEMU_TABLE(Device, ze_device_dditable_t) {
  SYCLEMU_ENTRY(pfnGet, DeviceGet);
  SYCLEMU_ENTRY(pfnGetProperties, DeviceGetProperties);
  SYCLEMU_ENTRY(pfnGetComputeProperties, DeviceGetComputeProperties);
  SYCLEMU_ENTRY(pfnGetModuleProperties, DeviceGetModuleProperties);
  SYCLEMU_ENTRY(pfnGetCommandQueueGroupProperties, DeviceGetCommandQueueGroupProperties);
  SYCLEMU_ENTRY(pfnGetMemoryProperties, DeviceGetMemoryProperties);
  SYCLEMU_ENTRY(pfnGetMemoryAccessProperties, DeviceGetMemoryAccessProperties);
  SYCLEMU_ENTRY(pfnGetCacheProperties, DeviceGetCacheProperties);
  SYCLEMU_ENTRY(pfnPciGetPropertiesExt, DevicePciGetPropertiesExt);
  SYCLEMU_ENTRY(pfnGetStatus, DeviceGetStatus);
  SYCLEMU_ENTRY(pfnGetGlobalTimestamps, DeviceGetGlobalTimestamps);
}

}  // namespace syclemu::test_driver
