#pragma once

// joint_matrix, and how a sub-group holds one: column c belongs to lane c modulo the sub-group's
// size. A lane thus has all of B that its part of a product needs, and only A is exchanged.

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/matrix/combinations.hpp>
#include <sycl/sub_group.hpp>
#include <type_traits>

#include "runtime/backend/device_description.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/work_item.h"

namespace sycl::ext::oneapi::experimental::matrix {

enum class use { a, b, accumulator };
enum class layout { row_major, col_major, ext_intel_packed, dynamic };

}  // namespace sycl::ext::oneapi::experimental::matrix

namespace sycl::detail::xmx {

using ext::oneapi::experimental::matrix::layout;
using ext::oneapi::experimental::matrix::use;
using syclemu::intrinsics::CallSite;

inline constexpr size_t kLeastLanes = 8;

template <typename T>
using Stored = std::conditional_t<std::is_same_v<T, tf32>, float, T>;

// One lane's part of a matrix.
template <typename T, size_t Rows, size_t Cols>
struct Share {
  Stored<T> columns[(Cols + kLeastLanes - 1) / kLeastLanes][Rows];
};

inline uint32_t Lanes(CallSite site) {
  const uint32_t lanes = syclemu::intrinsics::SubGroupSize();
  if (lanes < kLeastLanes || lanes != syclemu::intrinsics::SubGroupMaxSize()) {
    syclemu::intrinsics::Fail("unsupported",
                              "joint_matrix needs a full sub-group of at least 8 work-items", site);
  }
  return lanes;
}

// Calls `visit(slot, row, column)` for this lane's elements, which are at columns[slot][row].
template <size_t Rows, size_t Cols, typename Visit>
void ForEachOwned(CallSite site, Visit visit) {
  const uint32_t lanes = Lanes(site);
  size_t slot = 0;
  for (size_t column = syclemu::intrinsics::SubGroupLane(); column < Cols;
       column += lanes, ++slot) {
    for (size_t row = 0; row < Rows; ++row) visit(slot, row, column);
  }
}

// A two-dimensional array in memory, and where in it a matrix starts. All is counted in elements.
struct Window {
  size_t stride;
  size_t height = SIZE_MAX;
  size_t width = SIZE_MAX;
  size_t top = 0;
  size_t left = 0;
};

// Calls `visit(element, inside, offset)` for this lane's elements, with their place in the window.
template <typename T, size_t Rows, size_t Cols, typename Part, typename Visit>
void ForEachPlace(Part& share, layout order, const Window& window, CallSite site, Visit visit) {
  constexpr size_t kPerWord = sizeof(Stored<T>) < 4 ? 4 / sizeof(Stored<T>) : 1;
  if (order == layout::dynamic) {
    syclemu::intrinsics::Fail("unsupported", "a joint_matrix in memory cannot have layout::dynamic",
                              site);
  }
  const size_t packing = order == layout::ext_intel_packed ? kPerWord : 1;
  const bool transposed = order == layout::col_major;
  ForEachOwned<Rows, Cols>(site, [&](size_t slot, size_t row, size_t column) {
    const size_t y = window.top + (transposed ? column : row / packing);
    const size_t x = window.left + (transposed ? row : column * packing + row % packing);
    visit(share.columns[slot][row], y < window.height && x < window.width, y * window.stride + x);
  });
}

template <typename T, size_t Rows, size_t Cols>
void Load(Share<T, Rows, Cols>& share, const Stored<T>* source, layout order, const Window& window,
          CallSite site) {
  ForEachPlace<T, Rows, Cols>(share, order, window, site,
                              [&](auto& element, bool inside, size_t offset) {
                                element = inside ? source[offset] : Stored<T>{};
                              });
  syclemu::intrinsics::Barrier(syclemu::intrinsics::Members::SubGroup(), site);
}

template <typename T, size_t Rows, size_t Cols>
void Store(const Share<T, Rows, Cols>& share, Stored<T>* target, layout order, const Window& window,
           CallSite site) {
  ForEachPlace<T, Rows, Cols>(share, order, window, site,
                              [&](auto element, bool inside, size_t offset) {
                                if (inside) target[offset] = element;
                              });
  syclemu::intrinsics::Barrier(syclemu::intrinsics::Members::SubGroup(), site);
}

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
void CheckDeviceCanMultiply([[maybe_unused]] CallSite site) {
#ifndef __SYCL_DEVICE_ONLY__
  constexpr bool kNarrow = CanMultiply<A, B, C, D>(8, M, N, K);
  constexpr bool kWide = CanMultiply<A, B, C, D>(16, M, N, K);
  const auto& device = *syclemu::intrinsics::host::CurrentDevice();
  if ((kNarrow && device.dpas_execution_size == 8) || (kWide && device.dpas_execution_size == 16))
    return;
  syclemu::intrinsics::host::ReportFatal("unsupported", site,
                                         "joint_matrix_mad with M=%zu, N=%zu, K=%zu and these "
                                         "element types is not among the matrix_combinations of %s",
                                         M, N, K, device.name.c_str());
#endif
}

template <typename A, typename B, typename C, typename D, size_t M, size_t N, size_t K>
void MultiplyAdd(Share<D, M, N>& d, const Share<A, M, K>& a, const Share<B, K, N>& b,
                 const Share<C, M, N>& c, CallSite site) {
  using Sum = decltype(Factor<A>({}));
  const uint32_t lanes = Lanes(site);
  CheckDeviceCanMultiply<A, B, C, D, M, N, K>(site);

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

}  // namespace sycl::detail::xmx

namespace sycl::ext::oneapi::experimental::matrix {

template <typename Group, typename T, use Use, size_t Rows, size_t Cols,
          layout Layout = layout::dynamic>
struct joint_matrix : sycl::detail::xmx::Share<T, Rows, Cols> {
  static_assert(std::is_same_v<Group, sub_group>, "a joint_matrix belongs to a sub_group");
  joint_matrix() : sycl::detail::xmx::Share<T, Rows, Cols>{} {}
};

}  // namespace sycl::ext::oneapi::experimental::matrix
