// The SYCL math functions that also take a simd of floats.
#pragma once

#include <sycl/ext/intel/esimd/math.hpp>

namespace sycl {

#define SYCLEMU_SIMD_BUILTIN(name)                                              \
  template <int N>                                                              \
  ext::intel::esimd::simd<float, N> name(ext::intel::esimd::simd<float, N> x) { \
    return ext::intel::esimd::name(x);                                          \
  }
SYCLEMU_SIMD_BUILTIN(cos)
SYCLEMU_SIMD_BUILTIN(exp)
SYCLEMU_SIMD_BUILTIN(log)
SYCLEMU_SIMD_BUILTIN(sin)
#undef SYCLEMU_SIMD_BUILTIN

}  // namespace sycl
