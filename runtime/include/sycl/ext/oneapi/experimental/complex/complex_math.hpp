// The functions of sycl_ext_oneapi_complex. Those with branch cuts follow Kahan, "Branch Cuts for
// Complex Elementary Functions", so the sign of a zero chooses the side of a cut.
#pragma once

// Programs rely on the global overloads that this brings, as they can with DPC++.
#include <math.h>  // NOLINT(modernize-deprecated-headers)

#include <sycl/builtins.hpp>
#include <sycl/ext/oneapi/experimental/complex/complex_type.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {
namespace detail {

// The type in which functions of a complex<T>, or of a real T, compute.
template <class T>
using ComplexWide = std::conditional_t<std::is_integral_v<T>, double,
                                       std::conditional_t<std::is_same_v<T, half>, float, T>>;

// The parts' type of the complex number that a real T stands for.
template <class T>
using ComplexPart = std::enable_if_t<std::is_arithmetic_v<T> || std::is_same_v<T, half>,
                                     std::conditional_t<std::is_integral_v<T>, double, T>>;

template <class T>
complex<T> TimesI(complex<T> z) {
  return {-z.imag(), z.real()};
}
template <class T>
complex<T> OverI(complex<T> z) {
  return {z.imag(), -z.real()};
}

}  // namespace detail

template <class T>
constexpr T real(const complex<T>& z) {
  return z.real();
}
template <class T>
constexpr T imag(const complex<T>& z) {
  return z.imag();
}
template <class T>
T abs(const complex<T>& z) {
  return sycl::hypot(z.real(), z.imag());
}
template <class T>
T arg(const complex<T>& z) {
  return sycl::atan2(z.imag(), z.real());
}
template <class T>
T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
complex<T> conj(const complex<T>& z) {
  return {z.real(), -z.imag()};
}
template <class T>
complex<T> proj(const complex<T>& z) {
  if (!sycl::isinf(z.real()) && !sycl::isinf(z.imag())) return z;
  return {std::numeric_limits<T>::infinity(), sycl::copysign(T(0), z.imag())};
}
template <class T>
complex<T> polar(const T& length, const T& angle = T(0)) {
  return {length * sycl::cos(angle), length * sycl::sin(angle)};
}

// These take a real number too.
#define SYCLEMU_OF_REAL(name)                                       \
  template <class T, class Part = detail::ComplexPart<T>>           \
  auto name(T x) {                                                  \
    return experimental::name(complex<Part>(static_cast<Part>(x))); \
  }
SYCLEMU_OF_REAL(real)
SYCLEMU_OF_REAL(imag)
SYCLEMU_OF_REAL(arg)
SYCLEMU_OF_REAL(norm)
SYCLEMU_OF_REAL(conj)
SYCLEMU_OF_REAL(proj)
#undef SYCLEMU_OF_REAL

// From here on, a complex<half> computes as a complex<float>.

