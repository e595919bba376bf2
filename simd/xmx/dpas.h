// The matrix engine: out of line on the host, and plain loops in SPIR-V.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/intrinsics/call_site.h"
#include "simd/xmx/shape.h"

namespace syclemu::xmx {

// result = c + a x b. Each float product is rounded and then added, in order of k; integers wrap.
// In a kernel it is an error if the device lacks the shape.
void MultiplyAdd(Shape shape, const void* a, const void* b, const float* c, float* result,
                 intrinsics::CallSite site);
void MultiplyAdd(Shape shape, const void* a, const void* b, const int32_t* c, int32_t* result,
                 intrinsics::CallSite site);

// Waits for the other work-item of the caller's pair, and gives `mine` of both, the even one first.
template <class T>
void JoinHalves(const T& mine, T (&both)[2], intrinsics::CallSite site);

}  // namespace syclemu::xmx

#ifdef SYCLEMU_SPIRV
#include "simd/xmx/dpas_spirv.h"
#else
namespace syclemu::xmx {

void JoinBytes(const void* mine, void* both, size_t bytes, intrinsics::CallSite site);

template <class T>
void JoinHalves(const T& mine, T (&both)[2], intrinsics::CallSite site) {
  JoinBytes(&mine, both, sizeof mine, site);
}

}  // namespace syclemu::xmx
#endif
