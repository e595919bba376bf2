#pragma once

#include <cstddef>
#include <stdexcept>
#include <sycl/range.hpp>

namespace syclcompat {

// A size whose x moves fastest, as SYCL's last dimension does.
class dim3 {
 public:
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  dim3(const sycl::range<1>& r) : dim3(r[0]) {}
  dim3(const sycl::range<2>& r) : dim3(r[1], r[0]) {}
  dim3(const sycl::range<3>& r) : dim3(r[2], r[1], r[0]) {}

  constexpr size_t size() const { return size_t{x} * y * z; }

  operator sycl::range<3>() const { return {z, y, x}; }
  operator sycl::range<2>() const {
    if (z != 1) throw std::invalid_argument("A dim3 is a range<2> only when z is 1");
    return {y, x};
  }
  operator sycl::range<1>() const {
    if (y != 1 || z != 1)
      throw std::invalid_argument("A dim3 is a range<1> only when y and z are 1");
    return {x};
  }

  unsigned x, y, z;
};

inline dim3 operator+(const dim3& a, const dim3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline dim3 operator-(const dim3& a, const dim3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline dim3 operator*(const dim3& a, const dim3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

}  // namespace syclcompat
