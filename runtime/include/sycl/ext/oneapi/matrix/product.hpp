#pragma once

// joint_matrix_mad: on the emulator's matrix engine, on a GPU's, or as plain sub-group code.

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/matrix/share.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/work_item.h"

// A module that uses the engine builds only for GPUs that have it, so -fsycl-targets must name one.
#ifndef SYCLEMU_SPIRV
#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/host/matrix.h"
#elif defined(__SYCL_TARGET_INTEL_GPU_PVC__) || defined(__SYCL_TARGET_INTEL_GPU_BMG_G21__) || \
    defined(__SYCL_TARGET_INTEL_GPU_BMG_G31__) || defined(__SYCL_TARGET_INTEL_GPU_LNL_M__) || \
    defined(__SYCL_TARGET_INTEL_GPU_PTL_H__) || defined(__SYCL_TARGET_INTEL_GPU_PTL_U__)
#define SYCLEMU_TARGETS_WIDE_ENGINE
#include <sycl/detail/matrix_engine_tiles.hpp>
#endif

namespace sycl::detail::xmx {

#ifdef SYCLEMU_SPIRV

// An element as the engine multiplies it.
template <typename T>
SYCLEMU_INLINE auto Factor(Stored<T> element) {
  if constexpr (std::is_same_v<T, tf32>) {
    return __builtin_bit_cast(float, __builtin_bit_cast(uint32_t, element) & 0xffffe000);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<uint32_t>(int32_t{element});  // Sums wrap.
  } else {
    return static_cast<float>(element);
  }
}

template <typename A, typename B, typename C, typename D, size_t M, size_t N, size_t K>
void MultiplyAdd(Share<D, M, N>& d, const Share<A, M, K>& a, const Share<B, K, N>& b,
                 const Share<C, M, N>& c, CallSite site) {
  using Sum = decltype(Factor<A>({}));
  const uint32_t lanes = Lanes(site);
#ifdef SYCLEMU_TARGETS_WIDE_ENGINE
  if constexpr (CanMultiply<A, B, C, D>(16, M, N, K)) {
    if (lanes == 16) return MultiplyAddOnEngine(d, a, b, c, site);
  }
#endif

  Share<Sum, M, K> mine{};
  ForEachOwned<M, K>(site, [&](size_t slot, size_t row, size_t /*column*/) {
    mine.columns[slot][row] = Factor<A>(a.columns[slot][row]);
  });
  Sum whole_a[M][K];
  for (uint32_t lane = 0; lane < lanes && lane < K; ++lane) {
    const auto theirs =
        syclemu::intrinsics::Shuffle(syclemu::intrinsics::Members::SubGroup(), mine, lane, site);
    for (size_t k = lane; k < K; k += lanes) {
      for (size_t row = 0; row < M; ++row) whole_a[row][k] = theirs.columns[k / lanes][row];
    }
  }

  Sum b_column[K];
  ForEachOwned<M, N>(site, [&](size_t slot, size_t row, size_t /*column*/) {
    if (row == 0) {
      for (size_t k = 0; k < K; ++k) b_column[k] = Factor<B>(b.columns[slot][k]);
    }
    Sum sum = Factor<C>(c.columns[slot][row]);
    for (size_t k = 0; k < K; ++k) sum += whole_a[row][k] * b_column[k];
    d.columns[slot][row] = static_cast<D>(sum);
  });
}

#else

template <typename T>
constexpr auto ElementOf() {
  using Element = syclemu::intrinsics::host::MatrixElement;
  constexpr matrix_type kType = TypeOf<T>();
  if (kType == matrix_type::sint8) return Element::kInt8;
  if (kType == matrix_type::uint8) return Element::kUint8;
  if (kType == matrix_type::sint32) return Element::kInt32;
  if (kType == matrix_type::fp16) return Element::kHalf;
  if (kType == matrix_type::bf16) return Element::kBfloat16;
  return kType == matrix_type::tf32 ? Element::kTf32 : Element::kFloat;
}

template <typename A, typename B, typename C, typename D, size_t M, size_t N, size_t K>
void CheckDeviceCanMultiply(CallSite site) {
  constexpr bool kNarrow = CanMultiply<A, B, C, D>(8, M, N, K);
  constexpr bool kWide = CanMultiply<A, B, C, D>(16, M, N, K);
  const auto& device = *syclemu::intrinsics::host::CurrentDevice();
  if ((kNarrow && device.dpas_execution_size == 8) || (kWide && device.dpas_execution_size == 16))
    return;
  syclemu::intrinsics::host::ReportFatal(syclemu::ReportKind::kUnsupported, site,
                                         "joint_matrix_mad with M=%zu, N=%zu, K=%zu and these "
                                         "element types is not among the matrix_combinations of %s",
                                         M, N, K, device.name.c_str());
}

template <typename A, typename B, typename C, typename D, size_t M, size_t N, size_t K>
void MultiplyAdd(Share<D, M, N>& d, const Share<A, M, K>& a, const Share<B, K, N>& b,
                 const Share<C, M, N>& c, CallSite site) {
  namespace host = syclemu::intrinsics::host;
  Lanes(site);
  CheckDeviceCanMultiply<A, B, C, D, M, N, K>(site);
  host::MatrixShares mine = {
      &a, &b, &c, &d,  ElementOf<A>(), ElementOf<B>(), ElementOf<C>(), ElementOf<D>(),
      M,  N,  K,  site};
  host::Meet(syclemu::intrinsics::Members::SubGroup(), site, &host::MultiplyShares, &mine);
}

#endif

}  // namespace sycl::detail::xmx
