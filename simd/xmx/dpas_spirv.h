// The SPIR-V form of dpas.h. Include that header, not this one.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"
#include "simd/lanes/element.h"
#include "simd/lanes/operations.h"
#include "simd/xmx/shape.h"

namespace syclemu::xmx {

// Element `index` of a column of dwords that are `stride` apart.
template <class Sum>
SYCLEMU_INLINE Sum ElementAt(Format format, const void* dwords, int index, int stride, int column) {
  const int bits = BitsOf(format);
  uint32_t dword = 0;
  __builtin_memcpy(
      &dword, static_cast<const char*>(dwords) + (index * bits / 32 * stride + column) * 4L, 4);
  const uint32_t at_top = dword >> (index * bits % 32) << (32 - bits);
  if constexpr (std::is_integral_v<Sum>) {
    return IsSigned(format) ? static_cast<Sum>(at_top) >> (32 - bits)
                            : static_cast<Sum>(at_top >> (32 - bits));
  } else {
    if (format != Format::fp16) return lanes::Tfloat32::to_float(at_top);
    return __builtin_bit_cast(lanes::Half, static_cast<uint16_t>(at_top >> 16));
  }
}

template <class Sum>
SYCLEMU_INLINE void MultiplyAddByLoops(Shape shape, const void* a, const void* b, const Sum* c,
                                       Sum* result) {
  const int depth = DepthOf(shape.a, shape.b);
  for (int i = 0; i < shape.rows * shape.columns; ++i) {
    Sum sum = c[i];
    for (int k = 0; k < depth; ++k) {
      const Sum left = ElementAt<Sum>(shape.a, a, i / shape.columns * depth + k, 1, 0);
      sum =
          lanes::Add{}(sum, left * ElementAt<Sum>(shape.b, b, k, shape.columns, i % shape.columns));
    }
    result[i] = sum;
  }
}

SYCLEMU_INLINE void MultiplyAdd(Shape shape, const void* a, const void* b, const float* c,
                                float* result, intrinsics::CallSite /*site*/) {
  MultiplyAddByLoops(shape, a, b, c, result);
}

SYCLEMU_INLINE void MultiplyAdd(Shape shape, const void* a, const void* b, const int32_t* c,
                                int32_t* result, intrinsics::CallSite /*site*/) {
  MultiplyAddByLoops(shape, a, b, c, result);
}

// The whole group must make the call, since SPIR-V has no way for two work-items to meet.
template <class T>
void JoinHalves(const T& mine, T (&both)[2], intrinsics::CallSite site) {
  size_t id = 0;
  for (int axis = 2; axis >= 0; --axis) {
    id = id * intrinsics::LocalSize(axis) + intrinsics::LocalId(axis);
  }
  both[id % 2] = mine;
  both[1 - id % 2] = intrinsics::Shuffle(intrinsics::Members::WorkGroup(), mine,
                                         static_cast<uint32_t>(id ^ 1), site);
}

}  // namespace syclemu::xmx
