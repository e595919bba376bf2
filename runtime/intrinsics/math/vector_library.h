// The double functions that need tables or rare branches, which straight-line code cannot have.
// g++ vectorises them into calls of glibc's libmvec. Clang ignores the attribute that this takes.
#pragma once

#include <features.h>

// Older versions of libmvec lack some of these.
#if defined(__x86_64__) && !defined(__clang__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235
#define SYCLEMU_HAS_VECTOR_LIBRARY

namespace syclemu::intrinsics::vector_library {

#define SYCLEMU_DECLARE(Name, name)                                                          \
  [[gnu::const, gnu::noplt, gnu::simd("notinbranch")]] double Name(double) noexcept __asm__( \
      "syclemu_" #name)
SYCLEMU_DECLARE(Cos, cos);
SYCLEMU_DECLARE(Erf, erf);
SYCLEMU_DECLARE(Erfc, erfc);
SYCLEMU_DECLARE(Sin, sin);
SYCLEMU_DECLARE(Tan, tan);
#undef SYCLEMU_DECLARE

}  // namespace syclemu::intrinsics::vector_library

#endif
