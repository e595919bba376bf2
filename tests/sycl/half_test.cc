// half and bfloat16, checked against the list of all their values.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/map_on_device.h"

namespace syclemu::tests {
namespace {

using sycl::half;
using sycl::rounding_mode;
using sycl::ext::oneapi::bfloat16;

static_assert(std::is_trivial_v<half> && sizeof(half) == 2);
static_assert(std::is_trivial_v<bfloat16> && sizeof(bfloat16) == 2);
static_assert(std::is_same_v<decltype(half() + 1), half>);
static_assert(std::is_same_v<decltype(1.0f * half()), float>);
static_assert(std::is_same_v<decltype(half() / 1.0), double>);
static_assert(std::is_same_v<decltype(1.0 + bfloat16()), bfloat16>);
static_assert(-half(1.5) + 2 == 0.5 && half(2048) != 2049 &&
              bfloat16(half(3)) == half(bfloat16(3)));

template <typename T>
constexpr T kLargest = std::numeric_limits<T>::max();
constexpr half kLowest = std::numeric_limits<half>::lowest();
constexpr half kFromBits = sycl::bit_cast<half>(uint16_t{0x3c00});
static_assert(kLargest<half> == 65504 && kLowest == -65504 && kLargest<bfloat16> == 0x1.fep127f);
static_assert(kFromBits == 1);

// Libraries have functions of their own that are named like SYCL's.
template <typename To, typename From>
constexpr int bit_cast(const From& /*from*/) {  // NOLINT(readability-identifier-naming)
  return -1;
}
static_assert(bit_cast<uint16_t>(half(1)) == -1);

template <typename T>
constexpr int kFractionBits = std::is_same_v<T, half> ? 10 : 7;

// The values from zero up, indexed by their bits. Infinity stands as the next power of two.
template <typename T>
std::vector<long double> Magnitudes() {
  constexpr int kOne = 1 << kFractionBits<T>;
  constexpr int kBias = (1 << (14 - kFractionBits<T>)) - 1;
  std::vector<long double> values;
  for (int bits = 0; bits <= 0x8000 - kOne; ++bits) {
    const int exponent = bits / kOne;
    values.push_back(std::ldexp(bits % kOne + (exponent > 0 ? kOne : 0),
                                std::max(exponent, 1) - kBias - kFractionBits<T>));
  }
  return values;
}

template <typename T>
int RoundedBits(long double x, rounding_mode mode = rounding_mode::rte) {
  static const std::vector<long double> values = Magnitudes<T>();
  const long double magnitude = std::fabs(x);
  const int below =
      std::upper_bound(values.begin(), values.end() - 1, magnitude) - values.begin() - 1;
  const long double middle = (values[below] + values[below + 1]) / 2;
  bool away =
      mode == (x < 0 ? rounding_mode::rtn : rounding_mode::rtp) && magnitude > values[below];
  if (mode == rounding_mode::rte)
    away = magnitude > middle || (magnitude == middle && below % 2 == 1);
  return below + (away ? 1 : 0) + (std::signbit(x) ? 0x8000 : 0);
}

template <typename T>
int Bits(T x) {
  return sycl::bit_cast<uint16_t>(x);
}

template <typename To, typename From>
void ExpectRoundsInEveryMode(const std::vector<From>& inputs) {
  const auto results = MapOnDevice(inputs, [](From x) {
    const sycl::vec<From, 1> v(x);
    return sycl::vec<To, 4>(
        v.template convert<To, rounding_mode::rte>(), v.template convert<To, rounding_mode::rtz>(),
        v.template convert<To, rounding_mode::rtp>(), v.template convert<To, rounding_mode::rtn>());
  });
  for (size_t i = 0; i < inputs.size(); ++i) {
    int lane = 0;
    for (const auto mode :
         {rounding_mode::rte, rounding_mode::rtz, rounding_mode::rtp, rounding_mode::rtn}) {
      ASSERT_EQ(Bits(results[i][lane++]), RoundedBits<To>(inputs[i], mode))
          << inputs[i] << " in mode " << lane;
    }
  }
}

// Each value, each tie, and the nearest `Wide` on either side of the tie.
template <typename T, typename Wide>
std::vector<Wide> HardCases() {
  const std::vector<long double> values = Magnitudes<T>();
  std::vector<Wide> cases = {std::numeric_limits<Wide>::max(),
                             std::numeric_limits<Wide>::denorm_min()};
  for (size_t i = 0; i + 1 < values.size(); ++i) {
    const Wide sign = i % 3 == 0 ? -1 : 1;
    const Wide tie = sign * static_cast<Wide>((values[i] + values[i + 1]) / 2);
    cases.insert(cases.end(), {sign * static_cast<Wide>(values[i]), tie,
                               std::nextafter(tie, Wide{0}), std::nextafter(tie, 2 * tie)});
  }
  return cases;
}

template <typename T>
class SmallFloatTest : public testing::Test {};
using SmallFloats = testing::Types<half, bfloat16>;
TYPED_TEST_SUITE(SmallFloatTest, SmallFloats);

TYPED_TEST(SmallFloatTest, WidensExactly) {
  const std::vector<long double> values = Magnitudes<TypeParam>();
  std::vector<uint16_t> patterns(0x10000);
  for (size_t i = 0; i < patterns.size(); ++i) patterns[i] = i;
  const auto floats =
      MapOnDevice(patterns, [](uint16_t bits) -> float { return sycl::bit_cast<TypeParam>(bits); });
  for (const size_t bits : patterns) {
    const size_t index = bits & 0x7fff;
    ASSERT_EQ(std::isnan(floats[bits]), index >= values.size()) << bits;
    ASSERT_EQ(std::isinf(floats[bits]), index == values.size() - 1) << bits;
    if (!std::isfinite(floats[bits])) continue;
    ASSERT_EQ(floats[bits], bits > 0x7fff ? -values[index] : values[index]);
  }
}

TYPED_TEST(SmallFloatTest, RoundsFloatsAndDoublesOnce) {
  ExpectRoundsInEveryMode<TypeParam>(HardCases<TypeParam, float>());
  ExpectRoundsInEveryMode<TypeParam>(HardCases<TypeParam, double>());
}

TYPED_TEST(SmallFloatTest, RoundsIntegersOnce) {
  std::vector<int64_t> inputs = {INT64_MIN, INT64_MAX};
  for (const double x : HardCases<TypeParam, double>()) {
    if (std::fabs(x) >= 1 && std::fabs(x) < 0x1p63) inputs.push_back(static_cast<int64_t>(x));
  }
  ExpectRoundsInEveryMode<TypeParam>(inputs);
}

TYPED_TEST(SmallFloatTest, ANanWithOnlyLowBitsStaysNan) {
  const TypeParam nan = sycl::bit_cast<float>(0x7f800001);
  EXPECT_TRUE(std::isnan(static_cast<float>(nan)));
  EXPECT_FALSE(nan == nan || nan < 1 || nan >= 1.0);
}

TYPED_TEST(SmallFloatTest, StepsAssignsStreamsAndHashes) {
  TypeParam x = 1;
  EXPECT_EQ(x++, 1);
  EXPECT_EQ(--(x *= 3), 5);
  std::stringstream text;
  text << x / 4;
  EXPECT_EQ(text.str(), "1.25");
  text >> x;
  EXPECT_EQ(x, 1.25);
  EXPECT_EQ(std::hash<TypeParam>()(0.0f), std::hash<TypeParam>()(-0.0f));
  EXPECT_NE(std::hash<TypeParam>()(1), std::hash<TypeParam>()(2));
}

TYPED_TEST(SmallFloatTest, HasLimits) {
  using Limits = std::numeric_limits<TypeParam>;
  constexpr bool kHalf = std::is_same_v<TypeParam, half>;
  EXPECT_EQ(-Limits::lowest(), kHalf ? 65504 : 0x1.fep127);
  EXPECT_EQ(Limits::min(), kHalf ? 0x1p-14 : 0x1p-126);
  EXPECT_EQ(Limits::epsilon(), kHalf ? 0x1p-10 : 0x1p-7);
  EXPECT_EQ(Limits::infinity(), INFINITY);
  EXPECT_EQ((Are{Limits::digits10, Limits::max_digits10, Limits::min_exponent,
                 Limits::min_exponent10, Limits::max_exponent10}),
            kHalf ? (Are{3, 5, -13, -4, 4}) : (Are{2, 4, -125, -37, 38}));
}

TEST(HalfTest, ArithmeticIsCorrectlyRounded) {
  std::mt19937 random(1);
  std::vector<sycl::half3> inputs(20000);
  for (auto& input : inputs) {
    for (int i = 0; i < 3; ++i)
      input[i] = sycl::bit_cast<half>(
          static_cast<uint16_t>((1 + random() % 0x7bff) | (random() & 0x8000)));
  }
  // The product is a tie, and the addend is too small to survive in a float.
  inputs[0] = {half(3), half(683), half(0x1p-24f)};
  const auto results = MapOnDevice(inputs, [](sycl::half3 v) {
    return sycl::half4(v.x() + v.y(), v.x() * v.y(), v.x() / v.y(), sycl::fma(v.x(), v.y(), v.z()));
  });
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Are v = Elements(inputs[i]);
    const long double x = v[0];
    int lane = 0;
    for (const long double exact : {x + v[1], x * v[1], x / v[1], x * v[1] + v[2]}) {
      ASSERT_EQ(Bits(results[i][lane++]), RoundedBits<half>(exact))
          << "operation " << lane << " of " << testing::PrintToString(v);
    }
  }
}

TEST(Bfloat16Test, MathIsFloatMathRounded) {
  namespace math = sycl::ext::oneapi::experimental;
  const auto results = OnDevice(bfloat16(2.75f), [](bfloat16 x) {
    return sycl::marray(math::ceil(x), math::cos(x), math::exp(x), math::exp10(x), math::exp2(x),
                        math::fabs(-x), math::floor(x), math::log(x), math::log10(x), math::log2(x),
                        math::rint(x), math::rsqrt(x), math::sin(x), math::sqrt(x), math::tanh(x),
                        math::trunc(x), math::fma(x, x, -x));
  });
  const double x = 2.75;
  const Are exact = {3,
                     std::cos(x),
                     std::exp(x),
                     std::pow(10, x),
                     std::exp2(x),
                     x,
                     2,
                     std::log(x),
                     std::log10(x),
                     std::log2(x),
                     3,
                     1 / std::sqrt(x),
                     std::sin(x),
                     std::sqrt(x),
                     std::tanh(x),
                     2,
                     x * x - x};
  for (size_t i = 0; i < exact.size(); ++i)
    EXPECT_EQ(Bits(results[i]), RoundedBits<bfloat16>(exact[i])) << i;

  const sycl::vec<bfloat16, 2> pair(NAN, 2.0f);
  EXPECT_EQ(Elements(math::isnan(pair)), (Are{-1, 0}));
  EXPECT_EQ(Elements(math::fmin(pair, pair.swizzle<1, 0>())), (Are{2, 2}));
  EXPECT_EQ(math::fmax(pair[0], pair[1]), 2);
}

TEST(HalfTest, HasNativeMath) {
  namespace native = sycl::ext::oneapi::experimental::native;
  EXPECT_EQ(Elements(native::exp2(sycl::half2(3, -1))), (Are{8, 0.5}));
  EXPECT_NEAR(native::tanh(0.5f), std::tanh(0.5), 1e-3);
}

}  // namespace
}  // namespace syclemu::tests
