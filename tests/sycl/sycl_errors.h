#pragma once

#include <gmock/gmock.h>

#include <string>
#include <sycl/exception.hpp>

// Matches a callable that throws a sycl::exception with this code, and each text in its message.
template <class... Texts>
auto ThrowsSycl(sycl::errc code, const Texts&... texts) {
  return testing::Throws<sycl::exception>(testing::AllOf(
      testing::Property("code", &sycl::exception::code, sycl::make_error_code(code)),
      testing::Property("what", &sycl::exception::what, testing::HasSubstr(texts))...));
}
