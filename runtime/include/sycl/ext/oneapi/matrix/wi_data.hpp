#pragma once

// get_wi_data, by which programs reached a work-item's elements before joint_matrix_apply.

#include <cstddef>
#include <cstdint>
#include <sycl/ext/oneapi/matrix/joint_matrix.hpp>
#include <tuple>

namespace sycl::ext::oneapi::experimental::matrix {

template <typename T>
class wi_element {
 public:
  wi_element(T& value, size_t row, size_t column) : value_(value), row_(row), column_(column) {}
  wi_element(const wi_element&) = default;

  operator T() const { return value_; }
  std::tuple<size_t, size_t> get_coord() const { return {row_, column_}; }

  wi_element& operator=(const wi_element& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    value_ = other.value_;
    return *this;
  }
#define SYCLEMU_ASSIGNMENT(op)              \
  template <typename U>                     \
  wi_element& operator op(const U& other) { \
    value_ op static_cast<T>(other);        \
    return *this;                           \
  }
  SYCLEMU_ASSIGNMENT(=)
  SYCLEMU_ASSIGNMENT(+=)
  SYCLEMU_ASSIGNMENT(-=)
  SYCLEMU_ASSIGNMENT(*=)
  SYCLEMU_ASSIGNMENT(/=)
#undef SYCLEMU_ASSIGNMENT

 private:
  T& value_;
  size_t row_;
  size_t column_;
};

template <typename T, size_t Rows, size_t Cols>
class wi_data {
 public:
  wi_data(sycl::detail::xmx::Share<T, Rows, Cols>& share, uint32_t lanes)
      : share_(share), lanes_(lanes) {}

  size_t length() const {
    return (Cols + lanes_ - 1 - syclemu::intrinsics::SubGroupLane()) / lanes_ * Rows;
  }
  wi_element<sycl::detail::xmx::Stored<T>> operator[](size_t index) const {
    const size_t slot = index / Rows;
    return {share_.columns[slot][index % Rows], index % Rows,
            slot * lanes_ + syclemu::intrinsics::SubGroupLane()};
  }

 private:
  sycl::detail::xmx::Share<T, Rows, Cols>& share_;
  uint32_t lanes_;
};

template <typename Group, typename T, use Use, size_t Rows, size_t Cols, layout Layout>
wi_data<T, Rows, Cols> get_wi_data(
    Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m,
    sycl::detail::xmx::CallSite site = sycl::detail::xmx::CallSite::Here()) {
  return {m, sycl::detail::xmx::Lanes(site)};
}

}  // namespace sycl::ext::oneapi::experimental::matrix
