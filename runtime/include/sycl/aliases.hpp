#pragma once

#include <cstdint>
#include <sycl/detail/shape.hpp>
#include <sycl/half_type.hpp>

namespace sycl {

#define SYCLEMU_SIZES(name, Array, T) \
  using name##2 = Array<T, 2>;        \
  using name##3 = Array<T, 3>;        \
  using name##4 = Array<T, 4>;        \
  using name##8 = Array<T, 8>;        \
  using name##16 = Array<T, 16>;
// The cl_ names outside namespace opencl are SYCL 1.2.1's.
#define SYCLEMU_ALIASES(name, T)    \
  SYCLEMU_SIZES(name, vec, T)       \
  SYCLEMU_SIZES(m##name, marray, T) \
  SYCLEMU_SIZES(cl_##name, vec, T)  \
  using cl_##name = T;              \
  namespace opencl {                \
  using cl_##name = T;              \
  }

SYCLEMU_ALIASES(char, int8_t)
SYCLEMU_ALIASES(uchar, uint8_t)
SYCLEMU_ALIASES(short, int16_t)
SYCLEMU_ALIASES(ushort, uint16_t)
SYCLEMU_ALIASES(int, int32_t)
SYCLEMU_ALIASES(uint, uint32_t)
SYCLEMU_ALIASES(long, int64_t)
SYCLEMU_ALIASES(ulong, uint64_t)
SYCLEMU_ALIASES(half, half)
SYCLEMU_ALIASES(float, float)
SYCLEMU_ALIASES(double, double)
SYCLEMU_SIZES(mbool, marray, bool)

namespace opencl {
using cl_bool = bool;
}  // namespace opencl

// Deprecated in SYCL 2020.
using cl_bool = bool;
using byte = uint8_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;
SYCLEMU_SIZES(schar, vec, int8_t)
SYCLEMU_SIZES(longlong, vec, int64_t)
SYCLEMU_SIZES(ulonglong, vec, uint64_t)

#undef SYCLEMU_ALIASES
#undef SYCLEMU_SIZES

}  // namespace sycl
