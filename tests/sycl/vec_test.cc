// vec, its swizzles, and marray.
#define SYCL_SIMPLE_SWIZZLES
#include <gtest/gtest.h>

#include <complex>
#include <cstddef>
#include <sycl/sycl.hpp>
#include <type_traits>

#include "tests/sycl/map_on_device.h"

namespace syclemu::tests {
namespace {

using sycl::float4;
using sycl::int2;
using sycl::int4;
using sycl::marray;
using sycl::rounding_mode;
using sycl::vec;

static_assert(std::is_trivial_v<float4> && std::is_standard_layout_v<float4>);
constexpr vec<float, 1> FromInt(int value) { return vec<float, 1>{value}; }
static_assert(FromInt(3)[0] == 3);
static_assert(sizeof(sycl::float3) == 16 && alignof(sycl::float3) == 16);
static_assert(sizeof(sycl::double16) == 128 && alignof(sycl::double16) == 64);
static_assert(sizeof(sycl::mhalf3) == 6 && sizeof(marray<sycl::half2, 3>) == 12);
static_assert(std::is_same_v<decltype(vec(1.0f, 2.0f)), sycl::cl_float2>);
static_assert(std::is_same_v<decltype(sycl::half2() < 1), sycl::short2>);
static_assert(std::is_same_v<decltype(!sycl::mfloat2()), sycl::mbool2>);
static_assert((int2(1, 2) * 3).y() == 6);

template <typename A, typename B>
constexpr bool kAdds = requires(A a, B b) { a + b; };
template <typename A>
constexpr bool kHasRemainder = requires(A a) { a % a; };
template <typename A>
constexpr bool kIncrements = requires(A a) { ++a; };

static_assert(kAdds<float4, int> && !kAdds<float4, int4> && !kAdds<float4, sycl::mfloat4>);
static_assert(kHasRemainder<int4> && !kHasRemainder<float4> && !kHasRemainder<sycl::half2>);
static_assert(!kIncrements<vec<bool, 2>> && !kAdds<vec<std::byte, 2>, vec<std::byte, 2>>);
static_assert(kIncrements<decltype(int4().xy())> && !kIncrements<decltype(int4().xx())>);
static_assert(!kIncrements<decltype(std::declval<const int4&>().xy())>);
static_assert(!std::is_convertible_v<float, float4> && !std::is_convertible_v<float4, float>);
static_assert(!std::is_constructible_v<float4, sycl::float2, float>);

TEST(VecTest, IsBuiltFromScalarsVecsAndSwizzles) {
  const auto built =
      OnDevice(int4(1, 2, 3, 4), [](int4 v) { return sycl::int8(v.wzy(), 9.5, int2(7), v.lo()); });
  EXPECT_EQ(Elements(built), (Are{4, 3, 2, 9, 7, 7, 1, 2}));
  EXPECT_EQ(Elements(float4{}), (Are{0, 0, 0, 0}));
}

TEST(VecTest, OneElementActsAsAScalar) {
  vec<sycl::half, 1> one = sycl::half(1.5f);
  const sycl::half scalar = one;
  EXPECT_EQ(scalar, 1.5);
  EXPECT_EQ(static_cast<int>(one), 1);
  one = 4;
  EXPECT_EQ(Elements(sycl::half2(1, 2) * one), (Are{4, 8}));
  int4 v(1, 2, 3, 4);
  const long element = v.swizzle<2>();
  const vec<int, 1> copy(v.swizzle<3>());
  v = v.swizzle<1>();
  EXPECT_EQ(Elements(v + element + copy), (Are{9, 9, 9, 9}));
}

TEST(VecTest, OperatorsWorkOnEachElement) {
  const auto results = OnDevice(int2(13, -6), [](int2 v) {
    return sycl::int16(v + 1, 20 - v, v * v.yx(), v / 4, v % int2(5, 4), v >> 1, ~v & 7, -v ^ 1);
  });
  EXPECT_EQ(Elements(results), (Are{14, -5, 7, 26, -78, -78, 3, -1, 3, -2, 6, -3, 2, 5, -14, 7}));
  EXPECT_EQ(Elements(sycl::uchar2(200, 1) + 100), (Are{44, 101}));
  EXPECT_EQ(Elements(vec<std::byte, 2>(std::byte{6}) & std::byte{3}), (Are{2, 2}));
}

TEST(VecTest, TrueHasEveryBitSet) {
  const auto masks = OnDevice(sycl::float2(0, 2), [](sycl::float2 v) {
    return sycl::int8(v < 1, v == v.yx(), !v, v && 3);
  });
  EXPECT_EQ(Elements(masks), (Are{-1, 0, 0, 0, -1, 0, 0, -1}));
}

TEST(VecTest, ThreeElementsDoNotDivideTheirPadding) {
  EXPECT_EQ(Elements(sycl::int3(6) / sycl::int3(1, 2, 3)), (Are{6, 3, 2}));
}

TEST(VecTest, AssignmentsReadTheirSourceFirst) {
  int4 v(1, 2, 3, 4);
  v += v.x();
  EXPECT_EQ(Elements(v), (Are{2, 3, 4, 5}));
  v.xyz() = v.zxy();
  EXPECT_EQ(Elements(v), (Are{4, 2, 3, 5}));
  v = v.abgr();
  EXPECT_EQ(Elements(v), (Are{5, 3, 2, 4}));
}

TEST(SwizzleTest, WritesThroughToTheVec) {
  const auto result = OnDevice(sycl::int8(0, 1, 2, 3, 4, 5, 6, 7), [](sycl::int8 v) {
    sycl::int8 other(20);
    v.odd().hi() *= 10;
    v.lo().even() = other.lo().even();
    v.swizzle<sycl::elem::s6, 4>().y() = -1;
    v.s1() = (v.swizzle<3, 6>()++)[1];
    return v;
  });
  EXPECT_EQ(Elements(result), (Are{20, 6, 20, 4, -1, 50, 7, 70}));
}

TEST(SwizzleTest, HalvesOfThreeElementsAreThoseOfFour) {
  sycl::int3 v(1, 2, 3);
  v.hi() = int2(8, 9);
  v.odd() = int2(5, 6);
  EXPECT_EQ(Elements(v), (Are{1, 5, 8}));
  EXPECT_EQ(Elements(v.even()), (Are{1, 8}));
  EXPECT_EQ(v.zyx().hi()[0], 1);
}

TEST(VecTest, LoadsAndStoresCountInWholeVecs) {
  const auto memory = OnDevice(marray(0, 1, 2, 3, 4, 5, 6), [](marray<int, 7> data) {
    const sycl::raw_private_ptr<int> pointer(data.begin());
    sycl::int3 v;
    v.load(1, pointer);
    v.zx().load(0, data.begin());
    v.store(0, pointer);
    v.yy().store(2, data.begin());
    return data;
  });
  EXPECT_EQ(Elements(memory), (Are{1, 4, 0, 3, 4, 4, 6}));
}

TEST(VecTest, LoadsAndStoresThroughAccessors) {
  marray source(1, 2, 3, 4);
  marray result(0, 0, 0, 0);
  {
    sycl::buffer<int> in(source.begin(), sycl::range(4));
    sycl::buffer<int> out(result.begin(), sycl::range(4));
    sycl::queue().submit([&](sycl::handler& handler) {
      const sycl::accessor from(in, handler, sycl::read_only);
      const sycl::accessor to(out, handler, sycl::write_only);
      handler.single_task([=] {
        int2 v;
        v.load(1, from);
        v.store(0, to);
      });
    });
  }
  EXPECT_EQ(Elements(result), (Are{3, 4, 0, 0}));
}

TEST(VecTest, ReinterpretsBits) {
  EXPECT_EQ(Elements(sycl::float2(1, -2).yx().as<sycl::ushort4>()), (Are{0, 0xc000, 0, 0x3f80}));
}

template <typename To, typename From>
Are InEveryMode(vec<From, 2> input) {
  return Elements(OnDevice(input, [](vec<From, 2> v) {
    return vec<To, 8>(
        v.template convert<To, rounding_mode::rte>(), v.template convert<To, rounding_mode::rtz>(),
        v.template convert<To, rounding_mode::rtp>(), v.template convert<To, rounding_mode::rtn>());
  }));
}

TEST(VecTest, ConvertsInEveryRoundingMode) {
  EXPECT_EQ(Elements(sycl::float2(1.9f, -2.5f).convert<int>()), (Are{2, -2}));
  EXPECT_EQ(InEveryMode<int>(sycl::float2(2.5f, -3.5f)), (Are{2, -4, 2, -3, 3, -3, 2, -4}));
  const double big = 0x1p24;
  EXPECT_EQ(InEveryMode<float>(int2(0x1000003, -0x1000001)),
            (Are{big + 4, -big, big + 2, -big, big + 4, -big, big + 2, -big - 2}));
  const double under = 0x1.fffffep63;
  EXPECT_EQ(InEveryMode<float>(sycl::ulong2(UINT64_MAX, 1)),
            (Are{0x1p64, 1, under, 1, 0x1p64, 1, under, 1}));
  const double max = 0x1.fffffep127;
  EXPECT_EQ(InEveryMode<float>(sycl::double2(1e300, -1e-300)),
            (Are{INFINITY, 0, max, 0, INFINITY, 0, max, -0x1p-149}));
}

TEST(MarrayTest, HasAnySizeAndBoolMasks) {
  const auto result = OnDevice(marray(1, 2), [](sycl::mint2 pair) {
    marray<int, 5> m(pair, 3, pair * 10);
    m <<= 1;
    return marray<int, 10>{m--, m > 5};
  });
  EXPECT_EQ(Elements(result), (Are{2, 4, 6, 20, 40, 0, 0, 0, 1, 1}));
  EXPECT_EQ(Elements(marray(1.0, 5.0) > 4), (Are{0, 1}));
  EXPECT_EQ(Elements(sycl::mint3()), (Are{0, 0, 0}));
  EXPECT_EQ(static_cast<float>(marray<float, 1>(2) + 1), 3.0f);
}

TEST(MarrayTest, HoldsAnyNumericType) {
  marray<std::complex<float>, 2> m(std::complex<float>(0, 1), 2.0f);
  m *= m;
  EXPECT_EQ(m[0], -1.0f);
  EXPECT_EQ(m[1], 4.0f);
}

}  // namespace
}  // namespace syclemu::tests
