#include <climits>
#include <cmath>
#include <cstdint>
#include <functional>
#include <random>
#include <sstream>
#include <sycl/ext/intel/esimd/alt_ui.hpp>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <type_traits>

#include "gtest/gtest.h"
#include "simd/random_lanes.h"

namespace syclemu::lanes {
namespace {

using sycl::ext::intel::esimd::convert;
using sycl::ext::intel::esimd::merge;
using sycl::ext::intel::esimd::simd;
using sycl::ext::intel::esimd::simd_mask;

template <class A, class B>
using Sum = typename decltype(simd<A, 2>() + simd<B, 2>())::element_type;
static_assert(std::is_same_v<Sum<char, uint8_t>, int>);
static_assert(std::is_same_v<Sum<int, unsigned>, unsigned>);
static_assert(std::is_same_v<Sum<int64_t, float>, float>);
static_assert(std::is_same_v<Sum<Half, Half>, Half>);
static_assert(std::is_same_v<Sum<int64_t, Bfloat16>, Bfloat16>);
static_assert(std::is_same_v<Sum<Half, float>, float>);
static_assert(std::is_same_v<Sum<Half, Bfloat16>, float>);
static_assert(std::is_same_v<Sum<Tfloat32, double>, double>);
static_assert(std::is_same_v<decltype(simd<float, 3>() * 2.0), simd<double, 3>>);
static_assert(std::is_same_v<decltype(~simd<char, 3>()), simd<char, 3>>);
static_assert(std::is_same_v<decltype(simd_mask<3>() & 1), simd_mask<3>>);
static_assert(std::is_trivially_copyable_v<simd<Half, 5>> && sizeof(simd<Half, 5>) == 10);
static_assert(!std::is_invocable_v<std::bit_and<>, simd<float, 4>, int>);
static_assert(!std::is_invocable_v<std::plus<>, simd_mask<4>, simd_mask<4>>);
static_assert(!std::is_convertible_v<simd<int, 4>, simd<int, 5>>);
static_assert(!std::is_convertible_v<simd<int, 4>, int>);

template <class A, class B, int N>
struct Case {
  using Left = simd<A, N>;
  using Right = simd<B, N>;
  using Computed = Sum<A, B>;
};

template <class C>
class OperatorTest : public ::testing::Test {};
using Cases =
    ::testing::Types<Case<int8_t, uint16_t, 67>, Case<int, unsigned, 7>, Case<int64_t, int64_t, 5>,
                     Case<float, float, 33>, Case<double, int, 1>, Case<Half, Half, 19>,
                     Case<Bfloat16, int8_t, 9>, Case<Tfloat32, Half, 3>>;
TYPED_TEST_SUITE(OperatorTest, Cases);

TYPED_TEST(OperatorTest, MatchesScalarArithmetic) {
  using T = typename TypeParam::Computed;
  // Wide enough that the reference itself cannot overflow.
  using Exact = std::conditional_t<kIsFloat<T>, Wide<T>, __int128_t>;
  using Ring = std::conditional_t<kIsFloat<T>, Wide<T>, uint64_t>;
  std::mt19937_64 random(1);
  for (int round = 0; round < 50; ++round) {
    const auto a = RandomVector<typename TypeParam::Left>(random);
    const auto b = RandomVector<typename TypeParam::Right>(random);
    auto x = [&](int i) { return static_cast<Exact>(static_cast<T>(a[i])); };
    auto y = [&](int i) { return static_cast<Exact>(static_cast<T>(b[i])); };
    ASSERT_TRUE(HasLanes(a + b, [&](int i) { return x(i) + y(i); }));
    ASSERT_TRUE(HasLanes(a[0] - b, [&](int i) { return x(0) - y(i); }));
    ASSERT_TRUE(HasLanes(a * b[0], [&](int i) { return Ring(x(i)) * Ring(y(0)); }));
    ASSERT_TRUE(HasLanes(a < b, [&](int i) { return x(i) < y(i); }));
    ASSERT_TRUE(HasLanes(a >= b, [&](int i) { return x(i) >= y(i); }));
    ASSERT_TRUE(HasLanes(a != b, [&](int i) { return x(i) != y(i); }));
    if constexpr (kIsFloat<T>) {
      ASSERT_TRUE(HasLanes(a / b, [&](int i) { return x(i) / y(i); }));
      ASSERT_TRUE(HasLanes(-a, [&](int i) { return -a[i]; }));
    } else {
      auto count = [&](int i) { return y(i) & (sizeof(T) * 8 - 1); };
      ASSERT_TRUE(HasLanes(a / b, [&](int i) { return y(i) == 0 ? -1 : x(i) / y(i); }));
      ASSERT_TRUE(HasLanes(a % b, [&](int i) { return y(i) == 0 ? x(i) : x(i) % y(i); }));
      ASSERT_TRUE(HasLanes(a << b, [&](int i) { return Ring(x(i)) << count(i); }));
      ASSERT_TRUE(HasLanes(a >> b, [&](int i) { return x(i) >> count(i); }));
      ASSERT_TRUE(
          HasLanes((a & b) ^ (~a | b), [&](int i) { return (x(i) & y(i)) ^ (~x(i) | y(i)); }));
      ASSERT_TRUE(HasLanes(!a, [&](int i) { return a[i] == 0; }));
    }
    const auto smaller = a < b;
    auto merged = a;
    merged.merge(b, smaller);
    const typename TypeParam::Left converted = b;
    ASSERT_TRUE(HasLanes(merged, [&](int i) { return smaller[i] != 0 ? converted[i] : a[i]; }));
  }
}

TEST(Simd, DoesNotFuseMultiplyAndAdd) {
  volatile float source = 1 + 0x1p-12f;
  const simd<float, 17> x = source;
  EXPECT_TRUE(HasLanes(x * x - (1 + 0x1p-11f), [](int) { return 0; }));
}

TEST(Simd, Constructs) {
  EXPECT_TRUE(HasLanes(simd<uint8_t, 70>(250, 3), [](int i) { return 250 + 3 * i; }));
  EXPECT_TRUE(HasLanes(simd<Half, 5>(0, 0.5f), [](int i) { return 0.5f * float(i); }));
  EXPECT_TRUE(HasLanes(simd<int, 3>({4, 5, 6}), [](int i) { return 4 + i; }));
  EXPECT_TRUE(HasLanes(simd<float, 2>({7, 8}), [](int i) { return 7 + i; }));
  simd<int, 3> three = 2.9;
  EXPECT_TRUE(HasLanes(simd<short, 9>(three[1]), [](int) { return 2; }));
  EXPECT_TRUE(HasLanes(simd<int, 3>(three.data()), [](int) { return 2; }));
}

TEST(Simd, FloatsSaturateWhenTheyBecomeIntegers) {
  const simd<float, 5> x({-1e20f, -1.9f, NAN, 300.7f, INFINITY});
  EXPECT_TRUE((convert<uint8_t>(x) == simd<int, 5>({0, 0, 0, 255, 255})).all());
  EXPECT_TRUE((convert<int>(x) == simd<int, 5>({INT_MIN, -1, 0, 300, INT_MAX})).all());
  EXPECT_TRUE((convert<uint64_t>(x) == simd<uint64_t, 5>({0, 0, 0, 300, UINT64_MAX})).all());
}

TEST(Simd, NarrowFloatsRound) {
  const simd<float, 2> x({1 + 0x1p-10f + 0x1p-11f, 1 + 0x1p-7f + 0x1p-8f});
  EXPECT_EQ(float(convert<Half>(x)[0]), 1 + 0x1p-9f);
  EXPECT_EQ(float(convert<Bfloat16>(x)[1]), 1 + 0x1p-6f);
  EXPECT_EQ(float(convert<Tfloat32>(x)[0]), 1 + 0x1p-10f);
}

TEST(Simd, CompoundAssignmentComputesInThePromotedType) {
  simd<uint8_t, 3> bytes = 200;
  bytes *= 0.5f;
  EXPECT_EQ((bytes++)[2], 100);
  bytes <<= simd<int, 3>(0, 1);
  EXPECT_TRUE(HasLanes(--bytes, [](int i) { return (101 << i) - 1; }));
}

TEST(Simd, OneElementActsAsAScalar) {
  simd<int, 4> v(1, 1);
  const int table[] = {10, 11, 12, 13, 14};
  EXPECT_EQ(table[v[0] + v[1]], 13);
  EXPECT_EQ(*(table + v[3]), 14);
  EXPECT_TRUE(v[0] < v[1] && v[2] == 3);
  simd<Half, 2> halves = 1.5f;
  const double doubled = halves[1] * 2;
  const Half narrowed = v[2];
  EXPECT_EQ(doubled, float(narrowed));
}

TEST(Simd, ConstantsNeedNoCapture) {
  constexpr int kTwo = 2;
  const auto compute = [](simd<int, 2> v) {
    v[0] = kTwo;
    v *= kTwo;
    return kTwo + v / kTwo;
  };
  EXPECT_TRUE(HasLanes(compute(3), [](int i) { return 4 + i; }));
}

TEST(Simd, Prints) {
  std::ostringstream text;
  text << simd<int8_t, 3>(-1, 1) << simd<Half, 2>(0.5f) << simd<int, 1>(7);
  EXPECT_EQ(text.str(), "{-1, 0, 1}{0.5, 0.5}7");
}

TEST(SimdMask, AnyValueButZeroIsSet) {
  const simd_mask<4> a({0, 0x100, 0, 2});
  const simd_mask<4> b({0, 0, 1, 1});
  EXPECT_TRUE(HasLanes(a && b, [](int i) { return i == 3; }));
  EXPECT_TRUE(HasLanes(a || b, [](int i) { return i != 0; }));
  EXPECT_TRUE(HasLanes(a & b, [](int) { return 0; }));
  EXPECT_TRUE(HasLanes(merge(simd<char, 4>(1), simd<char, 4>(0), a), [](int i) { return i % 2; }));
  EXPECT_TRUE(HasLanes(merge(b, !b, a), [](int i) { return i % 3 == 0; }));
  EXPECT_TRUE(a.any() && !a.all() && !(a & b).any() && (a | 1).all());
}

}  // namespace
}  // namespace syclemu::lanes
