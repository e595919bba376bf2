// sycl_ext_oneapi_complex: complex numbers of half, float and double for kernels.
#pragma once

#include <sycl/ext/oneapi/experimental/complex/complex_math.hpp>
#include <sycl/ext/oneapi/experimental/complex/complex_type.hpp>

// Programs define this themselves, since DPC++ asks them to.
#ifndef SYCL_EXT_ONEAPI_COMPLEX
#define SYCL_EXT_ONEAPI_COMPLEX 1
#endif
