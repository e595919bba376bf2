// USM. Addresses are never used twice, and new memory is not zero.
#include <sys/mman.h>

#include <chrono>
#include <cstring>
#include <map>
#include <thread>

#include "tests/level_zero/driver/driver.h"

namespace syclemu::test_driver {
namespace {

constexpr size_t kPage = 4096;
constexpr size_t kMaxAlignment = size_t{64} << 10;
constexpr size_t kPoisonedBytes = size_t{1} << 20;

class Arena {
 public:
  std::byte* Take(size_t bytes, size_t alignment) {
    // The gap keeps a pointer past one allocation's end out of the next.
    const size_t start = used_ + kPage;
    const size_t padding = -reinterpret_cast<uintptr_t>(base_ + start) % std::max(alignment, kPage);
    used_ = start + padding + (bytes + kPage - 1) / kPage * kPage;
    Require(used_ <= kBytes, "its address space is used up");
    return base_ + start + padding;
  }

  bool Holds(const void* address) const { return address >= base_ && address < base_ + kBytes; }

  void Map(bool mapped) {
    if (mapped != mapped_) mprotect(base_, kBytes, mapped ? PROT_READ | PROT_WRITE : PROT_NONE);
    mapped_ = mapped;
  }
  bool mapped() const { return mapped_; }

 private:
  static constexpr size_t kBytes = size_t{1} << 38;

  std::byte* const base_ = static_cast<std::byte*>(
      mmap(nullptr, kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  size_t used_ = 0;
  bool mapped_ = false;
};

Arena device_arena;
Arena host_arena;
auto& allocations = *new std::map<const void*, Allocation>;
size_t allocated_bytes = 0;

ze_result_t Allocate(ze_memory_type_t type, ze_device_handle_t device, size_t bytes,
                     size_t alignment, void** address) {
  if (bytes > kMaxAllocation) return ZE_RESULT_ERROR_UNSUPPORTED_SIZE;
  if (alignment > kMaxAlignment) return ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT;
  if (allocated_bytes + bytes > kMemoryBytes) return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
  Arena& arena = type == ZE_MEMORY_TYPE_DEVICE ? device_arena : host_arena;
  std::byte* const start = arena.Take(bytes, alignment);
  const bool stays_mapped = arena.mapped() || type != ZE_MEMORY_TYPE_DEVICE;
  arena.Map(true);
  std::memset(start, 0xcd, std::min(bytes, kPoisonedBytes));
  arena.Map(stays_mapped);
  allocations[start] = {start, bytes, type, device};
  allocated_bytes += bytes;
  *address = start;
  return ZE_RESULT_SUCCESS;
}

ze_result_t MemAllocHost(ze_context_handle_t /*context*/, const ze_host_mem_alloc_desc_t* host,
                         size_t bytes, size_t alignment, void** address) {
  RequireType(host, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  return Allocate(ZE_MEMORY_TYPE_HOST, nullptr, bytes, alignment, address);
}

ze_result_t MemAllocDevice(ze_context_handle_t /*context*/, const ze_device_mem_alloc_desc_t* local,
                           size_t bytes, size_t alignment, ze_device_handle_t device,
                           void** address) {
  RequireType(local, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  return Allocate(ZE_MEMORY_TYPE_DEVICE, device, bytes, alignment, address);
}

ze_result_t MemAllocShared(ze_context_handle_t /*context*/,
                           const ze_device_mem_alloc_desc_t* /*local*/,
                           const ze_host_mem_alloc_desc_t* /*host*/, size_t bytes, size_t alignment,
                           ze_device_handle_t device, void** address) {
  return Allocate(ZE_MEMORY_TYPE_SHARED, device, bytes, alignment, address);
}

ze_result_t MemFree(ze_context_handle_t /*context*/, void* address) {
  const auto found = allocations.find(address);
  Require(found != allocations.end(), "only an allocation can be freed");
  const Allocation& allocation = found->second;
  Require(allocation.users == 0 || Status() != ZE_RESULT_SUCCESS,
          "memory must not be freed while a command uses it");
  madvise(address, allocation.bytes, MADV_DONTNEED);
  allocated_bytes -= allocation.bytes;
  allocations.erase(found);
  return ZE_RESULT_SUCCESS;
}

ze_result_t MemGetAllocProperties(ze_context_handle_t /*context*/, const void* address,
                                  ze_memory_allocation_properties_t* out,
                                  ze_device_handle_t* device) {
  const Allocation* allocation = FindAllocation(address);
  out->type = allocation != nullptr ? allocation->type : ZE_MEMORY_TYPE_UNKNOWN;
  if (device != nullptr && allocation != nullptr) *device = allocation->device;
  return ZE_RESULT_SUCCESS;
}

}  // namespace

Allocation* FindAllocation(const void* address) {
  const auto after = allocations.upper_bound(address);
  if (after == allocations.begin()) return nullptr;
  Allocation& allocation = std::prev(after)->second;
  return address < allocation.start + allocation.bytes ? &allocation : nullptr;
}

Allocation* Reach(ze_device_handle_t device, const void* address, size_t bytes) {
  Allocation* allocation = FindAllocation(address);
  if (allocation == nullptr) {
    Require(!device_arena.Holds(address) && !host_arena.Holds(address),
            "a command must not use freed memory");
    return nullptr;
  }
  Require(static_cast<const std::byte*>(address) + bytes <= allocation->start + allocation->bytes,
          "a command must stay within its allocation");
  Require(allocation->device == nullptr || allocation->device == device,
          "a device cannot reach another device's memory");
  return allocation;
}

void MapDeviceMemory(bool mapped) { device_arena.Map(mapped); }

void MigrateSharedMemory() {
  for (const auto& [address, allocation] : allocations) {
    if (!allocation.migrates_slowly) continue;
    const std::vector copy(allocation.start, allocation.start + allocation.bytes);
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    std::ranges::copy(copy, allocation.start);
  }
}

SYCLEMU_TABLE(Mem, ze_mem_dditable_t) {
  SYCLEMU_ENTRY(pfnAllocHost, MemAllocHost);
  SYCLEMU_ENTRY(pfnAllocDevice, MemAllocDevice);
  SYCLEMU_ENTRY(pfnAllocShared, MemAllocShared);
  SYCLEMU_ENTRY(pfnFree, MemFree);
  SYCLEMU_ENTRY(pfnGetAllocProperties, MemGetAllocProperties);
}

}  // namespace syclemu::test_driver
