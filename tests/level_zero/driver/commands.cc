// What can be appended to a command list. Memory is read when a command runs, never before.
#include <bit>
#include <cstring>

#include "tests/level_zero/driver/driver.h"

namespace syclemu::test_driver {
namespace {

using CommandList = ze_command_list_handle_t;

// Each function's `sync` is the event to signal, and the count and array of those to wait for.

ze_result_t CommandListAppendBarrier(CommandList list, auto... sync) {
  return Append(list, {}, sync...);
}

ze_result_t CommandListAppendMemoryCopy(CommandList list, void* to, const void* from, size_t bytes,
                                        auto... sync) {
  Require(bytes != 0, "a copy must not be empty");
  return Append(list,
                {[=] { std::memcpy(to, from, bytes); },
                 {Reach(DeviceOf(list), to, bytes), Reach(DeviceOf(list), from, bytes)}},
                sync...);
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
}

}  // namespace syclemu::test_driver
