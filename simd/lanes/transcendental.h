// The operations that are not exact, for Map. On the host they are the C library's in every build,
// since the faster forms in intrinsics/math.h round differently under different flags.
#pragma once

#include <type_traits>

#include "simd/lanes/attributes.h"

#ifdef SYCLEMU_SPIRV
#include "runtime/intrinsics/math.h"
#define SYCLEMU_CALL(Name, function, ...) intrinsics::Name(__VA_ARGS__)
#else
#define SYCLEMU_CALL(Name, function, ...) __builtin_##function(__VA_ARGS__)
#endif

namespace syclemu::lanes {

#define SYCLEMU_TRANSCENDENTAL(Name, function)              \
  struct Name {                                             \
    template <class T, class... Rest>                       \
    SYCLEMU_INLINE T operator()(T x, Rest... rest) const {  \
      if constexpr (std::is_same_v<T, float>) {             \
        return SYCLEMU_CALL(Name, function##f, x, rest...); \
      } else {                                              \
        return SYCLEMU_CALL(Name, function, x, rest...);    \
      }                                                     \
    }                                                       \
  };
SYCLEMU_TRANSCENDENTAL(Acos, acos)
SYCLEMU_TRANSCENDENTAL(Asin, asin)
SYCLEMU_TRANSCENDENTAL(Atan, atan)
SYCLEMU_TRANSCENDENTAL(Atan2, atan2)
SYCLEMU_TRANSCENDENTAL(Cos, cos)
SYCLEMU_TRANSCENDENTAL(Exp, exp)
SYCLEMU_TRANSCENDENTAL(Exp2, exp2)
SYCLEMU_TRANSCENDENTAL(Fmod, fmod)
SYCLEMU_TRANSCENDENTAL(Log, log)
SYCLEMU_TRANSCENDENTAL(Log2, log2)
SYCLEMU_TRANSCENDENTAL(Pow, pow)
SYCLEMU_TRANSCENDENTAL(Sin, sin)
SYCLEMU_TRANSCENDENTAL(Tanh, tanh)
#undef SYCLEMU_TRANSCENDENTAL
#undef SYCLEMU_CALL

}  // namespace syclemu::lanes
