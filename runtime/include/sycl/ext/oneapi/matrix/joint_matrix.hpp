#pragma once

// joint_matrix, and where its elements lie in memory.

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/matrix/share.hpp>
#include <sycl/sub_group.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"

namespace sycl::ext::oneapi::experimental::matrix {

enum class use { a, b, accumulator };
enum class layout { row_major, col_major, ext_intel_packed, dynamic };

}  // namespace sycl::ext::oneapi::experimental::matrix

namespace sycl::detail::xmx {

using ext::oneapi::experimental::matrix::layout;
using ext::oneapi::experimental::matrix::use;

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
    syclemu::intrinsics::Fail(syclemu::ReportKind::kUnsupported,
                              "a joint_matrix in memory cannot have layout::dynamic", site);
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

}  // namespace sycl::detail::xmx

namespace sycl::ext::oneapi::experimental::matrix {

template <typename Group, typename T, use Use, size_t Rows, size_t Cols,
          layout Layout = layout::dynamic>
struct joint_matrix : sycl::detail::xmx::Share<T, Rows, Cols> {
  static_assert(std::is_same_v<Group, sub_group>, "a joint_matrix belongs to a sub_group");
  joint_matrix() : sycl::detail::xmx::Share<T, Rows, Cols>{} {}
};

}  // namespace sycl::ext::oneapi::experimental::matrix
