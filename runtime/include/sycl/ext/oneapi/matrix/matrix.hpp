#pragma once

// sycl_ext_oneapi_matrix and sycl_ext_intel_matrix. Every work-item of the sub-group makes each
// call.

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/matrix/joint_matrix.hpp>
#include <sycl/ext/oneapi/matrix/product.hpp>
#include <sycl/ext/oneapi/matrix/static-query-use.hpp>
#include <sycl/ext/oneapi/matrix/wi_data.hpp>
#include <sycl/multi_ptr.hpp>
#include <type_traits>

#define SYCLEMU_SITE sycl::detail::xmx::CallSite site = sycl::detail::xmx::CallSite::Here()

// The checked forms take the array's size and the matrix's place in it, as it lies in memory.
#define SYCLEMU_BOUNDS size_t height, size_t width, size_t top, size_t left, SYCLEMU_SITE

// Loads or stores. An accumulator's layout is an argument, and a factor's is part of its type.
#define SYCLEMU_MOVE_ACCUMULATOR(name, Move, Const, parameters, ...)                          \
  template <typename Group, typename T, size_t Rows, size_t Cols, typename U,                 \
            access::address_space Space, access::decorated Decorated>                         \
  void name(Group, Const joint_matrix<Group, T, use::accumulator, Rows, Cols>& m,             \
            multi_ptr<U, Space, Decorated> memory, size_t stride, layout order, parameters) { \
    sycl::detail::xmx::Move(m, &*memory, order, {__VA_ARGS__}, site);                         \
  }
#define SYCLEMU_MOVE_FACTOR(name, Move, Const, parameters, ...)                           \
  template <typename Group, typename T, use Use, size_t Rows, size_t Cols, layout Layout, \
            typename U, access::address_space Space, access::decorated Decorated,         \
            typename = std::enable_if_t<Layout != layout::dynamic>>                       \
  void name(Group, Const joint_matrix<Group, T, Use, Rows, Cols, Layout>& m,              \
            multi_ptr<U, Space, Decorated> memory, size_t stride, parameters) {           \
    sycl::detail::xmx::Move(m, &*memory, Layout, {__VA_ARGS__}, site);                    \
  }

namespace sycl::ext::oneapi::experimental::matrix {

SYCLEMU_MOVE_ACCUMULATOR(joint_matrix_load, Load, , SYCLEMU_SITE, stride)
SYCLEMU_MOVE_ACCUMULATOR(joint_matrix_store, Store, const, SYCLEMU_SITE, stride)
SYCLEMU_MOVE_FACTOR(joint_matrix_load, Load, , SYCLEMU_SITE, stride)

template <typename Group, typename T, use Use, size_t Rows, size_t Cols, layout Layout,
          typename Value>
void joint_matrix_fill(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m,
                       const Value& value, SYCLEMU_SITE) {
  sycl::detail::xmx::ForEachOwned<Rows, Cols>(site, [&](size_t slot, size_t row, size_t) {
    m.columns[slot][row] = static_cast<sycl::detail::xmx::Stored<T>>(value);
  });
}

template <typename Group, typename T, use Use, size_t Rows, size_t Cols, layout Layout, typename F,
          typename = std::enable_if_t<std::is_invocable_v<F, sycl::detail::xmx::Stored<T>&>>>
void joint_matrix_apply(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m, F&& function,
                        SYCLEMU_SITE) {
  sycl::detail::xmx::ForEachOwned<Rows, Cols>(
      site, [&](size_t slot, size_t row, size_t) { function(m.columns[slot][row]); });
}

template <typename Group, typename T, typename U, use Use, size_t Rows, size_t Cols, layout Layout,
          typename F>
void joint_matrix_apply(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& first,
                        joint_matrix<Group, U, Use, Rows, Cols, Layout>& second, F&& function,
                        SYCLEMU_SITE) {
  sycl::detail::xmx::ForEachOwned<Rows, Cols>(site, [&](size_t slot, size_t row, size_t) {
    function(first.columns[slot][row], second.columns[slot][row]);
  });
}

template <typename Group, typename T, typename U, size_t Rows, size_t Cols, use FromUse, use ToUse,
          layout FromLayout, layout ToLayout>
void joint_matrix_copy(Group, const joint_matrix<Group, T, FromUse, Rows, Cols, FromLayout>& from,
                       joint_matrix<Group, U, ToUse, Rows, Cols, ToLayout>& to, SYCLEMU_SITE) {
  sycl::detail::xmx::ForEachOwned<Rows, Cols>(site, [&](size_t slot, size_t row, size_t) {
    to.columns[slot][row] = static_cast<sycl::detail::xmx::Stored<U>>(from.columns[slot][row]);
  });
}

// d = a * b + c
template <typename Group, typename A, typename B, typename C, typename D, size_t M, size_t K,
          size_t N, layout LayoutA, layout LayoutB>
void joint_matrix_mad(Group, joint_matrix<Group, D, use::accumulator, M, N>& d,
                      const joint_matrix<Group, A, use::a, M, K, LayoutA>& a,
                      const joint_matrix<Group, B, use::b, K, N, LayoutB>& b,
                      const joint_matrix<Group, C, use::accumulator, M, N>& c, SYCLEMU_SITE) {
  sycl::detail::xmx::MultiplyAdd(d, a, b, c, site);
}

// A hint, which changes no result.
template <size_t Rows, size_t Cols, typename Group, typename T, typename... Properties>
void joint_matrix_prefetch(Group, T*, size_t /*stride*/, layout, Properties...) {}

// Rounds to nearest, ties to even.
inline float round_to_tf32(float value) {
  if (__builtin_isnan(value)) return __builtin_nanf("");
  const auto bits = __builtin_bit_cast(uint32_t, value);
  return __builtin_bit_cast(float, (bits + 0xfff + ((bits >> 13) & 1)) & 0xffffe000);
}

}  // namespace sycl::ext::oneapi::experimental::matrix

