// oneMKL's SYCL interface, as far as syclemu has it: BLAS and random numbers.
#pragma once

#include <oneapi/mkl/blas.hpp>
#include <oneapi/mkl/rng.hpp>
