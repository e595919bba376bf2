#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd/detail/region.hpp>
#include <sycl/ext/intel/esimd/detail/vector_traits.hpp>
#include <type_traits>
#include <utility>

#include "simd/lanes/lanes.h"

namespace sycl::ext::intel::esimd {

// A reference to some elements of a simd or simd_mask, in one or two dimensions. Copying a view
// copies the reference; assigning to it writes the elements.
template <class Base, class Region = region1d_t<typename Base::element_type, Base::length, 1>>
class simd_view : public detail::VectorBase {
  using Shape = typename shape_type<Region>::type;
  using Placement = typename detail::PlacementOf<Base, Region>::type;
  template <class Outer>
  using Nested = simd_view<Base, std::pair<Outer, Region>>;
  template <class X>
  using IfConverts = std::enable_if_t<
      std::is_convertible_v<const X&,
                            detail::VectorLike<Base, typename Shape::element_type, Shape::length>>,
      int>;

 public:
  using region_type = Region;
  using element_type = typename Shape::element_type;
  using raw_element_type = element_type;
  static constexpr int length = Shape::length;
  using value_type = detail::VectorLike<Base, element_type, length>;
  using raw_vector_type = detail::RawVector<element_type, length>;

  SYCLEMU_INLINE simd_view(Base& base, const Placement& placement = {})
      : base_(base), placement_(placement) {}
  simd_view(const simd_view&) = default;
  ~simd_view() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the elements are read first.
  SYCLEMU_SIMD_INLINE simd_view& operator=(const simd_view& other) {
    write(other.read());
    return *this;
  }
  SYCLEMU_SIMD_INLINE simd_view& operator=(const value_type& value) {
    write(value);
    return *this;
  }
  template <class X, detail::IfVector<X> = 0, IfConverts<X> = 0>
  SYCLEMU_SIMD_INLINE simd_view& operator=(const X& value) {
    write(value);
    return *this;
  }
  template <class X, detail::IfNoVector<X> = 0, IfConverts<X> = 0>
  SYCLEMU_SIMD_INLINE simd_view& operator=(X value) {
    write(value);
    return *this;
  }

  static constexpr bool is1D() { return !Shape::Is_2D; }
  static constexpr bool is2D() { return Shape::Is_2D; }
  static constexpr int getSizeX() { return Shape::Size_x; }
  static constexpr int getSizeY() { return Shape::Size_y; }
  static constexpr int getStrideX() { return Shape::Stride_x; }
  static constexpr int getStrideY() { return Shape::Stride_y; }
  constexpr uint16_t getOffsetX() const { return static_cast<uint16_t>(placement_.x); }
  constexpr uint16_t getOffsetY() const { return static_cast<uint16_t>(placement_.y); }

  SYCLEMU_SIMD_INLINE value_type read() const {
    value_type value;
    Move</*kWrites=*/false>(reinterpret_cast<std::byte*>(detail::Lanes(value)));
    return value;
  }
  SYCLEMU_SIMD_INLINE simd_view& write(const value_type& value) {
    Move</*kWrites=*/true>(reinterpret_cast<const std::byte*>(detail::Lanes(value)));
    return *this;
  }
  SYCLEMU_SIMD_INLINE raw_vector_type data() const { return read().data(); }

  SYCLEMU_SIMD_INLINE operator detail::ScalarOf<element_type, length>() const {
    return detail::Lanes(read())[0];
  }
  template <class To, detail::IfNarrowScalar<To, element_type, length> = 0>
  SYCLEMU_SIMD_INLINE operator To() const {
    return read();
  }

  SYCLEMU_SIMD_INLINE void merge(const value_type& on, const simd_mask<length>& mask) {
    merge(on, read(), mask);
  }
  SYCLEMU_SIMD_INLINE void merge(const value_type& on, value_type off,
                                 const simd_mask<length>& mask) {
    off.merge(on, mask);
    write(off);
  }

  template <class T>
  SYCLEMU_INLINE auto bit_cast_view() {
    return Nested<detail::CastRegion<T, Placement::kBytes>>(base_, {placement_, 0, 0});
  }
  template <class T, int Height, int Width>
  SYCLEMU_INLINE auto bit_cast_view() {
    using Outer = typename detail::CastRegion2D<T, Placement::kBytes, Height, Width>::type;
    return Nested<Outer>(base_, {placement_, 0, 0});
  }

