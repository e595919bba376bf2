// Turns what backends throw into what SYCL specifies.
#pragma once

#include <exception>
#include <sycl/exception.hpp>

#include "runtime/backend/error.h"

namespace syclemu::runtime {

sycl::exception ToSycl(const backend::Error& error);

// Leaves any other kind of exception as it is.
std::exception_ptr ToSycl(const std::exception_ptr& error);

template <class Call>
decltype(auto) CallBackend(const Call& call) {
  try {
    return call();
  } catch (const backend::Error& error) {
    throw ToSycl(error);
  }
}

}  // namespace syclemu::runtime
