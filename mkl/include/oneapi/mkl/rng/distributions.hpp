// The distributions, which the host's interface and the device's share.
#pragma once

#include <cstdint>
#include <limits>
#include <oneapi/mkl/exceptions.hpp>
#include <oneapi/mkl/rng/detail/variates.hpp>
#include <oneapi/mkl/types.hpp>
#include <type_traits>

namespace syclemu::mkl {

// A kernel cannot throw, so parameters are checked on the host only.
inline void RequireParameter([[maybe_unused]] bool holds, [[maybe_unused]] const char* distribution,
                             [[maybe_unused]] const char* rule) {
#ifndef __SYCL_DEVICE_ONLY__
  if (!holds) throw oneapi::mkl::invalid_argument("rng", distribution, rule);
#endif
}

// A distribution's Draw takes `Words` of the generator for each value, or twice as many for each
// pair of values if `Paired`.
template <class Result, class Method, int Words = 1, bool Paired = false>
struct Distribution {
  using result_type = Result;
  using method_type = Method;
  static constexpr int kWords = Words;
  static constexpr bool kPaired = Paired;
};

template <class T>
inline constexpr bool kIsShortInteger = std::is_integral_v<T> && sizeof(T) <= 4;

}  // namespace syclemu::mkl

namespace oneapi::mkl::rng {

namespace uniform_method {
struct standard {};
struct accurate {};
using by_default = standard;
}  // namespace uniform_method

namespace gaussian_method {
struct box_muller {};
struct box_muller2 {};
struct icdf {};
using by_default = box_muller2;
}  // namespace gaussian_method

namespace lognormal_method {
using gaussian_method::box_muller2;
using gaussian_method::by_default;
using gaussian_method::icdf;
}  // namespace lognormal_method

namespace exponential_method {
struct icdf {};
struct icdf_accurate {};
using by_default = icdf;
}  // namespace exponential_method

namespace bernoulli_method {
struct icdf {};
using by_default = icdf;
}  // namespace bernoulli_method

// The specification's methods reject some words. This one inverts, and has no name there.
namespace poisson_method {
struct by_default {};
}  // namespace poisson_method

template <class Type = float, class Method = uniform_method::by_default>
class uniform : public syclemu::mkl::Distribution<Type, Method> {
  static_assert(std::is_floating_point_v<Type> || syclemu::mkl::kIsShortInteger<Type>,
                "uniform gives float, double, or an integer of at most 32 bits");

 public:
  uniform() : uniform(0, std::is_integral_v<Type> ? std::numeric_limits<Type>::max() : 1) {}
  explicit uniform(Type a, Type b) : a_(a), b_(b) {
    syclemu::mkl::RequireParameter(a < b, "uniform", "a must be below b");
  }

  Type a() const { return a_; }
  Type b() const { return b_; }

  template <class Generator>
  Type Draw(Generator& generator) const {
    if constexpr (std::is_integral_v<Type>) {
      return syclemu::mkl::UniformInteger(generator, a_, b_);
    } else {
      return syclemu::mkl::UniformReal(generator, a_, b_);
    }
  }

 private:
  Type a_;
  Type b_;
};

template <class RealType = float, class Method = gaussian_method::by_default>
class gaussian
    : public syclemu::mkl::Distribution<RealType, Method,
                                        std::is_same_v<Method, gaussian_method::box_muller> ? 2 : 1,
                                        std::is_same_v<Method, gaussian_method::box_muller2>> {
  static_assert(std::is_floating_point_v<RealType>, "gaussian gives float or double");

 public:
  gaussian() : gaussian(0, 1) {}
  explicit gaussian(RealType mean, RealType stddev) : mean_(mean), stddev_(stddev) {
    syclemu::mkl::RequireParameter(stddev > 0, "gaussian", "stddev must be above 0");
  }

  RealType mean() const { return mean_; }
  RealType stddev() const { return stddev_; }

  template <class Generator>
  RealType Draw(Generator& generator) {
    return Standard(generator) * stddev_ + mean_;
  }

 private:
  template <class Generator>
  RealType Standard(Generator& generator) {
    if constexpr (std::is_same_v<Method, gaussian_method::icdf>) {
      return syclemu::mkl::NormalQuantile(syclemu::mkl::UniformPositive<RealType>(generator));
    } else {
      has_second_ = gaussian::kPaired && !has_second_;
      if (gaussian::kPaired && !has_second_) return second_;
      const auto pair = syclemu::mkl::BoxMuller<RealType>(generator);
      second_ = pair.cosine;
      return pair.sine;
    }
  }

  RealType mean_;
  RealType stddev_;
  RealType second_ = 0;
  bool has_second_ = false;
};

template <class RealType = float, class Method = lognormal_method::by_default>
class lognormal
    : public syclemu::mkl::Distribution<RealType, Method, 1, gaussian<RealType, Method>::kPaired> {
  static_assert(gaussian<RealType, Method>::kWords == 1, "lognormal has no such method");

 public:
  lognormal() : lognormal(0, 1) {}
  explicit lognormal(RealType m, RealType s, RealType displ = 0, RealType scale = 1)
      : displ_(displ), scale_(scale) {
    syclemu::mkl::RequireParameter(s > 0 && scale > 0, "lognormal", "s and scale must be above 0");
    exponent_ = gaussian<RealType, Method>(m, s);
  }

  RealType m() const { return exponent_.mean(); }
  RealType s() const { return exponent_.stddev(); }
  RealType displ() const { return displ_; }
  RealType scale() const { return scale_; }

  template <class Generator>
  RealType Draw(Generator& generator) {
    return sycl::exp(exponent_.Draw(generator)) * scale_ + displ_;
  }

 private:
  gaussian<RealType, Method> exponent_;
  RealType displ_;
  RealType scale_;
};

template <class RealType = float, class Method = exponential_method::by_default>
class exponential : public syclemu::mkl::Distribution<RealType, Method> {
  static_assert(std::is_floating_point_v<RealType>, "exponential gives float or double");

