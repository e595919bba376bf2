// A compiled kernel as backends see it. Public headers include this, so it is C++17.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "runtime/backend/device_image.h"

namespace syclemu::backend {

// A size or a position along three axes. Axis 0 moves fastest: it is SYCL's last dimension.
struct Extent {
  constexpr size_t& operator[](int axis) { return axes[axis]; }
  constexpr size_t operator[](int axis) const { return axes[axis]; }
  constexpr size_t Product() const { return axes[0] * axes[1] * axes[2]; }

  size_t axes[3];
};

// What a kernel's attributes and properties ask for. Zero means no demand.
struct KernelAttributes {
  uint32_t sub_group_size = 0;
  int work_group_dimensions = 0;
  Extent work_group_size = {{1, 1, 1}};
  uint64_t aspects = 0;  // A bit for each sycl::aspect.
  bool explicit_simd = false;
  Extent max_work_group_size = {{0, 0, 0}};
  size_t max_work_group_items = 0;
};

// One for each kernel, with static storage. Raise the tag in a release that changes what kernels
// share with the library, so that older objects fail to link.
struct [[gnu::abi_tag("v2")]] Kernel {
  // Runs the points [begin, end) of `range`, numbered with axis 0 fastest.
  using FlatEntry = void (*)(const void* closure, const Extent& range, size_t begin, size_t end);
  // Runs work-items, starting from the current one of intrinsics/host/state.h.
  using GroupedEntry = void (*)(const void* closure);

  // The compiler's spelling of a function whose template argument is the kernel's name.
  const char* signature;
  size_t closure_size;
  KernelAttributes attributes;

  // Exactly one is set.
  FlatEntry run_flat;
  GroupedEntry run_grouped;

  // Both are null without the device pass.
  const DeviceImage* image;
  const char* entry_point;

  // What a work-item cost on the host the last time, or zero before the first launch.
  mutable std::atomic<float> nanoseconds_per_item{0};
  // Whether its groups have been seen to wait for one another.
  mutable std::atomic<bool> groups_wait{false};
};

}  // namespace syclemu::backend
