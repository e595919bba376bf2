// sycl_ext_intel_grf_size. A kernel with 256 registers may have smaller work-groups.
#pragma once

#include <sycl/detail/kernel_attributes.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>

namespace sycl::ext::intel::experimental {

struct grf_size_key : oneapi::experimental::detail::CompileTimeKey {
  template <unsigned Size>
  using value_t =
      oneapi::experimental::property_value<grf_size_key, std::integral_constant<unsigned, Size>>;
};
template <unsigned Size>
inline constexpr grf_size_key::value_t<Size> grf_size;

struct grf_size_automatic_key : oneapi::experimental::detail::CompileTimeKey {
  using value_t = oneapi::experimental::property_value<grf_size_automatic_key>;
};
inline constexpr grf_size_automatic_key::value_t grf_size_automatic;

}  // namespace sycl::ext::intel::experimental

namespace sycl::detail {

template <class Size>
struct PropertyAttributes<
    ext::oneapi::experimental::property_value<ext::intel::experimental::grf_size_key, Size>> {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) {
    to.large_grf = Size::value == 256;
  }
};

}  // namespace sycl::detail
