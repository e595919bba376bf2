// Reads the intrinsics' axes as SYCL's dimensions.
#pragma once

#include <sycl/detail/coordinates.hpp>

#include "runtime/intrinsics/work_item.h"

namespace sycl::detail {

namespace intrinsics = ::syclemu::intrinsics;

// A range or an id whose elements `Query(axis)` gives. Even unoptimised code skips unused axes.
#define SYCLEMU_ALONG_AXES(Index, Query)                                                       \
  ::sycl::detail::FromAxes<Index>(::syclemu::intrinsics::Query(0),                             \
                                  Index::dimensions > 1 ? ::syclemu::intrinsics::Query(1) : 0, \
                                  Index::dimensions > 2 ? ::syclemu::intrinsics::Query(2) : 0)

// The last parameter of a function that reports errors at, or belongs to, its caller's line.
#define SYCLEMU_CALL_SITE \
  ::syclemu::intrinsics::CallSite site = ::syclemu::intrinsics::CallSite::Here()

template <int Dimensions>
SYCLEMU_INLINE constexpr int Axis(int dimension) {
  return Dimensions - 1 - dimension;
}

}  // namespace sycl::detail
