#pragma once

// SYCL's built-in functions. All are templates, and none is more specialized than the C or C++
// library's function of its name, so a call that can see both takes the library's and is not
// ambiguous.

#include <sycl/detail/builtins/common.hpp>
#include <sycl/detail/builtins/geometric.hpp>
#include <sycl/detail/builtins/integer.hpp>
#include <sycl/detail/builtins/math.hpp>
#include <sycl/detail/builtins/native.hpp>
#include <sycl/detail/builtins/relational.hpp>
