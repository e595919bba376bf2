// DPC++'s internal macros that libraries use.
#pragma once

#include <cstdio>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __SYCL_ALWAYS_INLINE __attribute__((always_inline))
#define __SYCL_EXPORT
#define __SYCL_DEPRECATED(message) [[deprecated(message)]]
#define __SYCL2020_DEPRECATED(message) [[deprecated(message)]]
#define __DPCPP_SYCL_EXTERNAL SYCL_EXTERNAL

#if __has_attribute(convergent)
#define __SYCL_CONVERGENT__ __attribute__((convergent))
#else
#define __SYCL_CONVERGENT__
#endif

// For a destructor that has caught `exception`.
#define __SYCL_REPORT_EXCEPTION_TO_STREAM(text, exception)       \
  {                                                              \
    ::std::fprintf(stderr, "%s %s\n", text, (exception).what()); \
  }
// NOLINTEND(bugprone-reserved-identifier)
