// sycl_ext_oneapi_dot_accumulate: `c` plus the dot product of two vectors of four bytes.
#pragma once

#include <cstdint>
#include <sycl/vector.hpp>

#include "runtime/intrinsics/attributes.h"

namespace sycl::ext::oneapi {

// The sum wraps, as the GPU's instruction does. A packed word's type gives its bytes' signedness.
#define SYCLEMU_DOT_ACC(A, B)                                                                    \
  SYCLEMU_INLINE int32_t dot_acc(vec<A##8_t, 4> a, vec<B##8_t, 4> b, int32_t c) {                \
    const int32_t dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];                   \
    return static_cast<int32_t>(static_cast<uint32_t>(c) + static_cast<uint32_t>(dot));          \
  }                                                                                              \
  SYCLEMU_INLINE int32_t dot_acc(A##32_t a, B##32_t b, int32_t c) {                              \
    return dot_acc(__builtin_bit_cast(vec<A##8_t, 4>, a), __builtin_bit_cast(vec<B##8_t, 4>, b), \
                   c);                                                                           \
  }
SYCLEMU_DOT_ACC(int, int)
SYCLEMU_DOT_ACC(int, uint)
SYCLEMU_DOT_ACC(uint, int)
SYCLEMU_DOT_ACC(uint, uint)
#undef SYCLEMU_DOT_ACC

}  // namespace sycl::ext::oneapi
