// printf in kernels. The format is C's: OpenCL's vector conversions are not available.
#pragma once

#include <sycl/half_type.hpp>
#include <type_traits>

#include "runtime/intrinsics/print.h"

namespace sycl::detail {

template <class T>
SYCLEMU_INLINE auto PromoteForPrintf(T value) {
  static_assert(std::is_scalar_v<T> || std::is_same_v<T, half>,
                "printf takes numbers and pointers: print a vec's elements one by one");
  if constexpr (std::is_same_v<T, half>) {
    return static_cast<float>(value);
  } else {
    return value;
  }
}

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <class... Args>
SYCLEMU_INLINE int printf(const char* format, Args... args) {
  return syclemu::intrinsics::Print(format, sycl::detail::PromoteForPrintf(args)...);
}

}  // namespace sycl::ext::oneapi::experimental
