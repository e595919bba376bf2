#pragma once

// sycl_ext_oneapi_native_math: the native functions that core SYCL lacks.

#include <sycl/builtins.hpp>
#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/shape.hpp>
#include <type_traits>

namespace sycl::detail {

template <typename T>
using IfHalves = std::enable_if_t<std::is_same_v<ElementOf<T>, half>, T>;
template <typename T>
using IfHalvesOrSingles = std::enable_if_t<sizeof(ElementOf<T>) <= 4, IfFloats<T>>;

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental::native {

SYCLEMU_ELEMENTWISE(exp2, 1, sycl::detail::IfHalves, sycl::exp2)
SYCLEMU_ELEMENTWISE(tanh, 1, sycl::detail::IfHalvesOrSingles, sycl::tanh)

}  // namespace sycl::ext::oneapi::experimental::native
