// The commands that a backend runs. The runtime has checked each against the device's limits, and
// sends an empty one as a Marker.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "runtime/backend/activity.h"
#include "runtime/backend/kernel.h"
#include "runtime/backend/library_call.h"

namespace syclemu::backend {

// Does nothing, and completes after its dependencies.
struct Marker {};

// Distances in bytes between the rows and between the slices of a box.
struct Pitches {
  size_t row = 0;
  size_t slice = 0;
};

// How many bytes lie from the first of a box to its last. The type is too wide to overflow.
inline __uint128_t SpanOf(const Extent& size, const Pitches& pitches) {
  return static_cast<__uint128_t>(size[2] - 1) * pitches.slice +
         static_cast<__uint128_t>(size[1] - 1) * pitches.row + size[0];
}

// What a pointer in a command refers to.
enum class Storage {
  kPointer,       // USM, or ordinary host memory.
  kBuffer,        // The device allocation of a sycl::buffer.
  kDeviceGlobal,  // A device's copy of a device_global. Only an Allocation says this.
};

// Copies a box whose size[0] counts bytes. The two sides do not overlap.
struct Copy {
  void* to;
  const void* from;
  Extent size;
  Pitches to_pitches = {};
  Pitches from_pitches = {};
  Storage to_storage = Storage::kPointer;
  Storage from_storage = Storage::kPointer;
  bool is_migration = false;  // The runtime moves a buffer's contents, unasked by the program.
};

// Repeats a pattern of any size along each row. `width` counts bytes, and is a multiple of it.
struct Fill {
  void* to;
  std::vector<std::byte> pattern;
  size_t width;
  size_t height = 1;
  size_t pitch = 0;
  Storage storage = Storage::kPointer;
};

// A hint that the device is about to use some shared USM.
struct Prefetch {
  const void* address;
  size_t bytes;
};

struct LocalBlock {
  size_t offset;
  size_t bytes;
  size_t element_bytes = 1;
};

// The memory of one accessor.
struct BufferPart {
  std::span<const std::byte> buffer;  // Or sub-buffer.
  std::span<const std::byte> range;   // From its first element to its last.
};

struct Launch {
  const Kernel* kernel;
  std::shared_ptr<const void> closure;  // kernel->closure_size bytes.
  int dimensions;
  Extent global_size;

  // For grouped kernels only.
  Extent global_offset = {{0, 0, 0}};
  Extent local_size = {{1, 1, 1}};
  size_t local_memory_bytes = 0;  // For local accessors, from offset zero.

  std::shared_ptr<ActivityCounts> activity = nullptr;  // To count into, if the backend can.
  // Where the device has placed each local accessor. The bytes above leave out any gaps.
  std::vector<LocalBlock> local_blocks = {};
  // One for each accessor. Empty if each covers a whole allocation.
  std::vector<BufferPart> buffer_parts = {};
  // For hardware, in memory that the device can read. Null if the kernel's module uses none.
  const DeviceGlobalPlace* device_globals = nullptr;
  // With use_root_sync, a counter in device memory that starts at zero.
  uint64_t* root_arrivals = nullptr;
  // Buffers for which the kernel has only read accessors. Empty if the device SharesHostMemory.
  std::vector<std::span<const std::byte>> read_only = {};
};

using Command = std::variant<Marker, Copy, Fill, Prefetch, Launch, LibraryCall>;

}  // namespace syclemu::backend
