#pragma once

// joint_matrix's product through the built-ins of Intel's GPU compiler, for a sub-group of 16 on a
// matrix engine of that width.

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/matrix/share.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"

namespace sycl::detail::xmx {

template <typename T, int N>
using Registers = T __attribute__((ext_vector_type(N)));

// In this namespace the names cannot clash with a program's own declarations of them.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
#define SYCLEMU_DPAS(name, A, B, Sum, Left, Right)                                             \
  Registers<Sum, 8> __builtin_IB_sub_group16_##name##_8_8(                                     \
      Registers<Sum, 8>, Registers<Left, 16 / sizeof(Left)>,                                   \
      Registers<Right, 8>) noexcept asm("__builtin_IB_sub_group16_" #name "_8_8");             \
  SYCLEMU_INLINE void Dpas(const A*, const B*, Registers<Sum, 8>& sums,                        \
                           const Registers<uint32_t, 4>& a, const Registers<uint32_t, 8>& b) { \
    sums = __builtin_IB_sub_group16_##name##_8_8(                                              \
        sums, __builtin_bit_cast(Registers<Left, 16 / sizeof(Left)>, a),                       \
        __builtin_bit_cast(Registers<Right, 8>, b));                                           \
  }
SYCLEMU_DPAS(fdpas_f_f_bf_bf, ext::oneapi::bfloat16, ext::oneapi::bfloat16, float, short, int)
SYCLEMU_DPAS(fdpas_f_f_hf_hf, half, half, float, short, int)
SYCLEMU_DPAS(fdpas_f_f_tf32_tf32, tf32, tf32, float, float, float)
SYCLEMU_DPAS(idpas_s8_s8, int8_t, int8_t, int, short, int)
SYCLEMU_DPAS(idpas_s8_u8, int8_t, uint8_t, int, short, int)
SYCLEMU_DPAS(idpas_u8_s8, uint8_t, int8_t, int, short, int)
SYCLEMU_DPAS(idpas_u8_u8, uint8_t, uint8_t, int, short, int)
#undef SYCLEMU_DPAS
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

template <typename T>
using EngineType = std::conditional_t<std::is_integral_v<T>,
                                      std::conditional_t<std::is_signed_v<T>, int8_t, uint8_t>, T>;

template <typename T>
SYCLEMU_INLINE uint32_t BitsOf(T element) {
  using Bits = std::conditional_t<sizeof(T) == 1, uint8_t,
                                  std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>;
  return __builtin_bit_cast(Bits, element);
}

// This lane's part of eight rows of A from `top`, for the dpas with the number `step`.
//
// Of bytes, the engine wants columns 2l and 2l + 1 from lane l, which has l and l + 16. RightTile
// puts the rows of B in that order too, which leaves each sum the same.
template <typename A, size_t M, size_t K>
SYCLEMU_INLINE Registers<uint32_t, 4> LeftTile(const Share<A, M, K>& a, size_t top, size_t step,
                                               CallSite site) {
  const auto bits = [&](size_t slot, size_t row) {
    return top + row < M ? BitsOf(a.columns[slot][top + row]) : 0;
  };
  const uint32_t lane = syclemu::intrinsics::SubGroupLane();
  Registers<uint32_t, 4> tile = 0;
  for (size_t row = 0; row < 8; ++row) {
    if constexpr (std::is_same_v<A, tf32>) {
      // The upper eight lanes give the odd rows.
      const uint32_t element = syclemu::intrinsics::Shuffle(
          syclemu::intrinsics::Members::SubGroup(), bits(0, row), lane % 8, site);
      tile[row / 2] |= row % 2 == lane / 8 ? element : 0;
    } else if constexpr (sizeof(A) == 1) {
      tile[row / 2] |= (bits(0, row) | bits(1, row) << 8) << row % 2 * 16;
    } else {
      tile[row / 2] |= bits(step, row) << row % 2 * 16;
    }
  }
  return tile;
}

template <typename T>
SYCLEMU_INLINE Registers<uint32_t, 8> RightTile(const T* column, size_t step) {
  constexpr size_t kPerDword = 4 / sizeof(T);
  Registers<uint32_t, 8> tile = 0;
  for (size_t k = 0; k < 8 * kPerDword; ++k) {
    const size_t row = sizeof(T) == 1 ? k / 2 + k % 2 * 16 : step * 8 * kPerDword + k;
    tile[k / kPerDword] |= BitsOf(column[row]) << k % kPerDword * sizeof(T) * 8;
  }
  return tile;
}

template <typename A, typename B, typename C, typename D, size_t M, size_t N, size_t K>
SYCLEMU_INLINE void MultiplyAddOnEngine(Share<D, M, N>& d, const Share<A, M, K>& a,
                                        const Share<B, K, N>& b, const Share<C, M, N>& c,
                                        CallSite site) {
  static_assert(CanMultiply<A, B, C, D>(16, M, N, K));
  using Sum = std::conditional_t<std::is_integral_v<A>, int, float>;
  for (size_t top = 0; top < M; top += 8) {
    for (size_t slot = 0; slot < N / 16; ++slot) {
      Registers<Sum, 8> sums = 0;
      for (size_t row = 0; row < 8 && top + row < M; ++row)
        sums[row] = static_cast<Sum>(c.columns[slot][top + row]);
      for (size_t step = 0; step < K * sizeof(Stored<A>) / 32; ++step) {
        Dpas(static_cast<EngineType<A>*>(nullptr), static_cast<EngineType<B>*>(nullptr), sums,
             LeftTile(a, top, step, site), RightTile(b.columns[slot], step));
      }
      for (size_t row = 0; row < 8 && top + row < M; ++row)
        d.columns[slot][top + row] = static_cast<D>(sums[row]);
    }
  }
}

}  // namespace sycl::detail::xmx
