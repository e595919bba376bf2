// What can be appended to a command list. Memory is read when a command runs, unless Intel's
// driver reads it earlier.
#include <array>
#include <bit>
#include <cstring>

#include "tests/level_zero/driver/driver.h"

namespace syclemu::test_driver {
namespace {

using CommandList = ze_command_list_handle_t;

// Those of bmg, which are the largest.
constexpr size_t kLargestCpuUpload = 10 << 20;
constexpr size_t kLargestCpuDownload = 64 << 10;

// The table of version 1.6, which is newer than Debian's headers.
struct NewerTable {
  std::array<void*, 28> older;
  ze_result_t (*pfnHostSynchronize)(CommandList, uint64_t);
};
static_assert(offsetof(ze_command_list_dditable_t, pfnAppendImageCopyFromMemoryExt) ==
              offsetof(NewerTable, pfnHostSynchronize) - sizeof(void*));

void FillNewer(NewerTable* table) { SYCLEMU_ENTRY(pfnHostSynchronize, CommandListHostSynchronize); }

// Each function's `sync` is the event to signal, and the count and array of those to wait for.

ze_result_t CommandListAppendBarrier(CommandList list, auto... sync) {
  return Append(list, {}, sync...);
}

// Intel's driver serves a plain copy of ordinary host memory inside the append, if it can: a small
// one for device memory by the CPU, and one that waits for no event through a staging buffer.
ze_result_t CommandListAppendMemoryCopy(CommandList list, void* to, const void* from, size_t bytes,
                                        ze_event_handle_t signal, uint32_t wait_count,
                                        ze_event_handle_t* waits) {
  Require(bytes != 0, "a copy must not be empty");
  Allocation* const target = Reach(DeviceOf(list), to, bytes);
  Allocation* const source = Reach(DeviceOf(list), from, bytes);
  Command command = {[=] { std::memcpy(to, from, bytes); }, {target, source}};
  bool blocks = false;
  if (source == nullptr && target != nullptr) {
    blocks = target->type == ZE_MEMORY_TYPE_DEVICE && bytes <= kLargestCpuUpload;
    if (!blocks && wait_count == 0) {
      command.run = [to, staged = std::string(static_cast<const char*>(from), bytes)] {
        staged.copy(static_cast<char*>(to), staged.size());
      };
    }
  } else if (source != nullptr && target == nullptr) {
    blocks =
        (source->type == ZE_MEMORY_TYPE_DEVICE && bytes <= kLargestCpuDownload) || wait_count == 0;
  }
  const ze_result_t result = Append(list, std::move(command), signal, wait_count, waits);
  return blocks && result == ZE_RESULT_SUCCESS ? Drain(list) : result;
}

// One side of a region copy.
struct Rows {
  Rows(const void* base, const ze_copy_region_t& region, size_t row_pitch)
      : first(static_cast<std::byte*>(const_cast<void*>(base)) + region.originY * row_pitch +
              region.originX),
        pitch(row_pitch),
        bytes((region.height - 1) * row_pitch + region.width) {
    Require(region.width != 0 && region.height != 0 && region.width <= pitch && region.depth == 0,
            "a region must be 2D, not empty, and no wider than its pitch");
  }

  std::byte* first;
  size_t pitch;
  size_t bytes;
};

ze_result_t CommandListAppendMemoryCopyRegion(CommandList list, void* to_base,
                                              const ze_copy_region_t* to_region, uint32_t to_pitch,
                                              uint32_t /*to_slice*/, const void* from_base,
                                              const ze_copy_region_t* from_region,
                                              uint32_t from_pitch, uint32_t /*from_slice*/,
                                              auto... sync) {
  const uint32_t width = to_region->width;
  const uint32_t height = to_region->height;
  Require(width == from_region->width && height == from_region->height,
          "the two regions of a copy must have one size");
  const Rows to(to_base, *to_region, to_pitch);
  const Rows from(from_base, *from_region, from_pitch);
  const auto run = [=] {
    for (size_t y = 0; y < height; ++y) {
      std::memcpy(to.first + y * to.pitch, from.first + y * from.pitch, width);
    }
  };
  ze_device_handle_t device = DeviceOf(list);
  return Append(list,
                {run, {Reach(device, to.first, to.bytes), Reach(device, from.first, from.bytes)}},
                sync...);
}

ze_result_t CommandListAppendMemoryFill(CommandList list, void* to, const void* pattern,
                                        size_t pattern_bytes, size_t bytes, auto... sync) {
  Require(std::has_single_bit(pattern_bytes) && pattern_bytes <= kMaxFillPattern,
          "a fill's pattern must be a power of two within the engine's limit");
  Require(reinterpret_cast<uintptr_t>(to) % pattern_bytes == 0 && bytes % pattern_bytes == 0,
          "a fill's address and size must be multiples of its pattern");
  Allocation* allocation = Reach(DeviceOf(list), to, bytes);
  Require(allocation != nullptr, "a device cannot fill ordinary host memory");
  const auto run = [=] {
    for (size_t done = 0; done < bytes; done += pattern_bytes) {
      std::memcpy(static_cast<std::byte*>(to) + done, pattern, pattern_bytes);
    }
  };
  KeepPattern(list);
  return Append(list, {run, {allocation}}, sync...);
}

ze_result_t CommandListAppendMemoryPrefetch(CommandList list, const void* address, size_t bytes) {
  Allocation* allocation = Reach(DeviceOf(list), address, bytes);
  Require(allocation != nullptr, "a device cannot prefetch ordinary host memory");
  return Append(list, {[] {}, {allocation}}, nullptr, 0, nullptr);
}

ze_result_t CommandListAppendLaunchKernel(CommandList list, ze_kernel_handle_t kernel,
                                          const ze_group_count_t* count, auto... sync) {
  return Append(list, LaunchCommand(DeviceOf(list), kernel, *count), sync...);
}

}  // namespace

SYCLEMU_TABLE(CommandList, ze_command_list_dditable_t) {
  SYCLEMU_ENTRY(pfnCreateImmediate, CommandListCreateImmediate);
  SYCLEMU_ENTRY(pfnAppendBarrier, CommandListAppendBarrier);
  SYCLEMU_ENTRY(pfnAppendMemoryCopy, CommandListAppendMemoryCopy);
  SYCLEMU_ENTRY(pfnAppendMemoryCopyRegion, CommandListAppendMemoryCopyRegion);
  SYCLEMU_ENTRY(pfnAppendMemoryFill, CommandListAppendMemoryFill);
  SYCLEMU_ENTRY(pfnAppendMemoryPrefetch, CommandListAppendMemoryPrefetch);
  SYCLEMU_ENTRY(pfnAppendLaunchKernel, CommandListAppendLaunchKernel);
  FillNewer(reinterpret_cast<NewerTable*>(table));  // The pinned loader's table has room.
}

}  // namespace syclemu::test_driver
