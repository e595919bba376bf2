// What the emulator and the code inlined into a kernel both know of the running work-item.
#pragma once

#include <cstddef>
#include <cstdint>

namespace syclemu::backend {
struct DeviceDescription;
}  // namespace syclemu::backend

namespace syclemu::intrinsics::host {

// What uninitialised memory holds: a NaN in every floating-point type, and an unlikely integer.
inline constexpr uint64_t kPoison = 0xffa5ffa5ffa5ffa5;

struct ItemState;

// In a kernel without work-groups each item is a group of one, and `origin` is its position.
struct GroupState {
  size_t id[3];
  size_t count[3];
  size_t size[3];
  size_t origin[3];  // The global id of the group's first item.
  size_t offset[3];
  size_t item_count;
  size_t sub_group_shift;  // The sub-group size is two to this power.
  std::byte* local_memory;
  int dimensions;
  size_t groups_left;  // How many more the kernel's own loop goes on to.

  size_t local_memory_bytes;  // How much of it is in use.
  const backend::DeviceDescription* device;
  // By linear local id, once the group has moved to fibers: the items that have started and not
  // yet ended. The other entries are null.
  ItemState** items;
};

struct ItemState {
  size_t x;  // With y and z, the local id.
  size_t y;
  size_t z;
  size_t row_end;  // The loop over a row stops here. A group's first barrier lowers it.
  GroupState* group;
  void* context;   // While the item is suspended, its fcontext_t.
  uint32_t index;  // The linear local id, in the vector form and once the group is on fibers.
  bool alone;      // The loop does not go on to the next row.
  bool stays;      // Between items, its fiber waits inside the loop. See EndItem in services.h.
};

// Null outside a kernel.
extern __thread ItemState* current_item __attribute__((tls_model("initial-exec")));

}  // namespace syclemu::intrinsics::host
