#pragma once

// syclcompat's counterparts of CUDA's math intrinsics.

#include <syclcompat/detail/bit_math.hpp>
#include <syclcompat/detail/extended_math.hpp>
#include <syclcompat/detail/float_math.hpp>
#include <syclcompat/detail/packed_math.hpp>
