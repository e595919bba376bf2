#pragma once

// Math on bfloat16 and its vec, swizzle and marray. Each function works in float and rounds the
// result.

#include <sycl/builtins.hpp>
#include <sycl/detail/builtins/overloads.hpp>
#include <sycl/detail/shape.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <type_traits>

namespace sycl::detail {

template <typename T>
using IfBfloats = std::enable_if_t<std::is_same_v<ElementOf<T>, ext::oneapi::bfloat16>, T>;
template <typename T>
using BfloatMask = MaskOf<IfBfloats<T>>;

}  // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

#define SYCLEMU_ON_FLOATS(name) [](auto... x) { return sycl::name(static_cast<float>(x)...); }
#define SYCLEMU_IN_FLOAT(name, count) \
  SYCLEMU_ELEMENTWISE(name, count, sycl::detail::IfBfloats, SYCLEMU_ON_FLOATS(name))

SYCLEMU_IN_FLOAT(ceil, 1)
SYCLEMU_IN_FLOAT(cos, 1)
SYCLEMU_IN_FLOAT(exp, 1)
SYCLEMU_IN_FLOAT(exp10, 1)
SYCLEMU_IN_FLOAT(exp2, 1)
SYCLEMU_IN_FLOAT(fabs, 1)
SYCLEMU_IN_FLOAT(floor, 1)
SYCLEMU_IN_FLOAT(log, 1)
SYCLEMU_IN_FLOAT(log10, 1)
SYCLEMU_IN_FLOAT(log2, 1)
SYCLEMU_IN_FLOAT(rint, 1)
SYCLEMU_IN_FLOAT(rsqrt, 1)
SYCLEMU_IN_FLOAT(sin, 1)
SYCLEMU_IN_FLOAT(sqrt, 1)
SYCLEMU_IN_FLOAT(tanh, 1)
SYCLEMU_IN_FLOAT(trunc, 1)
SYCLEMU_IN_FLOAT(fmax, 2)
SYCLEMU_IN_FLOAT(fmin, 2)
SYCLEMU_IN_FLOAT(fma, 3)
SYCLEMU_ELEMENTWISE(isnan, 1, sycl::detail::BfloatMask, SYCLEMU_ON_FLOATS(isnan))

#undef SYCLEMU_IN_FLOAT
#undef SYCLEMU_ON_FLOATS

}  // namespace sycl::ext::oneapi::experimental
