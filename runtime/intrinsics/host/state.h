// What the emulator and the code inlined into a kernel both know of the running work-item.
#pragma once

#include <cstddef>
#include <cstdint>

namespace syclemu::intrinsics::host {

// These are types of their own so that a kernel's stores cannot alias them. The compiler can then
// keep them in registers, and vectorise the loop over work-items.
enum class Coordinate : size_t {};  // Changes from item to item.
enum class Bound : size_t {};       // Fixed along a row of items.

struct GroupState {
  Bound id[3];
  Bound count[3];
  Bound size[3];
  Bound origin[3];  // The global id of the group's first item.
  Bound offset[3];
  Bound sub_group_size;
  std::byte* local_memory;
};

struct ItemState {
  Coordinate x;
  Bound y;
  Bound z;
  // The loop over a row stops here. A group's first barrier lowers it, and fibers run the rest.
  Bound row_end;
  GroupState* group;
};

// Null outside a kernel.
extern __thread ItemState* current_item __attribute__((tls_model("initial-exec")));

}  // namespace syclemu::intrinsics::host
