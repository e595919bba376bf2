// What the emulator and the code inlined into a kernel both know of the running work-item.
#pragma once

#include <cstddef>
#include <cstdint>

namespace syclemu::backend {
struct DeviceDescription;
}  // namespace syclemu::backend

namespace syclemu::intrinsics::host {

// These are types of their own so that a kernel's stores cannot alias them. The compiler can then
// keep them in registers, and vectorise the loop over work-items.
enum class Coordinate : size_t {};  // Changes from item to item.
enum class Bound : size_t {};       // Fixed along a row of items.

// An optimised loop may leave this in place of its position along the row; see row_loop.h.
inline constexpr size_t kAskTheLoop = ~size_t{0};

struct ItemState;

// In a kernel without work-groups each item is a group of one, and `origin` is its position.
struct GroupLayout {
  Bound id[3];
  Bound count[3];
  Bound size[3];
  Bound origin[3];  // The global id of the group's first item.
  Bound offset[3];
  Bound item_count;
  Bound sub_group_shift;  // The sub-group size is two to this power.
  std::byte* local_memory;
};

struct GroupState : GroupLayout {
  int dimensions;
  Bound groups_left;  // How many more the kernel's own loop goes on to.
  size_t (*ask_the_loop)();

  size_t local_memory_bytes;  // How much of it is in use.
  const backend::DeviceDescription* device;
  // By linear local id, once the group has moved to fibers: the items that have started and not
  // yet ended. The other entries are null.
  ItemState** items;
};

struct ItemState {
  Coordinate x;  // With y and z, the local id.
  Bound y;
  Bound z;
  Bound row_end;  // The loop over a row stops here. A group's first barrier lowers it.
  GroupState* group;
  void* context;   // While the item is suspended, its fcontext_t.
  uint32_t index;  // The linear local id, once the group has moved to fibers.
  bool alone;      // The loop does not go on to the next row.
  bool stays;      // Between items, its fiber waits inside the loop. See EndItem in services.h.
};

// Null outside a kernel.
extern __thread ItemState* current_item __attribute__((tls_model("initial-exec")));

}  // namespace syclemu::intrinsics::host
