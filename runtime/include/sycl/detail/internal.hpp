#pragma once

#include <utility>

#include "runtime/intrinsics/attributes.h"

namespace sycl::detail {

// The library's one way into the private parts of SYCL's classes, which all befriend it.
struct Internal {
  template <class T, class... Args>
  static SYCLEMU_INLINE constexpr T Make(Args&&... args) {
    return T(static_cast<Args&&>(args)...);
  }

  template <class T>
  static SYCLEMU_INLINE constexpr auto& Impl(T& object) {
    return object.impl_;
  }
};

}  // namespace sycl::detail
