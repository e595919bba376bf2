#pragma once

#include <complex>
#include <iosfwd>
#include <sycl/builtins.hpp>
#include <sycl/stream.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

template <class T>
class complex {
  static_assert(std::is_same_v<T, half> || std::is_same_v<T, float> || std::is_same_v<T, double>,
                "the parts of a complex are half, float or double");
  using Wide = std::conditional_t<std::is_same_v<T, half>, float, T>;

 public:
  using value_type = T;

  constexpr complex(T re = T(0), T im = T(0)) : re_(re), im_(im) {}
  template <class U>
  constexpr complex(const complex<U>& z)
      : re_(static_cast<T>(z.real())), im_(static_cast<T>(z.imag())) {}
  template <class U>
  constexpr complex(const std::complex<U>& z) : complex(complex<U>(z.real(), z.imag())) {}
  template <class U>
  constexpr operator std::complex<U>() const {
    return {static_cast<U>(re_), static_cast<U>(im_)};
  }

  constexpr T real() const { return re_; }
  constexpr T imag() const { return im_; }
  constexpr void real(T value) { re_ = value; }
  constexpr void imag(T value) { im_ = value; }

  friend constexpr complex operator+(complex z) { return z; }
  friend constexpr complex operator-(complex z) { return {-z.re_, -z.im_}; }

  friend constexpr complex operator+(complex z, complex w) {
    return {z.re_ + w.re_, z.im_ + w.im_};
  }
  friend constexpr complex operator+(complex z, T x) { return {z.re_ + x, z.im_}; }
  friend constexpr complex operator+(T x, complex z) { return z + x; }

  friend constexpr complex operator-(complex z, complex w) { return z + -w; }
  friend constexpr complex operator-(complex z, T x) { return z + -x; }
  friend constexpr complex operator-(T x, complex z) { return -z + x; }

  friend constexpr complex operator*(complex z, complex w) {
    const Wide a = z.re_, b = z.im_, c = w.re_,
               d = w.im_;  // NOLINT(readability-isolate-declaration)
    return {a * c - b * d, a * d + b * c};
  }
  friend constexpr complex operator*(complex z, T x) { return {z.re_ * x, z.im_ * x}; }
  friend constexpr complex operator*(T x, complex z) { return z * x; }

  // Smith's method, which does not square the divisor's parts and so does not overflow early.
  friend complex operator/(complex z, complex w) {
    const Wide a = z.re_, b = z.im_, c = w.re_,
               d = w.im_;  // NOLINT(readability-isolate-declaration)
    if (d == 0) return z / w.re_;
    if (sycl::fabs(c) >= sycl::fabs(d)) {
      const Wide ratio = d / c;
      return {(a + b * ratio) / (c + d * ratio), (b - a * ratio) / (c + d * ratio)};
    }
    const Wide ratio = c / d;
    return {(a * ratio + b) / (c * ratio + d), (b * ratio - a) / (c * ratio + d)};
  }
  friend constexpr complex operator/(complex z, T x) { return {z.re_ / x, z.im_ / x}; }
  friend complex operator/(T x, complex z) { return complex(x) / z; }

#define SYCLEMU_ASSIGNMENT(op)                                              \
  friend complex& operator op## = (complex & z, T x) { return z = z op x; } \
  template <class U>                                                        \
  friend complex& operator op## = (complex & z, const complex<U>& w) {      \
    return z = z op complex(w);                                             \
  }
  SYCLEMU_ASSIGNMENT(+)
  SYCLEMU_ASSIGNMENT(-)
  SYCLEMU_ASSIGNMENT(*)
  SYCLEMU_ASSIGNMENT(/)
#undef SYCLEMU_ASSIGNMENT

  friend constexpr bool operator==(complex z, complex w) {
    return z.re_ == w.re_ && z.im_ == w.im_;
  }
  friend constexpr bool operator==(complex z, T x) { return z == complex(x); }
  friend constexpr bool operator==(T x, complex z) { return z == complex(x); }
  friend constexpr bool operator!=(complex z, complex w) { return !(z == w); }
  friend constexpr bool operator!=(complex z, T x) { return !(z == x); }
  friend constexpr bool operator!=(T x, complex z) { return !(z == x); }

  friend const stream& operator<<(const stream& out, complex z) {
    return out << "(" << z.re_ << "," << z.im_ << ")";
  }
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                      complex z) {
    return out << std::complex<Wide>(z.re_, z.im_);
  }
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      complex& z) {
    std::complex<Wide> read;
    if (in >> read) z = read;
    return in;
  }

 private:
  T re_;
  T im_;
};

}  // namespace sycl::ext::oneapi::experimental
