// sycl_ext_oneapi_auto_local_range.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/range.hpp>

namespace sycl::detail {
inline constexpr size_t kAutomaticSize = SIZE_MAX;
}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

// A local range that leaves the choice to the launch.
template <int Dimensions>
range<Dimensions> auto_range() {
  range<Dimensions> size;
  for (int d = 0; d < Dimensions; ++d) size[d] = sycl::detail::kAutomaticSize;
  return size;
}

}  // namespace sycl::ext::oneapi::experimental
