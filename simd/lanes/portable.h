// The vector layer as plain loops. lanes.h gives the contract.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/lanes/attributes.h"
#include "simd/lanes/element.h"

namespace syclemu::lanes::portable {

template <size_t kBytes>
SYCLEMU_INLINE void Copy(void* to, const void* from) {
  __builtin_memmove(to, from, kBytes);
}

template <int N, class To, class Source>
SYCLEMU_SIMD_INLINE void Convert(To* out, Source in) {
  for (int i = 0; i < N; ++i) out[i] = ConvertLane<To>(in[i]);
}

template <int N, class Operation, class Out, class... Sources>
SYCLEMU_SIMD_INLINE void Map(Operation operation, Out* out, Sources... in) {
  for (int i = 0; i < N; ++i) {
    out[i] = static_cast<Out>(operation(static_cast<Wide<ElementOf<Sources>>>(in[i])...));
  }
}

template <int N, class T>
SYCLEMU_SIMD_INLINE void Blend(T* out, const uint16_t* mask, const T* on, const T* off) {
  for (int i = 0; i < N; ++i) out[i] = mask[i] != 0 ? on[i] : off[i];
}

template <int kWidth, int kHeight, class T>
SYCLEMU_INLINE bool TryTranspose(T* /*to*/, int /*stride*/, const std::byte* /*from*/,
                                 int64_t /*pitch*/) {
  return false;
}

}  // namespace syclemu::lanes::portable
