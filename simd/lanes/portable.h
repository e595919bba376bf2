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
SYCLEMU_LANE_LOOP void Convert(To* out, Source in) {
  SYCLEMU_INDEPENDENT
  for (int i = 0; i < N; ++i) out[i] = ConvertLane<To>(in[i]);
}

template <int N, class Operation, class Out, class... Sources>
SYCLEMU_LANE_LOOP void Map(Operation operation, Out* out, Sources... in) {
  SYCLEMU_INDEPENDENT
  for (int i = 0; i < N; ++i) {
    out[i] = static_cast<Out>(operation(static_cast<Wide<ElementOf<Sources>>>(in[i])...));
  }
}

template <int N, class T>
SYCLEMU_LANE_LOOP void Blend(T* out, const uint16_t* mask, const T* on, const T* off) {
  SYCLEMU_INDEPENDENT
  for (int i = 0; i < N; ++i) out[i] = mask[i] != 0 ? on[i] : off[i];
}

template <int kWidth, int kHeight, class T>
SYCLEMU_INLINE bool TryTranspose(T* /*to*/, int /*stride*/, const std::byte* /*from*/,
                                 int64_t /*pitch*/) {
  return false;
}

}  // namespace syclemu::lanes::portable
