#pragma once

#include <sycl/detail/coordinates.hpp>

namespace sycl {

template <int Dimensions = 1>
class range : public detail::Coordinates<range<Dimensions>, Dimensions> {
  using Base = detail::Coordinates<range, Dimensions>;

 public:
  constexpr range() noexcept = default;
  template <int D = Dimensions, std::enable_if_t<D == 1, int> = 0>
  SYCLEMU_INLINE constexpr range(size_t dim0) noexcept : Base(dim0) {}
  template <int D = Dimensions, std::enable_if_t<D == 2, int> = 0>
  SYCLEMU_INLINE constexpr range(size_t dim0, size_t dim1) noexcept : Base(dim0, dim1) {}
  template <int D = Dimensions, std::enable_if_t<D == 3, int> = 0>
  SYCLEMU_INLINE constexpr range(size_t dim0, size_t dim1, size_t dim2) noexcept
      : Base(dim0, dim1, dim2) {}

  SYCLEMU_INLINE constexpr size_t size() const noexcept {
    size_t product = this->values_[0];
    if constexpr (Dimensions > 1) product *= this->values_[1];
    if constexpr (Dimensions > 2) product *= this->values_[2];
    return product;
  }
};

range(size_t) -> range<1>;
range(size_t, size_t) -> range<2>;
range(size_t, size_t, size_t) -> range<3>;

}  // namespace sycl
