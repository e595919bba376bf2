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
template <class Body>
SYCLEMU_KERNEL_LOOP void RunFlat(const void* __restrict closure, const backend::Extent& range,
                                 size_t begin, size_t end) {
  const size_t width = range.axes[0];
  const size_t height = range.axes[1];
  size_t x = begin % width;
  size_t y = begin / width % height;
  size_t z = begin / width / height;
  ItemState& item = *current_item;
  GroupState& group = *item.group;
  RowLoop<LoopKind::kFlat, Body, Bound> loop(*static_cast<const Body*>(closure), item,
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

// Moves to the start of the next row of items, which may be in the next group.
SYCLEMU_INLINE bool NextRow(ItemState& item) {
  if (item.alone) {
    if (item.stays) Resume(EndItem());
    return item.stays;
  }
  GroupState& group = *item.group;
  item.x = Coordinate{0};
  item.y = Bound{static_cast<size_t>(item.y) + 1};
  if (item.y < group.size[1]) return true;
  item.y = Bound{0};
  item.z = Bound{static_cast<size_t>(item.z) + 1};
  if (item.z < group.size[2]) return true;
  item.z = Bound{0};
  const Bound next{static_cast<size_t>(group.id[0]) + 1};
  if (next >= group.run_end) return false;
  group.id[0] = next;
  group.origin[0] =
      Bound{static_cast<size_t>(group.origin[0]) + static_cast<size_t>(group.size[0])};
  return true;
}

template <class Body>
SYCLEMU_KERNEL_LOOP void RunGrouped(const void* __restrict closure) {
  ItemState& item = *current_item;
  RowLoop<LoopKind::kGrouped, Body, Coordinate> loop(*static_cast<const Body*>(closure), item,
                                                     item.x);
  do {
    loop.Run(static_cast<size_t>(item.x));
  } while (NextRow(item));
}

}  // namespace host

template <class Name, class Body, class Attributes>
const backend::Kernel& FlatKernel() {
  using Device = spirv::DeviceForm<Name, Body, Attributes>;
  static const backend::Kernel kernel = {host::Signature<Name>(), sizeof(Body), Attributes::Get(),
                                         &host::RunFlat<Body>,    nullptr,      Device::kImage,
                                         Device::kEntryPoint};
  return kernel;
}

template <class Name, class Body, class Attributes>
const backend::Kernel& GroupedKernel() {
  using Device = spirv::DeviceForm<Name, Body, Attributes>;
  static const backend::Kernel kernel = {
      host::Signature<Name>(), sizeof(Body),   Attributes::Get(),  nullptr,
      &host::RunGrouped<Body>, Device::kImage, Device::kEntryPoint};
  return kernel;
}

}  // namespace syclemu::intrinsics
