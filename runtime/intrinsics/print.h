// printf for kernels.
#pragma once

#include <cstdarg>
#include <cstdio>

#include "runtime/intrinsics/attributes.h"

#ifdef __SYCL_DEVICE_ONLY__
int __spirv_ocl_printf(const __attribute__((opencl_global)) char* format, ...) noexcept;
#endif

namespace syclemu::intrinsics {

// `format` is a string literal, and each argument a number or a pointer. As in C, a float becomes a
// double.
#ifdef __SYCL_DEVICE_ONLY__
template <class... Args>
SYCLEMU_INLINE int Print(const char* format, Args... args) {
  return __spirv_ocl_printf((const __attribute__((opencl_global)) char*)format, args...);
}
#else
inline int Print(const char* format, ...) {  // NOLINT(modernize-avoid-variadic-functions)
  std::va_list args;
  va_start(args, format);
  const int written = std::vprintf(format, args);
  va_end(args);
  return written;
}
#endif

}  // namespace syclemu::intrinsics
