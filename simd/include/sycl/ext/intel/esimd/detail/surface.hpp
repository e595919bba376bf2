// Moves 2D blocks of any shape between memory and registers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd/detail/memory_access.hpp>

#include "simd/lanes/attributes.h"
#include "simd/memory/block_shape.h"

namespace sycl::ext::intel::esimd::detail {

// A pitched array, and the position in it of the first block. `x` counts elements.
struct Surface {
  // Messages give each of the three sizes less one.
  static SYCLEMU_INLINE Surface Decode(const void* base, uint32_t width, uint32_t height,
                                       uint32_t pitch, int x, int y) {
    return {static_cast<std::byte*>(const_cast<void*>(base)),
            int64_t{width} + 1,
            int64_t{height} + 1,
            int64_t{pitch} + 1,
            x,
            y};
  }

  SYCLEMU_INLINE bool Holds(int element_bytes, int columns, int rows) const {
    return (x | y) >= 0 && (x + columns) * element_bytes <= width && y + rows <= height;
  }
  SYCLEMU_INLINE Global At(int element_bytes, int64_t column, int64_t row) const {
    return {base + (y + row) * pitch + (x + column) * element_bytes};
  }

  std::byte* base;
  int64_t width;  // In bytes.
  int64_t height;
  int64_t pitch;  // In bytes.
  int64_t x;
  int64_t y;
};

#ifndef SYCLEMU_SPIRV
// GPUs are known to tolerate the last two.
enum class SurfaceFault {
  kNone,
  kBase,
  kTooLarge,
  kWidthUnit,
  kPitchBelowWidth,
  kPitchUnit,
  kColumnUnit,
  kNegativeColumn,
  kNarrow,
  kPitchUnitOfSome,
};

[[gnu::cold]] void ReportSurface(SurfaceFault fault, Surface surface, int element_bytes,
                                 CallSite site);

SYCLEMU_INLINE SurfaceFault FindFault(const Surface& surface, int element_bytes, bool transposed) {
  if (!intrinsics::kAlwaysOnChecks) return SurfaceFault::kNone;
  constexpr int64_t kLimit = 1 << 24;
  if (reinterpret_cast<uintptr_t>(surface.base) % 64 != 0) return SurfaceFault::kBase;
  if (surface.pitch < surface.width) return SurfaceFault::kPitchBelowWidth;
  if (surface.pitch > kLimit || surface.height > kLimit) return SurfaceFault::kTooLarge;
  if ((surface.width & (element_bytes == 8 ? 7 : 3)) != 0) return SurfaceFault::kWidthUnit;
  if ((surface.x * element_bytes & 3) != 0) return SurfaceFault::kColumnUnit;
  if (transposed && element_bytes == 8 && surface.x < 0) return SurfaceFault::kNegativeColumn;
  if ((surface.pitch & 15) != 0) {
    return (surface.pitch & 7) != 0 ? SurfaceFault::kPitchUnit : SurfaceFault::kPitchUnitOfSome;
  }
  return surface.width < 64 ? SurfaceFault::kNarrow : SurfaceFault::kNone;
}
#endif

SYCLEMU_INLINE void CheckSurface([[maybe_unused]] const Surface& surface,
                                 [[maybe_unused]] int element_bytes,
                                 [[maybe_unused]] bool transposed, CallSite site) {
  Require(Feature::kBlock2d, "a 2D block", site);
#ifndef SYCLEMU_SPIRV
  const SurfaceFault fault = FindFault(surface, element_bytes, transposed);
  if (fault != SurfaceFault::kNone) ReportSurface(fault, surface, element_bytes, site);
#endif
}

#ifndef SYCLEMU_SPIRV
// The part of some blocks that is inside their surface.
struct Footprint {
  std::byte* first;
  int64_t row_bytes;
  int64_t rows;
};

inline Footprint FootprintOf(const Surface& surface, BlockShape shape) {
  const auto clamp = [](int64_t value, int64_t most) {
    return value < 0 ? 0 : (value < most ? value : most);
  };
  const int64_t size = shape.element_bytes;
  const int64_t left = clamp(surface.x * size, surface.width);
  const int64_t right =
      clamp((surface.x + int64_t{shape.width} * shape.count) * size, surface.width);
  const int64_t top = clamp(surface.y, surface.height);
  return {surface.base + top * surface.pitch + left, right - left,
          clamp(surface.y + shape.height, surface.height) - top};
}

// For --check. Reports a load that finds nothing written in its part of the surface.
inline void CheckWritten(const Surface& surface, BlockShape shape, CallSite site) {
  const Footprint part = FootprintOf(surface, shape);
  if (part.rows == 0) return;
  intrinsics::host::CheckAnyRowIsWritten(part.first, part.row_bytes, part.rows, surface.pitch,
                                         site);
}
#endif

// Whether the blocks lie inside the surface, and CheckSurface would have nothing to say.
SYCLEMU_INLINE bool IsRoutine(const Surface& surface, int element_bytes, int columns, int rows,
                              [[maybe_unused]] bool transposed) {
#ifndef SYCLEMU_SPIRV
  const syclemu::backend::DeviceDescription* device = intrinsics::host::CurrentDevice();
  if (intrinsics::kAlwaysOnChecks && device != nullptr && !device->block_2d) return false;
  if (FindFault(surface, element_bytes, transposed) != SurfaceFault::kNone) return false;
#endif
  return surface.Holds(element_bytes, columns, rows);
}

// Puts `rows` rows of `columns` elements into registers: row r of memory goes to place
// r % packing of each group of `packing` elements in row r / packing. A transpose is the case in
// which `packing` is the registers' row stride and there is one such row.
SYCLEMU_INLINE void InterleavePlainly(const std::byte* from, int64_t pitch, int element_bytes,
                                      int columns, int rows, int packing, std::byte* to,
                                      int row_stride) {
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c) {
      __builtin_memcpy(to + (r / packing * row_stride + c * packing + r % packing) * element_bytes,
                       from + r * pitch + c * element_bytes, element_bytes);
    }
  }
}

