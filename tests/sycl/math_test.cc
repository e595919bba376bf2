// The math built-ins against long double, within OpenCL's bounds. This file is built twice: without
// optimisation, which uses the C library, and with the flags that select the vectorised forms.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <random>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/map_on_device.h"

namespace syclemu::tests {
namespace {

using Real = long double;
constexpr Real kPi = 3.141592653589793238462643383279502884L;

Real Sinpi(Real x) {
  const Real offset = std::remainder(x, 1.0L);
  if (offset == 0) return std::copysign(0.0L, x);
  return std::sin(kPi * offset) * (std::fmod(x - offset, 2.0L) == 0 ? 1 : -1);
}
Real Cospi(Real x) { return Sinpi(std::fmod(std::fabs(x), 2.0L) + 0.5L); }

Real Rootn(Real x, int n) {
  if (n == 0 || (n % 2 == 0 && x < 0)) return NAN;
  return std::pow(std::fabs(x), 1.0L / n) * (n % 2 != 0 && std::signbit(x) ? -1 : 1);
}

Real Powr(Real x, Real y) { return std::isnan(y * std::log(x)) ? NAN : std::pow(std::fabs(x), y); }

Real ByMagnitude(Real x, Real y, Real sign) {
  if (std::isnan(x) || std::isnan(y) || std::fabs(x) == std::fabs(y))
    return sign * std::fmax(sign * x, sign * y);
  return sign * std::fabs(x) > sign * std::fabs(y) ? x : y;
}

// X(call, reference, bound in ulp). Half a unit means correctly rounded.
#define LIKE_STD(X, name, arguments, ulp) X(sycl::name arguments, std::name arguments, ulp)
#define FUNCTIONS(X)                                                    \
  LIKE_STD(X, acos, (x), 4)                                             \
  LIKE_STD(X, acosh, (x), 4)                                            \
  LIKE_STD(X, asin, (x), 4)                                             \
  LIKE_STD(X, asinh, (x), 4)                                            \
  LIKE_STD(X, atan, (x), 5)                                             \
  LIKE_STD(X, atanh, (x), 5)                                            \
  LIKE_STD(X, cbrt, (x), 2)                                             \
  LIKE_STD(X, ceil, (x), 0)                                             \
  LIKE_STD(X, cos, (x), 4)                                              \
  LIKE_STD(X, cosh, (x), 4)                                             \
  LIKE_STD(X, erf, (x), 16)                                             \
  LIKE_STD(X, erfc, (x), 16)                                            \
  LIKE_STD(X, exp, (x), 3)                                              \
  LIKE_STD(X, exp2, (x), 3)                                             \
  LIKE_STD(X, expm1, (x), 3)                                            \
  LIKE_STD(X, fabs, (x), 0)                                             \
  LIKE_STD(X, floor, (x), 0)                                            \
  LIKE_STD(X, log, (x), 3)                                              \
  LIKE_STD(X, log2, (x), 3)                                             \
  LIKE_STD(X, log10, (x), 3)                                            \
  LIKE_STD(X, log1p, (x), 2)                                            \
  LIKE_STD(X, logb, (x), 0)                                             \
  LIKE_STD(X, rint, (x), 0)                                             \
  LIKE_STD(X, round, (x), 0)                                            \
  LIKE_STD(X, sin, (x), 4)                                              \
  LIKE_STD(X, sinh, (x), 4)                                             \
  LIKE_STD(X, sqrt, (x), 3)                                             \
  LIKE_STD(X, tan, (x), 5)                                              \
  LIKE_STD(X, tanh, (x), 5)                                             \
  LIKE_STD(X, tgamma, (x), 16)                                          \
  LIKE_STD(X, trunc, (x), 0)                                            \
  LIKE_STD(X, atan2, (x, y), 6)                                         \
  LIKE_STD(X, copysign, (x, y), 0)                                      \
  LIKE_STD(X, fdim, (x, y), 0.5)                                        \
  LIKE_STD(X, fmod, (x, y), 0)                                          \
  LIKE_STD(X, hypot, (x, y), 4)                                         \
  LIKE_STD(X, pow, (x, y), 16)                                          \
  LIKE_STD(X, remainder, (x, y), 0)                                     \
  LIKE_STD(X, ldexp, (x, n), 0.5)                                       \
  X(sycl::acospi(x), std::acos(x) / kPi, 5)                             \
  X(sycl::asinpi(x), std::asin(x) / kPi, 5)                             \
  X(sycl::atanpi(x), std::atan(x) / kPi, 5)                             \
  X(sycl::atan2pi(x, y), std::atan2(x, y) / kPi, 6)                     \
  X(sycl::cospi(x), Cospi(x), 4)                                        \
  X(sycl::sinpi(x), Sinpi(x), 4)                                        \
  X(sycl::tanpi(x), Sinpi(x) / Cospi(x), 6)                             \
  X(sycl::exp10(x), std::pow(10.0L, x), 3)                              \
  X(sycl::rsqrt(x), 1 / std::sqrt(x), 2)                                \
  X(sycl::pown(x, n), std::pow(x, n), 16)                               \
  X(sycl::powr(x, y), Powr(x, y), 16)                                   \
  X(sycl::rootn(x, n), Rootn(x, n), 16)                                 \
  X(sycl::fabs(sycl::fmax(x, y)), std::fabs(std::fmax(x, y)), 0)        \
  X(sycl::fabs(sycl::fmin(x, y)), std::fabs(std::fmin(x, y)), 0)        \
  X(sycl::fabs(sycl::maxmag(x, y)), std::fabs(ByMagnitude(x, y, 1)), 0) \
  X(sycl::fabs(sycl::minmag(x, y)), std::fabs(ByMagnitude(x, y, -1)), 0)

template <typename T>
struct Arguments {
  T x;
  T y;
  int n;
};

// Every pair of edge values; then any bit pattern, moderate values, and values near 1 with large
// powers.
template <typename T>
std::vector<Arguments<T>> MakeArguments() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> edges = {Limits::quiet_NaN()};
  // The last is the float nearest to a multiple of pi/2.
  for (const T x : std::vector<T>{0, 0.5, 1, 1.5, 2, 3, 88.7, 89.4, 103.9, 127.99, 709.7, 745,
                                  Limits::denorm_min(), Limits::min(), Limits::max(),
                                  Limits::infinity(), 0x1.f37c8ap95}) {
    edges.insert(edges.end(), {x, -x});
  }
  std::vector<Arguments<T>> all;
  std::mt19937_64 random(1);
  const auto small_integer = [&] { return static_cast<int>(random() % 21) - 10; };
  for (const T x : edges) {
    for (const T y : edges) all.push_back({x, y, small_integer()});
  }
  const auto any = [&] {
    T x;
    const uint64_t bits = random();
    std::memcpy(static_cast<void*>(&x), &bits, sizeof(x));
    return sycl::isnan(x) ? Limits::quiet_NaN() : x;
  };
  const auto within = [&](double limit) {
    return std::uniform_real_distribution(-limit, limit)(random);
  };
  for (int i = 0; i < 1000; ++i) {
    all.push_back({any(), any(), small_integer() * 30});
    for (const double limit : {1.0, 8.0, 150.0})
      all.push_back({T(within(limit)), T(within(limit)), small_integer()});
    all.push_back({T(1 + within(0.01)), T(within(9000)), small_integer() * 999});
  }
  return all;
}

// NaNs, infinities and the signs of exact zeros must match.
template <typename T>
Real UlpError(T result, Real exact) {
  using Limits = std::numeric_limits<T>;
  const Real value = static_cast<double>(result);
  if (std::isnan(exact) || std::isnan(value))
    return std::isnan(exact) == std::isnan(value) ? 0 : INFINITY;
  if (exact == 0 && std::signbit(exact) != std::signbit(value)) return INFINITY;
  const Real overflow = std::ldexp(1.0L, Limits::max_exponent);
  const auto bounded = [&](Real x) { return std::clamp(x, -overflow, overflow); };
  const int exponent = std::max(std::ilogb(bounded(exact)), Limits::min_exponent - 1);
  return std::ldexp(std::fabs(bounded(value) - bounded(exact)), Limits::digits - 1 - exponent);
}

struct Function {
  const char* call;
  Real (*reference)(Real x, Real y, int n);
  double bound;
};

#define DESCRIBE(call, reference, bound)                                                          \
  Function{#call,                                                                                 \
           []([[maybe_unused]] Real x, [[maybe_unused]] Real y, [[maybe_unused]] int n) -> Real { \
             return reference;                                                                    \
           },                                                                                     \
           bound},
constexpr Function kFunctions[] = {FUNCTIONS(DESCRIBE)};

template <typename T>
class MathTest : public testing::Test {};
using Floats = testing::Types<sycl::half, float, double>;
TYPED_TEST_SUITE(MathTest, Floats);

TYPED_TEST(MathTest, KeepsToItsAccuracy) {
  using T = TypeParam;
  const auto inputs = MakeArguments<T>();
  const auto results = MapOnDevice(inputs, [](Arguments<T> arguments) {
    const auto [x, y, n] = arguments;
#define CALL(call, reference, bound) call,
    return std::array{FUNCTIONS(CALL)};
  });
  for (size_t f = 0; f < std::size(kFunctions); ++f) {
    for (size_t i = 0; i < inputs.size(); ++i) {
      const auto [x, y, n] = inputs[i];
      const Real exact = kFunctions[f].reference(+x, +y, n);
      // The reference is rounded too.
      if (UlpError(results[i][f], exact) <= kFunctions[f].bound * 1.001) continue;
      ADD_FAILURE() << kFunctions[f].call << " is " << results[i][f] << ", not " << exact
                    << ", for x=" << std::hexfloat << x << " y=" << y << " n=" << n;
      break;
    }
  }
}

// A vectorised loop takes some work-items in wide vectors, some in narrow ones and the last alone.
TYPED_TEST(MathTest, DoesNotDependOnAWorkItemsPlace) {
  using T = TypeParam;
  const auto expect_same_everywhere = [](auto function) {
    std::vector<T> inputs(95);
    for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = T(i % 9 == 0 ? i * 7e5 : i / 7.0);
    const auto expected = MapOnDevice(inputs, function);
    for (size_t shift = 1; shift < inputs.size(); ++shift) {
      std::rotate(inputs.begin(), inputs.begin() + 1, inputs.end());
      const auto results = MapOnDevice(inputs, function);
      for (size_t i = 0; i < inputs.size(); ++i) {
        ASSERT_EQ(UlpError(results[i], +expected[(i + shift) % inputs.size()]), 0) << inputs[i];
      }
    }
  };
  expect_same_everywhere([](T x) { return sycl::sin(x); });
  expect_same_everywhere([](T x) { return sycl::tan(x); });
}

TYPED_TEST(MathTest, GivesSecondResultsThroughPointers) {
  using Pair = sycl::vec<TypeParam, 2>;
  const auto results = OnDevice(Pair(-2.25, 6), [](Pair x) {
    Pair floor, whole;
    sycl::int2 exponent, quotient;
    const sycl::raw_private_ptr<Pair> pointer(&whole);
    return sycl::vec<TypeParam, 16>{sycl::fract(x, &floor),
                                    floor,
                                    sycl::modf(x, pointer),
                                    whole,
                                    sycl::frexp(x, &exponent),
                                    exponent,
                                    sycl::remquo(x, Pair(0.0625), &quotient),
                                    quotient};
  });
  EXPECT_EQ(Elements(results),
            (Are{0.75, 0, -3, 6, -0.25, 0, -2, 6, -0.5625, 0.75, 2, 3, 0, 0, -36, 96}));

  TypeParam cosine;
  int sign = 0;
  EXPECT_NEAR(sycl::sincos(TypeParam(1), &cosine), std::sin(1), 1e-3);
  EXPECT_NEAR(cosine, std::cos(1), 1e-3);
  EXPECT_NEAR(sycl::lgamma_r(TypeParam(-0.5), &sign), std::lgamma(-0.5), 1e-3);
  EXPECT_EQ(sign, -1);
  EXPECT_NEAR(sycl::lgamma(TypeParam(4)), std::log(6), 1e-3);
}

TYPED_TEST(MathTest, KnowsItsOwnPrecision) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  const T below_one = 1 - Limits::epsilon() / 2;
  T floor;
  EXPECT_EQ(sycl::fract(-Limits::min(), &floor), below_one);
  EXPECT_EQ(sycl::fract(Limits::infinity(), &floor), 0);
  EXPECT_EQ(sycl::nextafter(T(1), T(0)), below_one);
  EXPECT_EQ(sycl::nextafter(T(0), T(-1)), -Limits::denorm_min());
  EXPECT_EQ(sycl::nextafter(Limits::lowest(), -Limits::infinity()), -Limits::infinity());
  EXPECT_EQ(sycl::ilogb(Limits::denorm_min()), Limits::min_exponent - Limits::digits);
  EXPECT_EQ(sycl::fma(T(1 + Limits::epsilon()), T(1 - Limits::epsilon()), T(-1)),
            -Limits::epsilon() * Limits::epsilon());
  EXPECT_EQ(sycl::round(below_one / 2), 0);
}

}  // namespace
}  // namespace syclemu::tests
