#pragma once

#include <sycl/ext/intel/esimd/detail/math_bits.hpp>
#include <sycl/ext/intel/esimd/detail/math_common.hpp>
#include <sycl/ext/intel/esimd/detail/math_float.hpp>
