// The loops over work-items. They are compiled with the kernel, which is inlined into them.
#pragma once

#include <cstddef>

#include "runtime/backend/kernel.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/row_loop.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/state.h"
#include "runtime/intrinsics/spirv/kernel_key.h"

namespace syclemu::intrinsics {
namespace host {

template <class Name>
constexpr const char* Signature() {
  return __PRETTY_FUNCTION__;
}

// `__restrict` tells the compiler that the kernel's stores leave its captures alone.
template <class Body, bool ExplicitSimd>
SYCLEMU_KERNEL_LOOP void RunFlat(const void* __restrict closure, const backend::Extent& range,
                                 size_t begin, size_t end) {
  const size_t width = range.axes[0];
  const size_t height = range.axes[1];
  size_t x = begin % width;
  size_t y = begin / width % height;
  size_t z = begin / width / height;
  ItemState& item = *current_item;
  GroupState& group = *item.group;
  RowLoop<LoopKind::kFlat, Body, Bound, ExplicitSimd> loop(*static_cast<const Body*>(closure), item,
                                                           group.origin[0]);
  for (size_t left = end - begin; left != 0 && !item.alone; x = 0) {
    const size_t row_end = left < width - x ? x + left : width;
    left -= row_end - x;
    item.row_end = Bound{row_end};
    group.origin[1] = Bound{y};
    group.origin[2] = Bound{z};
    loop.Run(x, y, z);
    if (++y == height) {
      y = 0;
      ++z;
    }
  }
}

// Moves one group along an axis. Gives false if it wraps around.
SYCLEMU_INLINE bool Advance(GroupLayout& group, int axis) {
  size_t id = static_cast<size_t>(group.id[axis]) + 1;
  if (Bound{id} == group.count[axis]) id = 0;
  group.id[axis] = Bound{id};
  group.origin[axis] =
      Bound{id * static_cast<size_t>(group.size[axis]) + static_cast<size_t>(group.offset[axis])};
  return id != 0;
}

// Moves to the first item of the next group, or to the next item that this fiber is given.
SYCLEMU_INLINE bool NextGroup(ItemState& item) {
  if (item.alone) {
    if (item.stays) Resume(EndItem());
    return item.stays;
  }
  GroupState& group = *item.group;
  if (group.groups_left == Bound{0}) return false;
  group.groups_left = Bound{static_cast<size_t>(group.groups_left) - 1};
  if (!Advance(group, 0) && !Advance(group, 1)) Advance(group, 2);
  item.x = Coordinate{0};
  item.y = item.z = Bound{0};
  return true;
}

template <class Body, bool ExplicitSimd>
SYCLEMU_KERNEL_LOOP void RunGrouped(const void* __restrict closure) {
  ItemState& item = *current_item;
  const auto height = static_cast<size_t>(item.group->size[1]);
  const auto depth = static_cast<size_t>(item.group->size[2]);
  RowLoop<LoopKind::kGrouped, Body, Coordinate, ExplicitSimd> loop(
      *static_cast<const Body*>(closure), item, item.x);
  do {
    loop.BeginGroup();
    auto x = static_cast<size_t>(item.x);
    auto y = static_cast<size_t>(item.y);
    auto z = static_cast<size_t>(item.z);
    while (true) {
      loop.Run(x, y, z);
      if (item.alone) break;
      if (++y == height) {
        if (++z == depth) break;
        item.z = Bound{z};
        y = 0;
      }
      item.y = Bound{y};
      x = 0;
    }
  } while (NextGroup(item));
}

}  // namespace host

template <class Name, class Body, class Attributes>
const backend::Kernel& FlatKernel() {
  using Device = spirv::DeviceForm<Name, Body, Attributes>;
  static const backend::Kernel kernel = {host::Signature<Name>(),
                                         sizeof(Body),
                                         Attributes::Get(),
                                         &host::RunFlat<Body, Attributes::Get().explicit_simd>,
                                         nullptr,
                                         Device::kImage,
                                         Device::kEntryPoint};
  return kernel;
}

template <class Name, class Body, class Attributes>
const backend::Kernel& GroupedKernel() {
  using Device = spirv::DeviceForm<Name, Body, Attributes>;
  static const backend::Kernel kernel = {host::Signature<Name>(),
                                         sizeof(Body),
                                         Attributes::Get(),
                                         nullptr,
                                         &host::RunGrouped<Body, Attributes::Get().explicit_simd>,
                                         Device::kImage,
                                         Device::kEntryPoint};
  return kernel;
}

}  // namespace syclemu::intrinsics