// Transposes a block whose elements have 4 or 8 bytes, and packs one with smaller elements as VNNI:
// its height must then fill the dwords. Bits is the unsigned integer of the elements' size.
template <class Bits>
void Rearrange(const std::byte* from, int64_t pitch, int width, int height, std::byte* to,
               int row_stride);

#ifdef SYCLEMU_SPIRV
template <class Bits>
void Rearrange(const std::byte* from, int64_t pitch, int width, int height, std::byte* to,
               int row_stride) {
  const int packing = sizeof(Bits) >= 4 ? row_stride : 4 / sizeof(Bits);
  InterleavePlainly(from, pitch, sizeof(Bits), width, height, packing, to, row_stride);
}
#endif

// Copies the part of block number `block` that is inside the surface, to or from dense rows that
// start `stride` bytes apart.
SYCLEMU_OUT_OF_LINE void MoveClipped(Action action, const Surface& surface, const BlockShape& shape,
                                     int block, std::byte* rows, int stride, CallSite site) {
  const int size = shape.element_bytes;
  const int64_t left = surface.x + block * shape.width;
  const int64_t first = left < 0 ? -left : 0;
  const int64_t room = surface.width / size - left;
  const int64_t bytes = ((room < shape.width ? room : shape.width) - first) * size;
  if (bytes <= 0) return;
  for (int r = 0; r < shape.height; ++r) {
    if (surface.y + r < 0 || surface.y + r >= surface.height) continue;
    std::byte* memory =
        Reach(action, surface.At(size, block * shape.width + first, r), bytes, 1, site);
    std::byte* registers = rows + r * stride + first * size;
    if (action == Action::kLoad) {
      __builtin_memcpy(registers, memory, bytes);
    } else {
      __builtin_memcpy(memory, registers, bytes);
    }
  }
}

// Loads blocks that may reach outside the surface. That part, and any padding, is zero.
SYCLEMU_OUT_OF_LINE void LoadClipped(const Surface& surface, const BlockShape& shape,
                                     void* registers, CallSite site) {
  const int size = shape.element_bytes;
  __builtin_memset(registers, 0, shape.Elements() * size);
  for (int block = 0; block < shape.count; ++block) {
    std::byte* to = static_cast<std::byte*>(registers) + block * shape.BlockStride() * size;
    if (shape.arrangement == Arrangement::kPlain) {
      MoveClipped(Action::kLoad, surface, shape, block, to, shape.RowStride() * size, site);
      continue;
    }
    alignas(8) std::byte rows[kMaxBlockBytes];
    const int pitch = shape.width * size;
    const int height = size >= 4 ? shape.height : shape.Rows() * shape.Packing();
    __builtin_memset(rows, 0, pitch * height);
    MoveClipped(Action::kLoad, surface, shape, block, rows, pitch, site);
    const int stride = shape.RowStride();
    if (size == 1) Rearrange<uint8_t>(rows, pitch, shape.width, height, to, stride);
    if (size == 2) Rearrange<uint16_t>(rows, pitch, shape.width, height, to, stride);
    if (size == 4) Rearrange<uint32_t>(rows, pitch, shape.width, height, to, stride);
    if (size == 8) Rearrange<uint64_t>(rows, pitch, shape.width, height, to, stride);
  }
}

// Stores the part of a block that is inside the surface.
SYCLEMU_OUT_OF_LINE void StoreClipped(const Surface& surface, const BlockShape& shape,
                                      const void* registers, CallSite site) {
  MoveClipped(Action::kStore, surface, shape, 0,
              static_cast<std::byte*>(const_cast<void*>(registers)),
              shape.RowStride() * shape.element_bytes, site);
}

}  // namespace sycl::ext::intel::esimd::detail
