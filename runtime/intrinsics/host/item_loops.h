// The item form's loops over work-items. They are compiled with the kernel, which is inlined into
// them. A work-item that has to wait cuts its loop short by lowering `row_end` and setting `alone`.
#pragma once

#include <cstddef>

#include "runtime/backend/kernel.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/state.h"
#include "runtime/intrinsics/kernel_entry.h"

namespace syclemu::intrinsics::host {

// Keeps an item's stores inside the item, where --check can give their lines.
SYCLEMU_INLINE void EndOfItem() {
#ifdef SYCLEMU_CHECK
  asm volatile("" : : : "memory");
#endif
}

// `__restrict` tells the compiler that the kernel's stores leave its captures alone.
template <class Body>
void RunFlat(const void* __restrict closure, const backend::Extent& range, size_t begin,
             size_t end) {
  const Body& body = *static_cast<const Body*>(closure);
  const size_t width = range.axes[0];
  const size_t height = range.axes[1];
  size_t x = begin % width;
  size_t y = begin / width % height;
  size_t z = begin / width / height;
  ItemState& item = *current_item;
  GroupState& group = *item.group;
  for (size_t left = end - begin; left != 0 && !item.alone; x = 0) {
    item.row_end = left < width - x ? x + left : width;
    left -= item.row_end - x;
    group.origin[1] = y;
    group.origin[2] = z;
    for (; x < item.row_end; ++x) {
      group.origin[0] = x;
      body(x, y, z);
      EndOfItem();
    }
    if (++y == height) {
      y = 0;
      ++z;
    }
  }
}

// Moves one group along an axis. Gives false if it wraps around.
SYCLEMU_INLINE bool Advance(GroupState& group, int axis) {
  if (++group.id[axis] == group.count[axis]) group.id[axis] = 0;
  group.origin[axis] = group.id[axis] * group.size[axis] + group.offset[axis];
  return group.id[axis] != 0;
}

// Moves to the first item of the next group, or to the next item that this fiber is given.
SYCLEMU_INLINE bool NextGroup(ItemState& item) {
  if (item.alone) {
    if (item.stays) Resume(EndItem());
    return item.stays;
  }
  GroupState& group = *item.group;
  if (group.groups_left == 0) return false;
  --group.groups_left;
  if (!Advance(group, 0) && !Advance(group, 1)) Advance(group, 2);
  item.x = item.y = item.z = 0;
  return true;
}

// Gives false after the group's last row.
SYCLEMU_INLINE bool NextRow(ItemState& item) {
  item.x = 0;
  if (++item.y != item.group->size[1]) return true;
  item.y = 0;
  return ++item.z != item.group->size[2];
}

template <class Body>
void RunGrouped(const void* __restrict closure) {
  const Body& body = *static_cast<const Body*>(closure);
  ItemState& item = *current_item;
  do {
    if constexpr (kLoopsOverItems<Body>) {  // The group's other items have nothing to do.
      body();
      EndOfItem();
    } else {
      do {
        for (size_t x = item.x; x < item.row_end; ++x) {
          item.x = x;
          body();
          EndOfItem();
        }
      } while (!item.alone && NextRow(item));
    }
  } while (NextGroup(item));
}

}  // namespace syclemu::intrinsics::host
