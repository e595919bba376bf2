// Turns each lane's own vector into the rows that a GPU keeps in registers, and back. It is
// compiled for each instruction set and chosen at run time.
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "simd/xe/sub_group.h"

// Arrays of vectors need a constant width, and the other targets have no shuffle to add.
#define HWY_DISABLED_TARGETS                                                                   \
  (HWY_ALL_SVE | HWY_RVV | HWY_SSE4 | HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | \
   HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/xe/lane_layout.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes/highway_transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace syclemu::xe::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET != HWY_SCALAR

// Moves each 16-byte part of a vector from or to its own lane. Those lanes are a tile's height
// apart.
template <bool kGathers, class D, class T = hn::TFromD<D>>
HWY_INLINE void MoveParts(D d, hn::Vec<D>& vector, void* const* lanes, uint32_t slot) {
  if constexpr (HWY_MAX_LANES_D(D) * sizeof(T) == kPieceBytes) {
    T* const piece = reinterpret_cast<T*>(static_cast<std::byte*>(*lanes) + slot);
    if constexpr (kGathers) {
      vector = hn::LoadU(d, piece);
    } else {
      hn::StoreU(vector, d, piece);
    }
  } else {
    const hn::Half<D> half;
    auto lower = kGathers ? hn::Zero(half) : hn::LowerHalf(half, vector);
    auto upper = kGathers ? hn::Zero(half) : hn::UpperHalf(half, vector);
    MoveParts<kGathers>(half, lower, lanes, slot);
    MoveParts<kGathers>(half, upper, lanes + hn::MaxLanes(half), slot);
    if constexpr (kGathers) vector = hn::Combine(d, upper, lower);
  }
}

template <bool kGathers, class T>
HWY_INLINE void MoveSixteenLanes(const Operand& operand, void* const* lanes, std::byte* registers) {
  constexpr int kRows = kPieceBytes / sizeof(T);
  const hn::CappedTag<T, 16> d;
  const uint32_t end = operand.slot + operand.bytes;
  T* first_row = reinterpret_cast<T*>(registers);
  for (uint32_t slot = operand.slot; slot < end; slot += kPieceBytes, first_row += kRows * 16) {
    for (size_t lane = 0; lane < 16; lane += hn::MaxLanes(d)) {
      hn::Vec<decltype(d)> rows[kRows];
      HWY_UNROLL(16)
      for (int i = 0; i < kRows; ++i) {
        if constexpr (kGathers) {
          MoveParts<true>(d, rows[i], lanes + lane + i, slot);
        } else {
          rows[i] = hn::LoadU(d, first_row + i * 16 + lane);
        }
      }
      lanes::HWY_NAMESPACE::TransposeEachTile(d, rows);
      HWY_UNROLL(16)
      for (int i = 0; i < kRows; ++i) {
        if constexpr (kGathers) {
          hn::StoreU(rows[i], d, first_row + i * 16 + lane);
        } else {
          MoveParts<false>(d, rows[i], lanes + lane + i, slot);
        }
      }
    }
  }
}

#endif

template <bool kGathers>
void MoveOperand(const Operand& operand, void* const* contributions, const SubGroup& group) {
  std::byte* const registers = group.registers + operand.registers;
  const uint32_t size = operand.element_bytes;
#if HWY_TARGET != HWY_SCALAR
  if (group.present == 0xffff && group.lanes == 16) {
    if (size == 4) return MoveSixteenLanes<kGathers, uint32_t>(operand, contributions, registers);
    if (size == 2) return MoveSixteenLanes<kGathers, uint16_t>(operand, contributions, registers);
    if (size == 1) return MoveSixteenLanes<kGathers, uint8_t>(operand, contributions, registers);
  }
#endif
  for (uint32_t lane = 0; lane < group.lanes; ++lane) {
    for (uint32_t at = 0; at < operand.bytes; at += size) {
      std::byte* const in_registers = registers + (at * group.lanes + lane * size);
      if ((group.present >> lane & 1) == 0) {
        std::memset(in_registers, 0, size);
        continue;
      }
      std::byte* const in_lane = static_cast<std::byte*>(contributions[lane]) + operand.slot + at;
      std::memcpy(kGathers ? in_registers : in_lane, kGathers ? in_lane : in_registers, size);
    }
  }
}

}  // namespace
}  // namespace syclemu::xe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace syclemu::xe {

void Gather(const Operand& operand, void* const* contributions, const SubGroup& group) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(MoveOperand<true>)(operand, contributions, group);
}

void Scatter(const Operand& operand, void* const* contributions, const SubGroup& group) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(MoveOperand<false>)(operand, contributions, group);
}

}  // namespace syclemu::xe
#endif
