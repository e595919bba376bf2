// From a generator's words to random variables. Each function takes a fixed number of words, so any
// part of a sequence can be made without the parts before it.
#pragma once

#include <cstdint>
#include <sycl/sycl.hpp>
#include <type_traits>

namespace syclemu::mkl {

// One word, scaled to [a, b).
template <class Real, class Generator>
Real UniformReal(Generator& generator, Real a, Real b) {
  const std::uint32_t word = generator.Next();
  const Real scale = (b / 2 - a / 2) / static_cast<Real>(Generator::kModulus) * 2;
  const Real value =
      Generator::kIsSigned
          ? static_cast<Real>(static_cast<std::int32_t>(word)) * scale + (a / 2 + b / 2)
          : static_cast<Real>(word) * scale + a;
  return value < b ? sycl::fmax(value, a) : sycl::nextafter(b, a);
}

template <class Integer, class Generator>
Integer UniformInteger(Generator& generator, Integer a, Integer b) {
  const std::uint64_t word = generator.Next() ^ (Generator::kIsSigned ? 0x80000000U : 0);
  const auto range = static_cast<std::uint64_t>(std::int64_t{b} - a);
  return static_cast<Integer>(a + static_cast<std::int64_t>(word * range / Generator::kModulus));
}

// In (0, 1), so that its logarithm is finite.
template <class Real, class Generator>
Real UniformPositive(Generator& generator) {
  return sycl::fmax(UniformReal<Real>(generator, 0, 1), static_cast<Real>(0x1p-33F));
}

template <class Real>
struct NormalPair {
  Real sine;
  Real cosine;
};

// Takes two words.
template <class Real, class Generator>
NormalPair<Real> BoxMuller(Generator& generator) {
  const Real radius = sycl::sqrt(-2 * sycl::log(UniformPositive<Real>(generator)));
  const Real half_turns = 2 * UniformReal<Real>(generator, 0, 1);
  return {radius * sycl::sinpi(half_turns), radius * sycl::cospi(half_turns)};
}

// The x at which the standard normal distribution function is u. The first guess is formula 26.2.22
// of Abramowitz and Stegun, and each of Halley's steps triples its correct digits.
template <class Real>
Real NormalQuantile(Real u) {
  const Real tail = sycl::fmin(u, 1 - u);
  const Real t = sycl::sqrt(-2 * sycl::log(tail));
  Real x = (2.30753F + 0.27061F * t) / (1 + (0.99229F + 0.04481F * t) * t) - t;
  for (int step = 0; step < 3; ++step) {
    const Real error = sycl::erfc(-x / sycl::sqrt(Real(2))) / 2 - tail;
    const Real newton = error * 2.5066283F * sycl::exp(x * x / 2);
    x -= newton / (1 + x * newton / 2);
  }
  return u > tail ? -x : x;
}

// Inversion of one word, with the outcomes taken in turn from each side of the mode. So the time
// grows as the square root of lambda.
template <class Generator>
std::uint32_t Poisson(Generator& generator, double lambda) {
  const double mode = sycl::floor(lambda);
  const double at_mode = sycl::exp(mode * sycl::log(lambda) - lambda - sycl::lgamma(mode + 1));
  double rest = UniformReal<double>(generator, 0, 1) - at_mode;
  double below = at_mode;
  double above = at_mode;
  for (std::uint32_t step = 1; rest >= 0 && above > at_mode * 0x1p-60; ++step) {
    above *= lambda / (mode + step);
    rest -= above;
    if (rest < 0) return static_cast<std::uint32_t>(mode) + step;
    below *= sycl::fmax(mode - step + 1, 0.0) / lambda;
    rest -= below;
    if (rest < 0) return static_cast<std::uint32_t>(mode) - step;
  }
  return static_cast<std::uint32_t>(mode);
}

}  // namespace syclemu::mkl
