#pragma once

// How a sub-group holds a joint_matrix: column c belongs to lane c modulo the sub-group's size. A
// lane thus has all of B that its part of a product needs, and only A is exchanged.

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/matrix/combinations.hpp>
#include <type_traits>

#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/work_item.h"

namespace sycl::detail::xmx {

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
    syclemu::intrinsics::Fail(syclemu::ReportKind::kUnsupported,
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

}  // namespace sycl::detail::xmx
