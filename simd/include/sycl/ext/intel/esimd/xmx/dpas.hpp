// Result = C + A x B on the matrix engine. Note that the arguments come as (C, B, A).
//
// A is RepeatCount x K and row-major. B is K x 8 or K x 16, with the elements of a column that fill
// a dword next to each other (VNNI). K is 8 dwords' worth of the wider operand, at most 64.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <sycl/ext/intel/esimd/xmx/common.hpp>
#include <type_traits>

#include "simd/xmx/dpas.h"

namespace sycl::ext::intel::esimd::xmx {
namespace detail {

namespace engine = syclemu::xmx;
using esimd::detail::CallSite;
using esimd::detail::Lanes;

template <class T>
constexpr dpas_argument_type dpas_precision_from_type() {
  if (std::is_same_v<T, syclemu::lanes::Tfloat32>) return dpas_argument_type::tf32;
  if (std::is_same_v<T, syclemu::lanes::Bfloat16>) return dpas_argument_type::bf16;
  if (std::is_same_v<T, syclemu::lanes::Half>) return dpas_argument_type::fp16;
  if (std::is_same_v<T, unsigned char>) return dpas_argument_type::u8;
  if (std::is_same_v<T, char> || std::is_same_v<T, signed char>) return dpas_argument_type::s8;
  return dpas_argument_type::Invalid;
}

template <dpas_argument_type kFormat, int kColumns, class T>
inline constexpr bool kCanAccumulate =
    engine::IsInteger(kFormat)
        ? esimd::detail::kIsDword<T>
        : std::is_same_v<T, float> || (sizeof(T) == 2 && dpas_precision_from_type<T>() == kFormat &&
                                       (kColumns == 16 || kFormat == dpas_argument_type::bf16));

// The shape that a call's template arguments describe, if the hardware has it.
template <int kSystolicDepth, int kRows, dpas_argument_type kB, dpas_argument_type kA, int kBBytes,
          int kABytes>
struct Product {
  static_assert(kSystolicDepth == 8, "dpas: the systolic depth must be 8");
  static_assert(kRows >= 1 && kRows <= 8, "dpas: the repeat count must be from 1 to 8");
  static_assert(engine::BitsOf(kA) != 0 && engine::BitsOf(kB) != 0,
                "dpas: A and B must be of half, bfloat16, tfloat32 or 8-bit integers, or their "
                "precisions must be given");
  static_assert(engine::IsInteger(kA) ? engine::IsInteger(kB) : kA == kB,
                "dpas: A and B must both be integers, or of the same floating-point type");

  static constexpr int kDepth = engine::DepthOf(kA, kB);
  static constexpr int kColumnBytes = kDepth * engine::BitsOf(kB) / 8;
  static_assert(kBBytes == 8 * kColumnBytes || kBBytes == 16 * kColumnBytes,
                "dpas: B must hold K x 8 or K x 16 elements");
  static constexpr int kColumns = kBBytes == 8 * kColumnBytes ? 8 : 16;
  static_assert(kABytes * 8 == kRows * kDepth * engine::BitsOf(kA),
                "dpas: A must hold RepeatCount x K elements, and for dpasw half as many");
  static_assert(kA != dpas_argument_type::tf32 || kColumns == 16,
                "dpas: tfloat32 needs an execution size of 16");

  template <class T, class CT, int N>
  static SYCLEMU_SIMD_INLINE simd<T, N> AddTo(const simd<CT, N>& c, const void* b, const void* a,
                                              CallSite site) {
    static_assert(N == kRows * kColumns, "dpas: C must hold RepeatCount x execution size elements");
    static_assert(kCanAccumulate<kA, kColumns, T> && kCanAccumulate<kA, kColumns, CT>,
                  "dpas: integers accumulate in 32-bit integers, and floats in float or, at an "
                  "execution size of 16, in the 16-bit type of A and B");
    using Sum = std::conditional_t<engine::IsInteger(kA), int32_t, float>;
    simd<Sum, N> result;
    engine::MultiplyAdd({kA, kB, kRows, kColumns}, a, b, Lanes(esimd::detail::As<Sum, N>(c)),
                        Lanes(result), site);
    return result;
  }
};

}  // namespace detail

template <int SystolicDepth, int RepeatCount, class T, class CT, class BT, class AT,
          dpas_argument_type BPrecision = detail::dpas_precision_from_type<BT>(),
          dpas_argument_type APrecision = detail::dpas_precision_from_type<AT>(), int N, int BN,
          int AN>
SYCLEMU_SIMD_INLINE simd<T, N> dpas(const simd<CT, N>& c, const simd<BT, BN>& b,
                                    const simd<AT, AN>& a,
                                    detail::CallSite site = detail::CallSite::Here()) {
  using Product =
      detail::Product<SystolicDepth, RepeatCount, BPrecision, APrecision, sizeof b, sizeof a>;
  return Product::template AddTo<T>(c, &b, &a, site);
}

template <int SystolicDepth, int RepeatCount, class T, class BT, class AT,
          dpas_argument_type BPrecision = detail::dpas_precision_from_type<BT>(),
          dpas_argument_type APrecision = detail::dpas_precision_from_type<AT>(), int BN, int AN>
SYCLEMU_SIMD_INLINE auto dpas(const simd<BT, BN>& b, const simd<AT, AN>& a,
                              detail::CallSite site = detail::CallSite::Here()) {
  using Product =
      detail::Product<SystolicDepth, RepeatCount, BPrecision, APrecision, sizeof b, sizeof a>;
  return Product::template AddTo<T>(simd<T, RepeatCount * Product::kColumns>(0), &b, &a, site);
}

// As dpas, for work-items 2i and 2i + 1 of a group together: the first gives the first half of A.
template <int SystolicDepth, int RepeatCount, class T, class BT, class AT,
          dpas_argument_type BPrecision = detail::dpas_precision_from_type<BT>(),
          dpas_argument_type APrecision = detail::dpas_precision_from_type<AT>(), int N, int BN,
          int AN>
SYCLEMU_SIMD_INLINE simd<T, N> dpasw(const simd<T, N>& c, const simd<BT, BN>& b,
                                     const simd<AT, AN>& a,
                                     detail::CallSite site = detail::CallSite::Here()) {
  using Product =
      detail::Product<SystolicDepth, RepeatCount, BPrecision, APrecision, sizeof b, 2 * sizeof a>;
  static_assert(Product::kColumns == 8, "dpasw: the execution size must be 8");
  static_assert(sizeof a % 32 == 0, "dpasw: each half of A must fill whole 32-byte registers");
  simd<AT, AN> halves[2];
  detail::engine::JoinHalves(a, halves, site);
  return Product::template AddTo<T>(c, &b, halves, site);
}

template <int SystolicDepth, int RepeatCount, class T, class BT, class AT,
          dpas_argument_type BPrecision = detail::dpas_precision_from_type<BT>(),
          dpas_argument_type APrecision = detail::dpas_precision_from_type<AT>(), int BN, int AN>
SYCLEMU_SIMD_INLINE auto dpasw(const simd<BT, BN>& b, const simd<AT, AN>& a,
                               detail::CallSite site = detail::CallSite::Here()) {
  return xmx::dpasw<SystolicDepth, RepeatCount, T, BT, AT, BPrecision, APrecision>(
      simd<T, RepeatCount * 8>(0), b, a, site);
}

}  // namespace sycl::ext::intel::esimd::xmx
