// Regions: the shape of a view, and where its elements lie in the vector that it views.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd/detail/vector_traits.hpp>
#include <type_traits>
#include <utility>

#include "runtime/intrinsics/always_on.h"
#include "runtime/intrinsics/work_item.h"
#include "simd/lanes/lanes.h"

namespace sycl::ext::intel::esimd {

template <bool Is2D, class T, int SizeY, int StrideY, int SizeX, int StrideX>
struct region_base {
  static_assert(SizeX > 0 && SizeY > 0, "a region needs at least one element");
  static_assert(StrideX >= 0 && StrideY >= 0, "a region's strides cannot be negative");

  using element_type = T;
  static constexpr bool Is_2D = Is2D;
  static constexpr int Size_x = SizeX;
  static constexpr int Size_y = SizeY;
  static constexpr int Stride_x = StrideX;
  static constexpr int Stride_y = StrideY;
  static constexpr int length = SizeX * SizeY;
  static constexpr int Size_in_bytes = length * static_cast<int>(sizeof(T));
};

template <class T, int Size, int Stride>
using region1d_t = region_base<false, T, 1, 1, Size, Stride>;
template <class T>
using region1d_scalar_t = region1d_t<T, 1, 1>;
template <class T, int SizeY, int StrideY, int SizeX, int StrideX>
using region2d_t = region_base<true, T, SizeY, StrideY, SizeX, StrideX>;

// The outermost region of a view. A view of a view has the region std::pair<Outer, Inner>.
template <class T>
struct shape_type {
  using element_type = T;
  using type = void;
};
template <bool Is2D, class T, int SizeY, int StrideY, int SizeX, int StrideX>
struct shape_type<region_base<Is2D, T, SizeY, StrideY, SizeX, StrideX>> {
  using element_type = T;
  using type = region_base<Is2D, T, SizeY, StrideY, SizeX, StrideX>;
  static constexpr int length = type::length;
};
template <class Outer, class Inner>
struct shape_type<std::pair<Outer, Inner>> : shape_type<Outer> {};
template <class Base, class Region>
struct shape_type<simd_view<Base, Region>> : shape_type<Region> {};

namespace detail {

// The GPU would use a neighbouring register without a word; here that would be the stack.
SYCLEMU_INLINE void FailOutOfBounds() {
  syclemu::intrinsics::Fail(syclemu::ReportKind::kOutOfBounds,
                            "an ESIMD index is past the end of its vector");
}

// Gives `index` if it is below `limit`.
SYCLEMU_INLINE unsigned CheckIndex(unsigned index, unsigned limit) {
  if (!syclemu::intrinsics::kAlwaysOnChecks || __builtin_expect(index < limit, 1)) return index;
  FailOutOfBounds();
  return 0;
}

constexpr unsigned CommonDivisor(unsigned a, unsigned b) {
  return b == 0 ? a : CommonDivisor(b, a % b);
}

// A placement maps a region's bytes, counted as if it were dense, to those of the viewed vector.
// Each piece of kRun bytes stays together, so views of any depth read and write in one step.
template <unsigned kSize>
struct WholeVector {
  static constexpr unsigned kBytes = kSize;
  static constexpr unsigned kRun = kSize;
  static constexpr unsigned kWidth = 0;

  SYCLEMU_INLINE bool Fits() const { return true; }
  SYCLEMU_INLINE bool Holds(unsigned byte) const { return byte < kBytes; }
  SYCLEMU_INLINE unsigned Locate(unsigned byte) const { return byte; }
};

template <class Shape, class Parent>
struct Placement {
  static constexpr unsigned kElement = sizeof(typename Shape::element_type);
  static constexpr unsigned kBytes = Shape::Size_in_bytes;
  static constexpr unsigned kWidth = Shape::Size_x;
  static constexpr unsigned kRowBytes = kWidth * kElement;
  static constexpr bool kRowsAreDense = kWidth == 1 || Shape::Stride_x == 1;
  // Such a region has one place to be, and ESIMD ignores its offsets.
  static constexpr bool kCoversParent =
      kBytes == Parent::kBytes && kRowsAreDense && (Shape::Size_y == 1 || Shape::Stride_y == 1);
  static constexpr unsigned kPitch = !Shape::Is_2D ? 0 : kCoversParent ? kWidth : Parent::kWidth;
  static constexpr bool kParentIsDense = Parent::kRun == Parent::kBytes;
  static constexpr bool kHasWholeRows = kRowsAreDense && kWidth == kPitch;

