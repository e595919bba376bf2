#pragma once

#include <sycl/memory_enums.hpp>

#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/attributes.h"

namespace sycl {
namespace detail {

SYCLEMU_INLINE constexpr syclemu::intrinsics::Order Lower(memory_order order) {
  return static_cast<syclemu::intrinsics::Order>(order);
}
SYCLEMU_INLINE constexpr syclemu::intrinsics::Scope Lower(memory_scope scope) {
  return static_cast<syclemu::intrinsics::Scope>(scope);
}

}  // namespace detail

SYCLEMU_INLINE void atomic_fence(memory_order order, memory_scope scope) {
  syclemu::intrinsics::Fence(detail::Lower(order), detail::Lower(scope));
}

}  // namespace sycl