template <class T, class W = detail::ComplexWide<T>>
complex<T> exp(const complex<T>& z) {
  const W length = sycl::exp(W(z.real()));
  return z.imag() == 0 ? complex<W>(length, z.imag()) : experimental::polar<W>(length, z.imag());
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> log(const complex<T>& z) {
  const complex<W> w = z;
  return complex<W>(sycl::log(experimental::abs(w)), experimental::arg(w));
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> log10(const complex<T>& z) {
  constexpr W kLogOfTen = static_cast<W>(2.302585092994045684);
  return experimental::log(complex<W>(z)) / kLogOfTen;
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> sqrt(const complex<T>& z) {
  const W x = z.real();
  const W y = z.imag();
  if (sycl::isinf(y)) return complex<W>(sycl::fabs(y), y);
  const W larger = sycl::sqrt(sycl::fabs(x / 2) + sycl::hypot(x / 2, y / 2));
  if (larger == 0) return complex<W>(0, y);
  const W smaller = sycl::fabs(y) / (2 * larger);
  return x >= 0 ? complex<W>(larger, sycl::copysign(smaller, y))
                : complex<W>(smaller, sycl::copysign(larger, y));
}

template <class T, class U, class Result = decltype(T() * U()),
          class W = detail::ComplexWide<Result>>
complex<Result> pow(const complex<T>& base, const complex<U>& exponent) {
  if (base == T(0)) return Result(exponent == U(0) ? 1 : 0);
  return experimental::exp(complex<W>(exponent) * experimental::log(complex<W>(base)));
}
template <class T, class U, class Part = detail::ComplexPart<U>>
auto pow(const complex<T>& base, const U& exponent) {
  return experimental::pow(base, complex<Part>(static_cast<Part>(exponent)));
}
template <class T, class U, class Part = detail::ComplexPart<T>>
auto pow(const T& base, const complex<U>& exponent) {
  return experimental::pow(complex<Part>(static_cast<Part>(base)), exponent);
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> sinh(const complex<T>& z) {
  const W x = z.real();
  const W y = z.imag();
  return complex<W>(sycl::sinh(x) * sycl::cos(y), y == 0 ? y : sycl::cosh(x) * sycl::sin(y));
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> cosh(const complex<T>& z) {
  const W x = z.real();
  const W y = z.imag();
  const W factor = y == 0 ? sycl::copysign(W(1), x) : sycl::sinh(x);
  return complex<W>(sycl::cosh(x) * sycl::cos(y), factor * sycl::sin(y));
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> tanh(const complex<T>& z) {
  const W x = z.real();
  const W y = z.imag();
  if (sycl::fabs(x) > 20) {  // The real part has reached 1, and sinh(x) squared may overflow.
    return complex<W>(sycl::copysign(W(1), x),
                      2 * sycl::sin(2 * y) * sycl::exp(-2 * sycl::fabs(x)));
  }
  const W tangent = sycl::tan(y);
  const W scaled = (1 + tangent * tangent) * sycl::sinh(x);
  return complex<W>(scaled * sycl::cosh(x), tangent) / (1 + scaled * sycl::sinh(x));
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> asin(const complex<T>& z) {
  const complex<W> minus = experimental::sqrt(W(1) - complex<W>(z));
  const complex<W> plus = experimental::sqrt(W(1) + complex<W>(z));
  return complex<W>(sycl::atan2(W(z.real()), (minus * plus).real()),
                    sycl::asinh((experimental::conj(minus) * plus).imag()));
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> acos(const complex<T>& z) {
  const complex<W> minus = experimental::sqrt(W(1) - complex<W>(z));
  const complex<W> plus = experimental::sqrt(W(1) + complex<W>(z));
  return complex<W>(2 * sycl::atan2(minus.real(), plus.real()),
                    sycl::asinh((experimental::conj(plus) * minus).imag()));
}

template <class T>
complex<T> acosh(const complex<T>& z) {
  const complex<T> angle = experimental::acos(z);
  return {sycl::fabs(angle.imag()), sycl::copysign(angle.real(), z.imag())};
}

template <class T, class W = detail::ComplexWide<T>>
complex<T> atanh(const complex<T>& z) {
  const W x = sycl::fabs(W(z.real()));
  const W y = z.imag();
  const W re = sycl::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
  return complex<W>(sycl::copysign(re, W(z.real())),
                    sycl::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2);
}

// Each of these is another function, turned by a right angle.
#define SYCLEMU_TURNED(name, other)                               \
  template <class T>                                              \
  complex<T> name(const complex<T>& z) {                          \
    return detail::OverI(experimental::other(detail::TimesI(z))); \
  }
SYCLEMU_TURNED(sin, sinh)
SYCLEMU_TURNED(tan, tanh)
SYCLEMU_TURNED(asinh, asin)
SYCLEMU_TURNED(atan, atanh)
#undef SYCLEMU_TURNED

template <class T>
complex<T> cos(const complex<T>& z) {
  return experimental::cosh(detail::TimesI(z));
}

}  // namespace sycl::ext::oneapi::experimental
