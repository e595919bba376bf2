// The part of Level Zero's binary interface that the backend uses, so that building needs no Level
// Zero package. tests/level_zero/abi_test.cc holds it against the real headers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace syclemu::level_zero::ze {

using Driver = struct OpaqueDriver*;
using Device = struct OpaqueDevice*;
using Context = struct OpaqueContext*;
using CommandList = struct OpaqueCommandList*;
using EventPool = struct OpaqueEventPool*;
using Event = struct OpaqueEvent*;
using Module = struct OpaqueModule*;
using BuildLog = struct OpaqueBuildLog*;
using Kernel = struct OpaqueKernel*;

// Each result's value, and its name after ZE_RESULT_.
#define SYCLEMU_ZE_RESULTS(X)                         \
  X(0, SUCCESS)                                       \
  X(1, NOT_READY)                                     \
  X(0x70000001, ERROR_DEVICE_LOST)                    \
  X(0x70000002, ERROR_OUT_OF_HOST_MEMORY)             \
  X(0x70000003, ERROR_OUT_OF_DEVICE_MEMORY)           \
  X(0x70000004, ERROR_MODULE_BUILD_FAILURE)           \
  X(0x70000005, ERROR_MODULE_LINK_FAILURE)            \
  X(0x70000006, ERROR_DEVICE_REQUIRES_RESET)          \
  X(0x70000007, ERROR_DEVICE_IN_LOW_POWER_STATE)      \
  X(0x70010000, ERROR_INSUFFICIENT_PERMISSIONS)       \
  X(0x70010001, ERROR_NOT_AVAILABLE)                  \
  X(0x70020000, ERROR_DEPENDENCY_UNAVAILABLE)         \
  X(0x78000001, ERROR_UNINITIALIZED)                  \
  X(0x78000002, ERROR_UNSUPPORTED_VERSION)            \
  X(0x78000003, ERROR_UNSUPPORTED_FEATURE)            \
  X(0x78000004, ERROR_INVALID_ARGUMENT)               \
  X(0x78000005, ERROR_INVALID_NULL_HANDLE)            \
  X(0x78000006, ERROR_HANDLE_OBJECT_IN_USE)           \
  X(0x78000007, ERROR_INVALID_NULL_POINTER)           \
  X(0x78000008, ERROR_INVALID_SIZE)                   \
  X(0x78000009, ERROR_UNSUPPORTED_SIZE)               \
  X(0x7800000a, ERROR_UNSUPPORTED_ALIGNMENT)          \
  X(0x7800000b, ERROR_INVALID_SYNCHRONIZATION_OBJECT) \
  X(0x7800000c, ERROR_INVALID_ENUMERATION)            \
  X(0x7800000d, ERROR_UNSUPPORTED_ENUMERATION)        \
  X(0x7800000e, ERROR_UNSUPPORTED_IMAGE_FORMAT)       \
  X(0x7800000f, ERROR_INVALID_NATIVE_BINARY)          \
  X(0x78000010, ERROR_INVALID_GLOBAL_NAME)            \
  X(0x78000011, ERROR_INVALID_KERNEL_NAME)            \
  X(0x78000012, ERROR_INVALID_FUNCTION_NAME)          \
  X(0x78000013, ERROR_INVALID_GROUP_SIZE_DIMENSION)   \
  X(0x78000014, ERROR_INVALID_GLOBAL_WIDTH_DIMENSION) \
  X(0x78000015, ERROR_INVALID_KERNEL_ARGUMENT_INDEX)  \
  X(0x78000016, ERROR_INVALID_KERNEL_ARGUMENT_SIZE)   \
  X(0x78000017, ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE) \
  X(0x78000018, ERROR_INVALID_MODULE_UNLINKED)        \
  X(0x78000019, ERROR_INVALID_COMMAND_LIST_TYPE)      \
  X(0x7800001a, ERROR_OVERLAPPING_REGIONS)            \
  X(0x7ffffffe, ERROR_UNKNOWN)

enum class Result : uint32_t {
#define SYCLEMU_ZE_ENUMERATOR(value, name) name = (value),
  SYCLEMU_ZE_RESULTS(SYCLEMU_ZE_ENUMERATOR)
#undef SYCLEMU_ZE_ENUMERATOR
};

