#pragma once

#include <iostream>
#include <stdexcept>
#include <sycl/exception.hpp>

// The release of syclcompat whose interface this is.
#define SYCLCOMPAT_MAJOR_VERSION 0
#define SYCLCOMPAT_MINOR_VERSION 2
#define SYCLCOMPAT_PATCH_VERSION 0
#define SYCLCOMPAT_MAKE_VERSION(major, minor, patch) (((major) * 1000 + (minor)) * 1000 + (patch))
#define SYCLCOMPAT_VERSION                                                    \
  SYCLCOMPAT_MAKE_VERSION(SYCLCOMPAT_MAJOR_VERSION, SYCLCOMPAT_MINOR_VERSION, \
                          SYCLCOMPAT_PATCH_VERSION)

// What code that was migrated from CUDA uses.
#define SYCLCOMPAT_COMPATIBILITY_TEMP 900
#define SYCLCOMPAT_EXPORT
// NOLINTBEGIN(bugprone-reserved-identifier)
#define __syclcompat_align__(n) __attribute__((aligned(n)))
#define __syclcompat_inline__ inline __attribute__((always_inline))
#define __syclcompat_noinline__ __attribute__((noinline))
// NOLINTEND(bugprone-reserved-identifier)

template <class... Parts>
class syclcompat_kernel_name;
template <int Value>
class syclcompat_kernel_scalar;

namespace syclcompat {

enum error_code { success = 0, backend_error = 1, default_error = 999 };

inline const char* get_error_string_dummy(int /*code*/) {
  return "SYCL reports errors as exceptions, so this code has no description";
}

namespace detail {

template <class Action>
error_code CodeOf(const Action& action) {
  try {
    action();
    return success;
  } catch (const sycl::exception& error) {
    std::cerr << error.what() << '\n';
    return backend_error;
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return default_error;
  }
}

}  // namespace detail
}  // namespace syclcompat

// Runs a statement, prints the error that it throws, and gives an error_code.
#define SYCLCOMPAT_CHECK_ERROR(...) ::syclcompat::detail::CodeOf([&] { __VA_ARGS__; })
