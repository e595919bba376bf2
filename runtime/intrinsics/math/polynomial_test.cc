// The polynomials whose arguments fall into ranges, each of which needs many samples.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "runtime/intrinsics/math/polynomial/exponential.h"
#include "runtime/intrinsics/math/polynomial/trigonometric.h"

namespace syclemu::intrinsics::polynomial {
namespace {

// Every exponent, moderate values, and multiples of pi/2 with the float that is nearest to one.
template <typename T>
std::vector<T> MakeArguments() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> all = {0, 1, -1, Limits::infinity(), Limits::quiet_NaN(), 0x1.f37c8ap95};
  std::mt19937_64 random(1);
  std::uniform_real_distribution<T> within(-8, 8);
  for (int i = 0; i < 20000; ++i) {
    all.push_back(FromBits(static_cast<Word<T>>(random())));
    all.push_back(within(random));
    all.push_back(static_cast<T>((random() >> (24 + i % 40)) * std::acos(0.0L)));
  }
  return all;
}

template <typename T>
void ExpectWithin(int ulp, T (*function)(T), long double (*reference)(long double)) {
  using Limits = std::numeric_limits<T>;
  for (const T x : MakeArguments<T>()) {
    const T result = function(x);
    const long double exact = reference(x);
    if (result == exact || (std::isnan(result) && std::isnan(exact))) continue;
    ASSERT_TRUE(std::isfinite(exact)) << std::hexfloat << x;
    const int exponent = std::max(std::ilogb(exact), Limits::min_exponent - 1);
    ASSERT_LE(std::ldexp(std::fabs(result - exact), Limits::digits - 1 - exponent), ulp)
        << std::hexfloat << x;
  }
}

template <typename T>
class PolynomialTest : public testing::Test {};
using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(PolynomialTest, Floats);

TYPED_TEST(PolynomialTest, Sin) { ExpectWithin<TypeParam>(4, Sin, sinl); }
TYPED_TEST(PolynomialTest, Cos) { ExpectWithin<TypeParam>(4, Cos, cosl); }
TEST(CosTest, OfASmallDoubleIsRoundedWell) {
  for (int i = 0; i < 100; ++i) {
    const double x = 1e-9 * std::pow(1.15, i);
    EXPECT_EQ(Cos(x), static_cast<double>(cosl(x))) << x;
  }
}
TYPED_TEST(PolynomialTest, Tan) { ExpectWithin<TypeParam>(5, Tan, tanl); }
TYPED_TEST(PolynomialTest, Erf) { ExpectWithin<TypeParam>(16, Erf, erfl); }

}  // namespace
}  // namespace syclemu::intrinsics::polynomial