constexpr uint32_t kInitGpuOnly = 1;
constexpr uint32_t kDeviceTypeGpu = 1;
constexpr uint32_t kDeviceTypeCpu = 2;
constexpr uint32_t kDeviceIsIntegrated = 1;
constexpr uint32_t kModuleFp16 = 1;
constexpr uint32_t kModuleFp64 = 2;
constexpr uint32_t kModuleInt64Atomics = 4;
constexpr uint32_t kAccessAtomic = 2;
constexpr uint32_t kAccessConcurrent = 4;
constexpr uint32_t kAccessConcurrentAtomic = 8;
constexpr uint32_t kGroupComputes = 1;
constexpr uint32_t kQueueAsynchronous = 2;
constexpr uint32_t kPoolHostVisible = 1;
constexpr uint32_t kPoolTimestamps = 4;
constexpr uint32_t kScopeHost = 4;
constexpr uint32_t kMemoryUnknown = 0;
constexpr uint32_t kFormatSpirv = 0;
constexpr uint32_t kIndirectAccessToAll = 7;

// How every descriptor and property structure starts.
template <uint32_t kType>
struct Header {
  uint32_t type = kType;
  void* next = nullptr;
};

struct DriverProperties {
  Header<0x1> header;
  std::array<uint8_t, 16> uuid;
  uint32_t version;
};

struct DeviceProperties {
  Header<0x20006> header;  // The form of version 1.2, whose timer counts ticks a second.
  uint32_t type, vendor_id, device_id, flags, subdevice_id, clock_mhz;
  uint64_t max_allocation;
  uint32_t max_contexts, max_priority;
  uint32_t threads_per_eu, eu_simd_width, eus_per_subslice, subslices_per_slice, slices;
  uint64_t ticks_per_second;
  uint32_t timestamp_bits, kernel_timestamp_bits;
  std::array<uint8_t, 16> uuid;
  std::array<char, 256> name;
};

struct IpVersion {
  Header<0x1000f> header;
  uint32_t version;
};

struct ComputeProperties {
  Header<0x4> header;
  uint32_t max_group_items;
  std::array<uint32_t, 3> max_group_size, max_group_count;
  uint32_t local_memory, sub_group_size_count;
  std::array<uint32_t, 8> sub_group_sizes;
};

struct ModuleProperties {
  Header<0x5> header;
  uint32_t spirv_version, flags, fp16_flags, fp32_flags, fp64_flags;
  uint32_t max_argument_bytes, printf_bytes;
  std::array<uint8_t, 16> native_uuid;
};

struct QueueGroupProperties {
  Header<0x6> header;
  uint32_t flags;
  size_t max_fill_pattern;
  uint32_t queues;
};

struct MemoryProperties {
  Header<0x7> header;
  uint32_t flags, clock_mhz, bus_bits;
  uint64_t bytes;
  std::array<char, 256> name;
};

struct AccessProperties {
  Header<0x8> header;
  uint32_t host, device, shared, shared_cross_device, system;
};

struct CacheProperties {
  Header<0x9> header;
  uint32_t flags;
  size_t bytes;
};

struct PciProperties {
  Header<0x10008> header;
  uint32_t domain, bus, device, function;
  int32_t generation, lanes;
  int64_t bandwidth;
};

struct AllocationProperties {
  Header<0x17> header;
  uint32_t type;
  uint64_t id, page_size;
};

struct KernelProperties {
  Header<0x1e> header;
  uint32_t arguments;
  std::array<uint32_t, 3> required_group_size;
  uint32_t required_sub_groups, required_sub_group_size, max_sub_group_size, max_sub_groups;
  uint32_t local_memory, private_memory, spill_memory;
  std::array<uint8_t, 32> uuid;
};

struct ContextDesc {
  Header<0xd> header;
  uint32_t flags;
};

struct QueueDesc {
  Header<0xe> header;
  uint32_t group, index, flags, mode, priority;
};

struct EventPoolDesc {
  Header<0x10> header;
  uint32_t flags, count;
};

struct EventDesc {
  Header<0x11> header;
  uint32_t index, signal_scope, wait_scope;
};

struct DeviceMemoryDesc {
  Header<0x15> header;
  uint32_t flags, ordinal;
};

struct HostMemoryDesc {
  Header<0x16> header;
  uint32_t flags;
};

struct ModuleDesc {
  Header<0x1b> header;
  uint32_t format;
  size_t bytes;
  const void* input;
  const char* build_flags;
  const void* constants;
};

struct ModuleProgramDesc {
  Header<0x20002> header;
  uint32_t count;
  const size_t* bytes;
  const void* const* inputs;
  const char* const* build_flags;
  const void* const* constants;
};

struct KernelDesc {
  Header<0x1d> header;
  uint32_t flags;
  const char* name;
};

struct CopyRegion {
  uint32_t x, y, z, width, height, depth;
};

using GroupCount = std::array<uint32_t, 3>;

struct Timestamps {
  uint64_t start, end, context_start, context_end;
};

}  // namespace syclemu::level_zero::ze