  template <int Size, int Stride>
  SYCLEMU_INLINE auto select(uint16_t offset = 0) {
    static_assert(is1D(), "a 2D view needs select<SizeY, StrideY, SizeX, StrideX>(y, x)");
    return Nested<region1d_t<element_type, Size, Stride>>(base_, {placement_, 0, offset});
  }
  template <int SizeY, int StrideY, int SizeX, int StrideX>
  SYCLEMU_INLINE auto select(uint16_t y = 0, uint16_t x = 0) {
    static_assert(is2D(), "a 1D view needs select<Size, Stride>(offset)");
    using Outer = region2d_t<element_type, SizeY, StrideY, SizeX, StrideX>;
    return Nested<Outer>(base_, {placement_, y, x});
  }
  SYCLEMU_INLINE auto row(int y) {
    return select<1, 1, Shape::Size_x, 1>(static_cast<uint16_t>(y), 0)
        .template bit_cast_view<element_type>();
  }
  SYCLEMU_INLINE auto column(int x) {
    return select<Shape::Size_y, 1, 1, 1>(0, static_cast<uint16_t>(x));
  }
  SYCLEMU_INLINE auto operator[](int index) { return select<1, 1>(static_cast<uint16_t>(index)); }
  SYCLEMU_SIMD_INLINE element_type operator[](int index) const { return simd_view(*this)[index]; }

  template <int Rep>
  SYCLEMU_SIMD_INLINE auto replicate() const {
    return read().template replicate<Rep>();
  }
  // Each of these takes an offset, or a row and a column.
  template <int Rep, int W, class... Offsets>
  SYCLEMU_SIMD_INLINE auto replicate_w(Offsets... offsets) const {
    return replicate_vs_w_hs<Rep, 0, W, 1>(offsets...);
  }
  template <int Rep, int VS, int W, class... Offsets>
  SYCLEMU_SIMD_INLINE auto replicate_vs_w(Offsets... offsets) const {
    return replicate_vs_w_hs<Rep, VS, W, 1>(offsets...);
  }
  template <int Rep, int VS, int W, int HS>
  SYCLEMU_SIMD_INLINE auto replicate_vs_w_hs(uint16_t offset) const {
    return read().template replicate_vs_w_hs<Rep, VS, W, HS>(offset);
  }
  template <int Rep, int VS, int W, int HS>
  SYCLEMU_SIMD_INLINE auto replicate_vs_w_hs(uint16_t y, uint16_t x) const {
    constexpr int kPitch = is2D() ? Shape::Size_x : 0;
    return replicate_vs_w_hs<Rep, VS, W, HS>(static_cast<uint16_t>(y * kPitch + x));
  }

  SYCLEMU_SIMD_INLINE uint16_t any() const { return read().any(); }
  SYCLEMU_SIMD_INLINE uint16_t all() const { return read().all(); }

 private:
  template <bool kWrites, class Byte>
  SYCLEMU_LANE_LOOP void Move(Byte* dense) const {
    const Placement placement = placement_;
    auto* const viewed = reinterpret_cast<std::byte*>(detail::Lanes(base_));
    if (__builtin_expect(!placement.Fits(), 0)) {
      // A copy, so that the caller's vector can stay in registers.
      std::byte copy[Placement::kBytes];
      if constexpr (kWrites) detail::lanes::Copy<sizeof copy>(copy, dense);
      detail::MoveOverhanging<Placement, Byte>(placement, viewed, copy);
      if constexpr (!kWrites) detail::lanes::Copy<sizeof copy>(dense, copy);
      return;
    }
    SYCLEMU_UNROLL
    for (unsigned byte = 0; byte < Placement::kBytes; byte += Placement::kRun) {
      if constexpr (kWrites) {
        detail::lanes::Copy<Placement::kRun>(viewed + placement.Locate(byte), dense + byte);
      } else {
        detail::lanes::Copy<Placement::kRun>(dense + byte, viewed + placement.Locate(byte));
      }
    }
  }

  Base& base_;
  Placement placement_;
};

template <class Base, std::enable_if_t<!detail::is_any_simd_view_type_v<Base>, int> = 0>
simd_view(Base&) -> simd_view<Base>;

}  // namespace sycl::ext::intel::esimd
