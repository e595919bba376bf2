// Math functions that g++ vectorises into calls of glibc's libmvec, which has tables and rare
// branches that straight-line code cannot have. Clang ignores the attribute that this takes.
#pragma once

#include <features.h>

// Older versions of libmvec lack most of these.
#if defined(__x86_64__) && !defined(__clang__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235
#define SYCLEMU_HAS_VECTOR_LIBRARY

namespace syclemu::intrinsics::vector_library {

#define SYCLEMU_DECLARE(T, Name, name)                                             \
  [[gnu::const, gnu::noplt, gnu::simd("notinbranch")]] T Name(T) noexcept __asm__( \
      "syclemu"                                                                    \
      "_" #name)
SYCLEMU_DECLARE(float, Asinh, asinhf);
SYCLEMU_DECLARE(float, Atanh, atanhf);
SYCLEMU_DECLARE(float, Cos, cosf);
SYCLEMU_DECLARE(float, Sin, sinf);
SYCLEMU_DECLARE(float, Tan, tanf);
SYCLEMU_DECLARE(double, Asinh, asinh);
SYCLEMU_DECLARE(double, Atanh, atanh);
SYCLEMU_DECLARE(double, Cos, cos);
SYCLEMU_DECLARE(double, Erf, erf);
SYCLEMU_DECLARE(double, Erfc, erfc);
SYCLEMU_DECLARE(double, Sin, sin);
SYCLEMU_DECLARE(double, Tan, tan);
#undef SYCLEMU_DECLARE

}  // namespace syclemu::intrinsics::vector_library

#endif
