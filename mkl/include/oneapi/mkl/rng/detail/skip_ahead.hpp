// For the engines of the host and of the device.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <sycl/detail/internal.hpp>

namespace oneapi::mkl::rng {

// The list has the 64-bit digits of the number of words to skip, lowest first.
template <class Engine>
void skip_ahead(Engine& engine, std::initializer_list<std::uint64_t> num_to_skip) {
  sycl::detail::Internal::Impl(engine).Skip(num_to_skip);
}

template <class Engine>
void skip_ahead(Engine& engine, std::uint64_t num_to_skip) {
  rng::skip_ahead(engine, {num_to_skip});
}

}  // namespace oneapi::mkl::rng
