/* What SYCL programs take from oneMKL's C header: the integer type, and aligned host memory. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "mkl_version.h"

#ifndef MKL_INT
#ifdef MKL_ILP64
#define MKL_INT long long
#else
#define MKL_INT int
#endif
#endif

/* An alignment that is no power of two, or is below 64, counts as 64. */
static inline void* mkl_malloc(size_t bytes, int alignment) {
  const size_t unit = alignment > 64 && (alignment & (alignment - 1)) == 0 ? alignment : 64;
  const size_t units = bytes / unit + 1;
  return aligned_alloc(unit, units <= SIZE_MAX / unit ? units * unit : SIZE_MAX / unit * unit);
}

static inline void mkl_free(void* memory) { free(memory); }
