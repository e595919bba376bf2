// printf for kernels.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

#ifdef SYCLEMU_SPIRV
// A template, since C's `...` would make each float a double.
template <class... Args>
int __spirv_ocl_printf(const __attribute__((opencl_global)) char* format, Args... args) noexcept;
#endif

namespace syclemu::intrinsics {

#ifdef SYCLEMU_SPIRV
// C's promotions of a variadic argument, but for that of a float.
template <class T>
SYCLEMU_INLINE auto PromoteInteger(T value) {
  if constexpr (std::is_null_pointer_v<T>) {
    return static_cast<void*>(value);
  } else if constexpr (sizeof(T) < sizeof(int)) {
    return static_cast<int>(value);
  } else {
    return value;
  }
}
#else
// std::printf would warn of a format that is no literal.
inline int PrintVariadic(const char* format, ...) {  // NOLINT(modernize-avoid-variadic-functions)
  std::va_list args;
  va_start(args, format);
  const int written = std::vprintf(format, args);
  va_end(args);
  return written;
}
#endif

// `format` is a string literal, and each argument a number or a pointer. Printing a float does not
// make a kernel need aspect::fp64: only the emulator's form has a double, and that is made here.
template <class... Args>
SYCLEMU_INLINE int Print(const char* format, Args... args) {
#ifdef SYCLEMU_SPIRV
  return __spirv_ocl_printf((const __attribute__((opencl_global)) char*)format,
                            PromoteInteger(args)...);
#else
  return PrintVariadic(format, args...);
#endif
}

}  // namespace syclemu::intrinsics
