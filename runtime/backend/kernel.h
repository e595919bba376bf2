// A compiled kernel as backends see it. Public headers include this, so it is C++17.
#pragma once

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
  bool large_grf = false;
  Extent max_work_group_size = {{0, 0, 0}};
  size_t max_work_group_items = 0;
  bool root_sync = false;
};

// What the device pass saw of a kernel or of a SYCL_EXTERNAL function, and of all that it calls.
struct DeviceNeeds {
  uint64_t aspects;  // What device_has asks for: a bit for each sycl::aspect.
  bool fp64;
  bool xe_operations;  // Built-ins or vISA that work on a whole sub-group's registers.
  const DeviceNeeds* const* imports;  // Of the functions in other sources. Null ends the list.
  // Null for a function. These outrank the host pass's, since programs hide attributes from that.
  const KernelAttributes* attributes;
};

// The device code of one source, as the vectorizer takes it.
struct DeviceModule {
  const char* bitcode;
  size_t bitcode_bytes;
  uint8_t hash[32];
  const void* const* symbols;  // The program's functions and variables that the code uses.
};

// What the device passes made of a kernel. compiler/passes/ writes these structs as IR.
struct ItemForm {
  void (*loop)() = nullptr;  // A FlatEntry or a GroupedEntry.
  const DeviceNeeds* needs = nullptr;
  const DeviceModule* module = nullptr;
  uint32_t index_in_module = 0;
  bool items_are_lanes = false;
};
struct SpirvForm {
  const DeviceImage* image;
  const char* entry_point;
};
struct KernelForms {
  const ItemForm* item;    // Null if only the host pass saw the kernel.
  const SpirvForm* spirv;  // Null without --level-zero too.
};

// One for each kernel, with static storage. Raise the tag in a release that changes what kernels
// share with the library, so that older objects fail to link.
struct [[gnu::abi_tag("v3")]] Kernel {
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

  const DeviceNeeds* needs;  // Null on the library route, where nothing has looked at the kernel.

  // Both are null without --level-zero.
  const DeviceImage* image;
  const char* entry_point;

  // Null on the library route and in instrumented code, where the item form is the only one.
  const DeviceModule* module = nullptr;
  uint32_t index_in_module = 0;
  bool items_are_lanes = false;  // See __syclemu_item_form.
};

}  // namespace syclemu::backend
