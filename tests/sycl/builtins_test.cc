// The integer, common, geometric and relational built-ins, and how all built-ins are overloaded.
#include <gtest/gtest.h>
#include <math.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/map_on_device.h"

namespace syclemu::tests {
namespace {

using sycl::float2;
using sycl::float3;
using sycl::float4;
using sycl::int4;

template <typename T>
std::vector<sycl::vec<T, 3>> IntegerTriples() {
  using Limits = std::numeric_limits<T>;
  std::mt19937_64 random(1);
  std::vector<T> values = {0, 1, 2, static_cast<T>(-1), Limits::min(), Limits::max()};
  for (int bits = 64; bits > 0; bits -= 7)
    values.push_back(static_cast<T>(static_cast<int64_t>(random()) >> (64 - bits)));
  std::vector<sycl::vec<T, 3>> triples;
  for (const T x : values) {
    for (const T y : values) {
      for (const T z : values) triples.emplace_back(x, y, z);
    }
  }
  return triples;
}

template <typename T>
class IntegerTest : public testing::Test {};
using Integers = testing::Types<int8_t, uint16_t, int32_t, uint32_t, long long, uint64_t>;
TYPED_TEST_SUITE(IntegerTest, Integers);

TYPED_TEST(IntegerTest, MatchesWiderArithmetic) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  using Wide = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;
  const auto inputs = IntegerTriples<T>();
  const auto results = MapOnDevice(inputs, [](sycl::vec<T, 3> v) {
    const T x = v.x(), y = v.y(), z = v.z();
    return std::array{sycl::abs(x),           sycl::abs_diff(x, y),
                      sycl::add_sat(x, y),    sycl::sub_sat(x, y),
                      sycl::hadd(x, y),       sycl::rhadd(x, y),
                      sycl::mul_hi(x, y),     sycl::mad_hi(x, y, z),
                      sycl::mad_sat(x, y, z), sycl::clz(x),
                      sycl::ctz(x),           sycl::popcount(x),
                      sycl::rotate(x, y),     sycl::max(x, y),
                      sycl::min(x, y),        sycl::bitselect(x, y, z)};
  });
  const auto saturate = [](auto x) {
    return static_cast<T>(std::clamp<decltype(x)>(x, Limits::min(), Limits::max()));
  };
  for (size_t i = 0; i < inputs.size(); ++i) {
    const __int128_t x = inputs[i].x() + T{0}, y = inputs[i].y() + T{0}, z = inputs[i].z() + T{0};
    const auto bits = static_cast<std::make_unsigned_t<T>>(x);
    const Wide product = static_cast<Wide>(x) * y;
    const T high = product >> (8 * sizeof(T));
    const std::array expected = {T(x < 0 ? -x : x),
                                 T(x < y ? y - x : x - y),
                                 saturate(x + y),
                                 saturate(x - y),
                                 T((x + y) >> 1),
                                 T((x + y + 1) >> 1),
                                 high,
                                 T(high + z),
                                 saturate(product + z),
                                 T(std::countl_zero(bits)),
                                 T(std::countr_zero(bits)),
                                 T(std::popcount(bits)),
                                 T(std::rotl(bits, y & 63)),
                                 T(std::max(x, y)),
                                 T(std::min(x, y)),
                                 T((x & ~z) | (y & z))};
    ASSERT_EQ(results[i], expected) << +T(x) << ", " << +T(y) << ", " << +T(z);
  }
}

TEST(BuiltinsTest, WidensAndMultiplies24Bits) {
  EXPECT_EQ(sycl::upsample(int8_t{-2}, uint8_t{1}), -511);
  EXPECT_EQ(Elements(sycl::upsample(sycl::uint2(1, 0), sycl::uint2(2, 3))), (Are{0x1p32 + 2, 3}));
  EXPECT_EQ(Elements(sycl::mad24(sycl::mint2(-3, 4), sycl::mint2(5), sycl::mint2(1))),
            (Are{-14, 21}));
  EXPECT_EQ(sycl::mul24(0xffffffU, 0x100U), 0xffffff00U);
}

TEST(BuiltinsTest, TakeVecsSwizzlesAndMarrays) {
  const auto results = OnDevice(float4(1, 4, 9, 16), [](float4 v) {
    return sycl::float16(sycl::sqrt(v.hi()), sycl::fmax(v.lo(), 2), sycl::ldexp(v.lo(), 2),
                         sycl::pown(v.lo(), sycl::int2(3, -1)),
                         sycl::mad(v.lo(), v.hi(), float2(1)), sycl::clamp(v.even(), 2, 8),
                         sycl::min(v.odd(), 5), sycl::copysign(v.lo(), -v.hi()));
  });
  EXPECT_EQ(Elements(results), (Are{3, 4, 2, 4, 4, 16, 1, 0.25, 10, 65, 2, 8, 4, 5, -1, -4}));
  EXPECT_EQ(Elements(sycl::ilogb(sycl::marray(1.0, 9.0, 0.5))), (Are{0, 3, -1}));
  EXPECT_EQ(Elements(sycl::isnan(sycl::nan(sycl::ushort2(0, 0xffff)))), (Are{-1, -1}));
}

TEST(BuiltinsTest, NativeAndHalfPrecisionFunctionsAreClose) {
  const auto results = OnDevice(0.5f, [](float x) {
#define EVERY_FUNCTION(space)                                                             \
  space::cos(x), space::divide(x, 4), space::exp(x), space::exp10(x), space::exp2(x),     \
      space::log(x), space::log10(x), space::log2(x), space::powr(x, 3), space::recip(x), \
      space::rsqrt(x), space::sin(x), space::sqrt(float2(x)).y(), space::tan(x)
    return std::array{EVERY_FUNCTION(sycl::native), EVERY_FUNCTION(sycl::half_precision)};
  });
  const Are exact = {cos(0.5), 0.125, exp(0.5), sqrt(10), sqrt(2),  log(0.5),  log10(0.5),
                     -1,       0.125, 2,        sqrt(2),  sin(0.5), sqrt(0.5), tan(0.5)};
  for (size_t i = 0; i < results.size(); ++i)
    EXPECT_NEAR(results[i], exact[i % exact.size()], 1e-3) << i;
}

TEST(BuiltinsTest, AreNotAmbiguousWithTheStandardLibrary) {
  {
    using namespace sycl;
    EXPECT_EQ(sqrt(4.0) + sqrt(4.0f) + sqrt(4) + abs(-1) + fabs(-1.0) + pow(2.0, 2) + min(1, 2),
              13);
    EXPECT_FALSE(isnan(1.0) || isinf(1.0f));
  }
  using namespace std;
  using namespace sycl;
  EXPECT_EQ(
      exp(0.0f) + abs(-1.0f) + abs(-1L) + max(1.0, 2.0) + clamp(5, 0, 1) + fma(1.0f, 1.0f, 1.0f),
      8);
  static_assert(is_same_v<decltype(sqrt(half(4))), half>);
  EXPECT_EQ(sycl::pow(3.0f, 2) + sycl::max<int>(1, 2), 11);
}

TEST(BuiltinsTest, TakeTheSpecifiedTemplateArgumentsAndConvertScalars) {
  float whole = 0;
  int quotient = 0;
  EXPECT_EQ(sycl::modf<float*>(2.5f, &whole), 0.5f);
  EXPECT_EQ(sycl::fract(2.25, &whole), 0.25f);
  EXPECT_TRUE(std::isnan(sycl::nan(std::integral_constant<uint32_t, 1>())));
  EXPECT_EQ(sycl::remquo<int*>(7.0f, 3, &quotient), 1);
  EXPECT_EQ(Elements(sycl::fmax<float2>(float2(1, 3), whole)), (Are{2, 3}));
  EXPECT_EQ(Elements(sycl::fmin<float2, float2>(float2(1, 3), float2(2))), (Are{1, 2}));
}

TEST(BuiltinsTest, CommonFunctions) {
  const auto results = OnDevice(float2(-1, 0.25f), [](float2 v) {
    return sycl::float8(sycl::mix(v, float2(3), 0.5f), sycl::step(0.25f, v),
                        sycl::smoothstep(0, 1, v), sycl::sign(v));
  });
  EXPECT_EQ(Elements(results), (Are{1, 1.625, 0, 1, 0, 0.15625, -1, 1}));
  EXPECT_DOUBLE_EQ(sycl::degrees(M_PI), 180);
  EXPECT_FLOAT_EQ(sycl::radians(90.0f), M_PI / 2);
  EXPECT_EQ(sycl::sign(NAN), 0);
  EXPECT_TRUE(std::signbit(sycl::sign(-0.0)));
  EXPECT_EQ(sycl::clamp(NAN, 1.0f, 2.0f), 1);
}

TEST(BuiltinsTest, HalfInterpolationRoundsAtEachStep) {
  const sycl::half low = 0.3f, high = 0.9f;
  for (int i = 20; i < 57; ++i) {
    const sycl::half x = i / 64.0f;
    const sycl::half t = (x - low) / (high - low);
    EXPECT_EQ(sycl::smoothstep(low, high, x), t * t * (3 - 2 * t));
    EXPECT_EQ(sycl::mix(low, high, x), low + (high - low) * x);
  }
}

TEST(BuiltinsTest, GeometricFunctions) {
  const float3 p(2, 3, 6);
  EXPECT_EQ(Elements(sycl::cross(float4(p, 9), float4(1, 0, 2, 9))), (Are{6, 2, -3, 0}));
  EXPECT_EQ(sycl::dot(p, p.swizzle<2, 1, 0>()), 33);
  EXPECT_EQ(sycl::length(-3.0), 3);
  EXPECT_FLOAT_EQ(OnDevice(p, [](float3 q) { return sycl::distance(q, q * 3); }), 14);
  EXPECT_NEAR(sycl::fast_distance(p, p * 2), 7, 1e-2);
  EXPECT_NEAR(sycl::fast_normalize(p).z(), 6.0 / 7, 1e-3);
  EXPECT_EQ(sycl::length(sycl::mhalf2(3000, 4000)), 5000);
}

TEST(BuiltinsTest, LengthsNeitherOverflowNorUnderflow) {
  for (const float scale : {0x1p125f, 1.0f, 0x1p-70f, 0x1p-149f}) {
    EXPECT_EQ(sycl::length(float2(3, 4) * scale), 5 * scale);
    EXPECT_FLOAT_EQ(sycl::normalize(float2(3, 4) * scale).x(), 0.6f);
  }
  for (const double scale : {0x1p1021, 0x1p-1074})
    EXPECT_EQ(sycl::length(sycl::double2(3, 4) * scale), 5 * scale);
  EXPECT_EQ(Elements(sycl::normalize(float2(0))), (Are{0, 0}));
  EXPECT_EQ(Elements(sycl::normalize(float2(-INFINITY, 5))), (Are{-1, 0}));
}

TEST(BuiltinsTest, OverflowChecksOfTwoBranchesMerge) {
  const std::vector<int> edges = {INT32_MIN, -65536, -1, 0, 1, 32768, INT32_MAX};
  std::vector<sycl::int3> inputs;
  for (const int a : edges) {
    for (const int b : edges) inputs.insert(inputs.end(), {{a, b, 0}, {a, b, 1}});
  }
  const auto results = MapOnDevice(inputs, [](sycl::int3 v) {
    int wrapped = 0;
    const bool overflows = v.z() != 0 ? __builtin_add_overflow(v.x(), v.y(), &wrapped)
                                      : __builtin_mul_overflow(v.x(), v.y(), &wrapped);
    return std::array<int, 2>{wrapped, overflows};
  });
  for (size_t i = 0; i < inputs.size(); ++i) {
    const int64_t a = inputs[i].x(), b = inputs[i].y(), exact = inputs[i].z() != 0 ? a + b : a * b;
    EXPECT_EQ(results[i][0], static_cast<int>(exact));
    EXPECT_EQ(results[i][1], exact != static_cast<int>(exact)) << a << ", " << b;
  }
}

// The optimiser makes the first test a switch whose two cases go straight to the result.
TEST(BuiltinsTest, SeveralCasesMayShareOneResult) {
  std::vector<int> codes(128);
  std::iota(codes.begin(), codes.end(), 0);
  const auto decode = [](int code) {
    if (code == 0 || code == 127) return 0.0f;
    const int exponent = code >> 3;
    const auto fraction = static_cast<float>(code & 7);
    return exponent == 0 ? sycl::ldexp(fraction, -9) : sycl::ldexp(1 + fraction / 8, exponent - 7);
  };
  const auto results = MapOnDevice(codes, decode);
  for (const int code : codes) EXPECT_EQ(results[code], decode(code)) << code;
}

TEST(BuiltinsTest, RelationalFunctionsMatchTheStandardLibrary) {
  std::vector<float2> inputs;
  for (const float x : {NAN, -INFINITY, -0.0f, 1e-40f, 1.0f}) {
    for (const float y : {NAN, 0.0f, 1.0f}) inputs.emplace_back(x, y);
  }
#define SHARED_TESTS(space)                                                                    \
  space::isfinite(x), space::isinf(x), space::isnan(x), space::isnormal(x), space::signbit(x), \
      space::isgreater(x, y), space::isgreaterequal(x, y), space::isless(x, y),                \
      space::islessequal(x, y), space::islessgreater(x, y), space::isunordered(x, y)
  const auto results = MapOnDevice(inputs, [](float2 v) {
    const float x = v.x(), y = v.y();
    return std::array{SHARED_TESTS(sycl), sycl::isequal(x, y), sycl::isnotequal(x, y),
                      sycl::isordered(x, y)};
  });
  for (size_t i = 0; i < inputs.size(); ++i) {
    const float x = inputs[i].x(), y = inputs[i].y();
    EXPECT_EQ(results[i], (std::array{SHARED_TESTS(std), x == y, x != y, !std::isunordered(x, y)}))
        << x << ", " << y;
  }
  EXPECT_EQ(Elements(sycl::isnormal(sycl::half2(1e-5f, 1))), (Are{0, -1}));
  EXPECT_EQ(Elements(sycl::isless(sycl::mfloat2(1, 3), sycl::mfloat2(2))), (Are{1, 0}));
}

TEST(BuiltinsTest, AVecConditionIsItsTopBit) {
  const int4 conditions(0, 1, -1, INT32_MIN);
  EXPECT_EQ(Elements(sycl::select(float4(1), float4(2), conditions)), (Are{1, 1, 2, 2}));
  EXPECT_EQ(Elements(sycl::select(sycl::mint2(1), sycl::mint2(2), sycl::mbool2(true, false))),
            (Are{2, 1}));
  EXPECT_EQ(sycl::select(1.0, 2.0, true), 2);
  EXPECT_EQ(sycl::any(conditions), 1);
  EXPECT_EQ(sycl::all(conditions), 0);
  EXPECT_FALSE(sycl::any(conditions.lo()));
  EXPECT_TRUE(sycl::all(conditions.hi()) && sycl::all(sycl::mbool2(true)));
  EXPECT_EQ(sycl::bitselect(3.0f, -1.0f, -0.0f), -3);
}

}  // namespace
}  // namespace syclemu::tests