namespace sycl::ext::intel::experimental::matrix {

using namespace oneapi::experimental::matrix;  // NOLINT(google-build-using-namespace)

SYCLEMU_MOVE_FACTOR(joint_matrix_store, Store, const, SYCLEMU_SITE, stride)

// Elements outside the array load as zero, and are not stored.
SYCLEMU_MOVE_ACCUMULATOR(joint_matrix_load_checked, Load, , SYCLEMU_BOUNDS, stride, height, width,
                         top, left)
SYCLEMU_MOVE_ACCUMULATOR(joint_matrix_store_checked, Store, const, SYCLEMU_BOUNDS, stride, height,
                         width, top, left)
SYCLEMU_MOVE_FACTOR(joint_matrix_load_checked, Load, , SYCLEMU_BOUNDS, stride, height, width, top,
                    left)
SYCLEMU_MOVE_FACTOR(joint_matrix_store_checked, Store, const, SYCLEMU_BOUNDS, stride, height, width,
                    top, left)

// Calls `function(element, row, column)`.
template <typename Group, typename T, use Use, size_t Rows, size_t Cols, layout Layout, typename F,
          typename = std::enable_if_t<
              std::is_invocable_v<F, sycl::detail::xmx::Stored<T>&, size_t, size_t>>>
void joint_matrix_apply(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m, F&& function,
                        SYCLEMU_SITE) {
  sycl::detail::xmx::ForEachOwned<Rows, Cols>(site, [&](size_t slot, size_t row, size_t column) {
    function(m.columns[slot][row], row, column);
  });
}

template <typename Group, typename T, size_t Rows, size_t Cols, use Use, layout Layout,
          typename Value>
void joint_matrix_fill_checked(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m,
                               const Value& value, SYCLEMU_BOUNDS) {
  using Element = sycl::detail::xmx::Stored<T>;
  sycl::detail::xmx::ForEachOwned<Rows, Cols>(site, [&](size_t slot, size_t row, size_t column) {
    const bool inside = top + row < height && left + column < width;
    m.columns[slot][row] = inside ? static_cast<Element>(value) : Element{};
  });
}

}  // namespace sycl::ext::intel::experimental::matrix

#undef SYCLEMU_MOVE_FACTOR
#undef SYCLEMU_MOVE_ACCUMULATOR
#undef SYCLEMU_BOUNDS
#undef SYCLEMU_SITE