  // From the region's first element to its last, and the parent's size, in elements.
  static constexpr unsigned kSpanX = (kWidth - 1) * Shape::Stride_x;
  static constexpr unsigned kSpan = (Shape::Size_y - 1) * Shape::Stride_y * kPitch + kSpanX;
  static constexpr unsigned kRoom = Parent::kBytes / kElement;
  static_assert(kSpan < kRoom, "the region is larger than the vector or view that it selects from");

  static constexpr unsigned Run() {
    if (kCoversParent) return Parent::kRun;
    if (!kParentIsDense) return CommonDivisor(Parent::kRun, kHasWholeRows ? kRowBytes : kElement);
    if (!kRowsAreDense) return kElement;
    return kHasWholeRows && Shape::Stride_y == 1 ? kBytes : kRowBytes;
  }
  static constexpr unsigned kRun = Run();

  // Whether the whole region lies inside its parent, in pieces of kRun bytes, and so on down.
  SYCLEMU_INLINE bool Fits() const {
    if (!parent.Fits()) return false;
    return kCoversParent ||
           (y * kPitch + x < kRoom - kSpan && (kParentIsDense || !kHasWholeRows || x == 0));
  }

  // Whether this one byte does.
  SYCLEMU_INLINE bool Holds(unsigned byte) const {
    return byte < kBytes && parent.Holds(InParent(byte));
  }

  SYCLEMU_INLINE unsigned InParent(unsigned byte) const {
    if constexpr (kCoversParent) {
      return byte;
    } else {
      const unsigned row = y + byte / kRowBytes * Shape::Stride_y;
      const unsigned column = x + byte % kRowBytes / kElement * Shape::Stride_x;
      return (row * kPitch + column) * kElement + byte % kElement;
    }
  }

  SYCLEMU_INLINE unsigned Locate(unsigned byte) const { return parent.Locate(InParent(byte)); }

  Parent parent;
  unsigned y;
  unsigned x;
};

// Reads or writes a region that does not fit, byte by byte. Programs that run on GPUs let regions
// overhang, so the part outside only reads as zero and ignores writes.
template <class Place, class Byte>
SYCLEMU_OUT_OF_LINE void MoveOverhanging(Place placement, std::byte* viewed, Byte* dense) {
  if (!placement.Holds(0)) FailOutOfBounds();
#ifndef SYCLEMU_SPIRV
  if (!placement.Holds(Place::kBytes - 1)) {
    syclemu::intrinsics::host::ReportWarning(syclemu::ReportKind::kOutOfBounds,
                                             syclemu::intrinsics::CallSite::Here(),
                                             "an ESIMD region ends past the end of its vector");
  }
#endif
  for (unsigned byte = 0; byte < Place::kBytes; ++byte) {
    if constexpr (std::is_const_v<Byte>) {
      if (placement.Holds(byte)) viewed[placement.Locate(byte)] = dense[byte];
    } else {
      dense[byte] = placement.Holds(byte) ? viewed[placement.Locate(byte)] : std::byte{0};
    }
  }
}

template <class Base, class Region>
struct PlacementOf {
  using type = Placement<Region, WholeVector<sizeof(typename Base::raw_vector_type)>>;
};
template <class Base, class Outer, class Inner>
struct PlacementOf<Base, std::pair<Outer, Inner>> {
  using type = Placement<Outer, typename PlacementOf<Base, Inner>::type>;
};

// The region that reads `kBytes` as elements of another type.
template <class T, size_t kBytes>
using CastRegion = region1d_t<T, kBytes / sizeof(T), 1>;

template <class T, size_t kBytes, int Height, int Width>
struct CastRegion2D {
  static_assert(kBytes / sizeof(T) == static_cast<size_t>(Height) * Width,
                "bit_cast_view: Height * Width elements must fill the vector");
  using type = region2d_t<T, Height, 1, Width, 1>;
};

}  // namespace detail
}  // namespace sycl::ext::intel::esimd
