// The loops over work-items. They are compiled with the kernel, which is inlined into them.
#pragma once

#include <cstddef>

#include "runtime/backend/kernel.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/state.h"
#include "runtime/intrinsics/spirv/kernel_key.h"

namespace syclemu::intrinsics {
namespace host {

template <class Name>
constexpr const char* Signature() {
  return __PRETTY_FUNCTION__;
}

// Under --check, keeps an item's stores inside the loop, where they keep their lines.
SYCLEMU_INLINE void EndItem() {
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
  for (size_t left = end - begin; left != 0; x = 0) {
    const size_t row_end = left < width - x ? x + left : width;
    left -= row_end - x;
#ifndef __OPTIMIZE__
    GroupState& group = *current_item->group;
    group.origin[1] = Bound{y};
    group.origin[2] = Bound{z};
#endif
    for (; x < row_end; ++x) {
#ifndef __OPTIMIZE__
      group.origin[0] = Bound{x};
#endif
      body(x, y, z);
      EndItem();
    }
    if (++y == height) {
      y = 0;
      ++z;
    }
  }
}

// Moves to the start of the next row of items, which may be in the next group.
SYCLEMU_INLINE bool NextRow(ItemState& item) {
  if (item.alone) return false;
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
void RunGrouped(const void* __restrict closure) {
  const Body& body = *static_cast<const Body*>(closure);
  ItemState& item = *current_item;
  do {
    for (auto x = static_cast<size_t>(item.x); x < static_cast<size_t>(item.row_end); ++x) {
      item.x = Coordinate{x};
      body();
      EndItem();
    }
  } while (NextRow(item));
}

// Large vectors make g++ think an ESIMD kernel too big to inline, so these force it.
template <class Body>
[[gnu::flatten]] void RunFlatInlined(const void* __restrict closure, const backend::Extent& range,
                                     size_t begin, size_t end) {
  RunFlat<Body>(closure, range, begin, end);
}
template <class Body>
[[gnu::flatten]] void RunGroupedInlined(const void* __restrict closure) {
  RunGrouped<Body>(closure);
}

#if defined(__OPTIMIZE__) && !defined(__clang__) && !defined(SYCLEMU_CHECK)
inline constexpr bool kInlinesEsimd = true;
#else
inline constexpr bool kInlinesEsimd = false;
#endif

template <class Body, class Attributes>
constexpr backend::Kernel::FlatEntry FlatEntry() {
  if constexpr (kInlinesEsimd && Attributes::Get().explicit_simd) return &RunFlatInlined<Body>;
  return &RunFlat<Body>;
}
template <class Body, class Attributes>
constexpr backend::Kernel::GroupedEntry GroupedEntry() {
  if constexpr (kInlinesEsimd && Attributes::Get().explicit_simd) return &RunGroupedInlined<Body>;
  return &RunGrouped<Body>;
}

}  // namespace host

template <class Name, class Body, class Attributes>
const backend::Kernel& FlatKernel() {
  using Device = spirv::DeviceForm<Name, Body, Attributes>;
  static const backend::Kernel kernel = {host::Signature<Name>(),
                                         sizeof(Body),
                                         Attributes::Get(),
                                         host::FlatEntry<Body, Attributes>(),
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
                                         host::GroupedEntry<Body, Attributes>(),
                                         Device::kImage,
                                         Device::kEntryPoint};
  return kernel;
}

}  // namespace syclemu::intrinsics