 public:
  exponential() : exponential(0, 1) {}
  explicit exponential(RealType a, RealType beta) : a_(a), beta_(beta) {
    syclemu::mkl::RequireParameter(beta > 0, "exponential", "beta must be above 0");
  }

  RealType a() const { return a_; }
  RealType beta() const { return beta_; }

  template <class Generator>
  RealType Draw(Generator& generator) const {
    return a_ - sycl::log(syclemu::mkl::UniformPositive<RealType>(generator)) * beta_;
  }

 private:
  RealType a_;
  RealType beta_;
};

template <class IntType = std::uint32_t, class Method = bernoulli_method::by_default>
class bernoulli : public syclemu::mkl::Distribution<IntType, Method> {
  static_assert(syclemu::mkl::kIsShortInteger<IntType>, "bernoulli gives an integer");

 public:
  bernoulli() : bernoulli(0.5F) {}
  explicit bernoulli(float p) : p_(p) {
    syclemu::mkl::RequireParameter(p >= 0 && p <= 1, "bernoulli", "p must be from 0 to 1");
  }

  float p() const { return p_; }

  template <class Generator>
  IntType Draw(Generator& generator) const {
    return syclemu::mkl::UniformReal<float>(generator, 0, 1) < p_ ? 1 : 0;
  }

 private:
  float p_;
};

template <class IntType = std::int32_t, class Method = poisson_method::by_default>
class poisson : public syclemu::mkl::Distribution<IntType, Method> {
  static_assert(std::is_integral_v<IntType> && sizeof(IntType) == 4, "poisson gives 32 bits");

 public:
  poisson() : poisson(0.5) {}
  explicit poisson(double lambda) : lambda_(lambda) {
    syclemu::mkl::RequireParameter(lambda > 0 && lambda <= 1e9, "poisson",
                                   "lambda must be above 0, and at most 1e9");
  }

  double lambda() const { return lambda_; }

  template <class Generator>
  IntType Draw(Generator& generator) const {
    return syclemu::mkl::Poisson(generator, lambda_);
  }

 private:
  double lambda_;
};

// The generator's own words.
template <class UIntType = std::uint32_t>
class bits : public syclemu::mkl::Distribution<UIntType, void> {
  static_assert(std::is_same_v<UIntType, std::uint32_t>, "these engines give 32 bits");

 public:
  template <class Generator>
  UIntType Draw(Generator& generator) const {
    return generator.Next();
  }
};

template <class UIntType = std::uint32_t>
class uniform_bits : public syclemu::mkl::Distribution<UIntType, void, sizeof(UIntType) / 4> {
  static_assert(std::is_unsigned_v<UIntType> && sizeof(UIntType) >= 4, "it gives 32 or 64 bits");

 public:
  template <class Generator>
  UIntType Draw(Generator& generator) const {
    static_assert(Generator::kModulus >> 32 == 1, "the bits of this engine are not uniform");
    const std::uint64_t low = generator.Next();
    return sizeof(UIntType) == 4 ? low : std::uint64_t{generator.Next()} << 32 | low;
  }
};

}  // namespace oneapi::mkl::rng
