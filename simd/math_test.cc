#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <random>
#include <sycl/ext/intel/esimd/math.hpp>
#include <sycl/ext/intel/experimental/esimd/math.hpp>

#include "gtest/gtest.h"
#include "simd/random_lanes.h"

namespace syclemu::lanes {
namespace {

namespace esimd = sycl::ext::intel::esimd;
namespace extra = sycl::ext::intel::experimental::esimd;
using esimd::saturation_on;
using esimd::simd;

constexpr int kN = 13;
constexpr int kRounds = 100;

// `lane` is what element i of `vector` must be.
#define ASSERT_LANES(vector, lane) ASSERT_TRUE(HasLanes(vector, [&](int i) { return lane; }))

template <class To>
To Clamped(__int128_t value) {
  return static_cast<To>(std::clamp<__int128_t>(value, std::numeric_limits<To>::min(),
                                                std::numeric_limits<To>::max()));
}

class MathTest : public ::testing::Test {
 protected:
  template <class T, int N = kN>
  simd<T, N> Random() {
    return RandomVector<simd<T, N>>(random_);
  }

  template <class From, class... To>
  void CheckSaturation() {
    for (int round = 0; round < kRounds; ++round) {
      const auto x = Random<From>();
      ([&] { ASSERT_LANES(esimd::saturate<To>(x), Clamped<To>(x[i])); }(), ...);
    }
  }

  template <class T>
  void CheckShifts() {
    using Unsigned = std::make_unsigned_t<T>;
    using Promoted = decltype(+T());
    for (int round = 0; round < kRounds; ++round) {
      const auto x = Random<T>();
      const auto n = Random<T>();
      auto count = [&](int i) { return n[i] & (sizeof(Promoted) * 8 - 1); };
      ASSERT_LANES(esimd::shl<T>(x, n), uint64_t(x[i]) << count(i));
      ASSERT_LANES(esimd::shl<int32_t>(x, simd<T, kN>(n & 31), saturation_on),
                   Clamped<int32_t>(x[i] * (__int128_t{1} << (n[i] & 31))));
      ASSERT_LANES(esimd::shr<T>(x, n), x[i] >> count(i));
      ASSERT_LANES(esimd::shr<uint8_t>(x, 2, saturation_on), Clamped<uint8_t>(x[i] >> 2));
      ASSERT_LANES(esimd::lsr<T>(x, n), std::make_unsigned_t<Promoted>(x[i]) >> count(i));
      ASSERT_LANES(esimd::asr<T>(x, n), std::make_signed_t<Promoted>(x[i]) >> count(i));
      ASSERT_LANES(esimd::rol<T>(x, n), std::rotl(Unsigned(x[i]), n[i] & 63));
      ASSERT_LANES(esimd::ror<T>(x, n), std::rotr(Unsigned(x[i]), n[i] & 63));
      ASSERT_EQ(esimd::ror<T>(x[0], 3), T(std::rotr(Unsigned(x[0]), 3)));
    }
  }

  template <class T>
  void CheckFloatFunctions() {
    for (int round = 0; round < kRounds; ++round) {
      const auto x = Random<T>();
      const auto y = Random<T>();
      const simd<float, kN> a = x;
      const simd<float, kN> b = y;
      ASSERT_LANES(esimd::abs(x), std::fabs(a[i]));
      ASSERT_LANES(esimd::inv(x), 1 / a[i]);
      ASSERT_LANES(esimd::sqrt(x), std::sqrt(a[i]));
      ASSERT_LANES(esimd::rsqrt(x), 1 / std::sqrt(a[i]));
      ASSERT_LANES(esimd::log(x), std::log(a[i]));
      ASSERT_LANES(esimd::log2(x), std::log2(a[i]));
      ASSERT_LANES(esimd::sin(x), std::sin(a[i]));
      ASSERT_LANES(esimd::cos(x, saturation_on), std::cos(a[i]) > 0 ? std::cos(a[i]) : 0);
      ASSERT_LANES(esimd::exp(x), std::exp(a[i]));
      ASSERT_LANES(esimd::exp2(x), std::exp2(a[i]));
      ASSERT_LANES(esimd::pow(x, y), a[i] < 0 ? NAN : std::pow(std::fabs(a[i]), b[i]));
      // Adding zero hides the signs of zeros and quietens NaNs, on which libraries differ.
      ASSERT_LANES(esimd::max(x, y) + 0, std::fmax(a[i] + 0, b[i] + 0));
      ASSERT_LANES(esimd::min(x, y[0]) + 0, std::fmin(a[i] + 0, b[0] + 0));
      ASSERT_LANES(extra::fma(x, y, x), std::fma(a[i], b[i], a[i]));
    }
  }

  std::mt19937_64 random_{3};
};

TEST_F(MathTest, SaturatesIntegers) {
  CheckSaturation<int8_t, uint8_t, uint32_t, int64_t>();
  CheckSaturation<uint16_t, int8_t, int16_t, int32_t>();
  CheckSaturation<int32_t, int8_t, uint16_t, uint32_t>();
  CheckSaturation<uint64_t, uint32_t, int64_t>();
}

TEST_F(MathTest, Shifts) {
  CheckShifts<int16_t>();
  CheckShifts<uint32_t>();
  CheckShifts<int64_t>();
}

TEST_F(MathTest, FloatFunctions) {
  CheckFloatFunctions<float>();
  CheckFloatFunctions<Half>();
}

TEST_F(MathTest, RoundsAndInverts) {
  for (int round = 0; round < kRounds; ++round) {
    const auto x = Random<float>();
    const auto y = Random<float>();
    const auto wide = Random<double>();
    ASSERT_LANES(esimd::floor<float>(x), std::floor(x[i]));
    ASSERT_LANES(esimd::ceil<float>(x), std::ceil(x[i]));
    ASSERT_LANES(esimd::trunc<float>(x), std::trunc(x[i]));
    ASSERT_LANES(esimd::rnde<float>(x), std::nearbyint(x[i]));
    ASSERT_LANES(extra::frc(x), x[i] - std::floor(x[i]));
    ASSERT_LANES(esimd::div_ieee(wide, x), wide[i] / x[i]);
    ASSERT_LANES(esimd::sqrt_ieee(wide), std::sqrt(wide[i]));
    ASSERT_LANES(extra::acos(x), std::acos(x[i]));
    ASSERT_LANES(extra::asin(wide), std::asin(wide[i]));
    ASSERT_LANES(extra::atan(x), std::atan(x[i]));
    ASSERT_LANES(extra::atan2(x, y), std::atan2(x[i], y[i]));
    ASSERT_LANES(extra::tanh(x), std::tanh(x[i]));
    ASSERT_LANES(extra::fmod(x, y), std::fmod(x[i], y[i]));
    ASSERT_LANES(extra::frem(x, y), std::fmod(x[i], y[i]));
    simd<float, kN> cosine;
    ASSERT_LANES(extra::sincos(cosine, x), extra::sin_emu(x[i]));
    ASSERT_LANES(cosine, extra::cos_emu(x[i]));
  }
  EXPECT_EQ(esimd::rndd<int>(-2.5f), -3);
  EXPECT_EQ(esimd::rndu<int>(2.5f, saturation_on), 1);
  EXPECT_EQ(esimd::abs<uint32_t>(std::numeric_limits<int>::min()), 1U << 31);
  EXPECT_EQ(esimd::pow(2.0f, 3), 8);
}

TEST_F(MathTest, CountsBits) {
  for (int round = 0; round < kRounds; ++round) {
    const auto x = Random<int32_t>();
    const simd<uint32_t, kN> u = x;
    const simd<int8_t, kN> bytes = x;
    ASSERT_LANES(esimd::cbit(bytes), std::popcount(uint8_t(x[i])));
    ASSERT_LANES(esimd::fbl(x), x[i] == 0 ? -1 : std::countr_zero(u[i]));
    ASSERT_LANES(esimd::fbh(u), x[i] == 0 ? -1 : std::countl_zero(u[i]));
    ASSERT_LANES(esimd::fbh(x),
                 u[i] + 1 <= 1 ? -1 : std::countl_zero(u[i]) + std::countl_one(u[i]));
    ASSERT_LANES(extra::popcount(x), std::popcount(u[i]));
    ASSERT_LANES(extra::clz(bytes), std::countl_zero(uint8_t(x[i])));
    ASSERT_LANES(extra::ctz(bytes), std::countr_zero(uint8_t(x[i])));
    ASSERT_LANES(extra::lzd<int>(bytes), std::countl_zero(uint32_t(bytes[i])));
    ASSERT_LANES(extra::bf_reverse<uint32_t>(x) >> round % 32 & 1, u[i] >> (31 - round % 32) & 1);
    ASSERT_LANES(extra::bf_extract<int>(8, 16, x), int8_t(x[i] >> 16));
    ASSERT_LANES(extra::bf_extract<int>(8, 28, u), u[i] >> 28);
    ASSERT_LANES(extra::bf_insert<int>(8, 4, x, ~x), (~x[i] & ~0xff0) | (x[i] & 0xff) << 4);
    ASSERT_EQ(esimd::pack_mask(esimd::unpack_mask<32>(u[0])), u[0]);
    ASSERT_LANES((esimd::ballot(u) >> simd<int, kN>(0, 1) & 1), u[i] != 0);
  }
}

TEST_F(MathTest, CombinesIntegers) {
  using esimd::bfn_t;
  for (int round = 0; round < kRounds; ++round) {
    const auto x = Random<int32_t>();
    const auto y = Random<int32_t>();
    const auto u = Random<uint32_t>();
    const auto v = Random<uint32_t>();
    constexpr bfn_t kTable = (bfn_t::x & ~bfn_t::y) ^ (bfn_t::y | bfn_t::z);
    ASSERT_LANES(esimd::bfn<kTable>(u, v, ~u), (u[i] & ~v[i]) ^ (v[i] | ~u[i]));
    ASSERT_LANES(esimd::abs(x), std::abs(int64_t{x[i]}));
    ASSERT_LANES(esimd::clamp(x, -5, 60), std::clamp(x[i], -5, 60));

    simd<uint32_t, kN> second;
    ASSERT_LANES(esimd::addc(second, u, v), u[i] + v[i]);
    ASSERT_LANES(second, (uint64_t{u[i]} + v[i]) >> 32);
    ASSERT_LANES(esimd::subb(second, u, v[0]), u[i] - v[0]);
    ASSERT_LANES(second, u[i] < v[0]);
    ASSERT_LANES(extra::imul(second, x, y), int64_t{x[i]} * y[i] >> 32);
    ASSERT_LANES(second, int64_t{x[i]} * y[i]);
    ASSERT_LANES(extra::imul(second, x, u), uint64_t{uint32_t(x[i])} * u[i] >> 32);

    auto dot = [&](int i) {
      int64_t sum = x[i];
      for (int at = 0; at < 32; at += 8) sum += int8_t(y[i] >> at) * uint8_t(u[i] >> at);
      return sum;
    };
    ASSERT_LANES(esimd::dp4a<int>(x, y, u), dot(i));
    ASSERT_LANES(esimd::dp4a<int>(x, y, u, saturation_on), Clamped<int>(dot(i)));
  }
}

TEST_F(MathTest, Reduces) {
  for (int round = 0; round < kRounds; ++round) {
    const auto x = Random<int8_t, 37>();
    int sum = 0;
    uint32_t product = 1;
    for (int i = 0; i < 37; ++i) {
      sum += x[i];
      product *= x[i] | 1;
    }
    const int8_t* const lanes = x.data_ref().lane;
    ASSERT_EQ(esimd::reduce<int>(x, std::plus<>()), sum);
    ASSERT_EQ(esimd::reduce<int>(simd<float, 37>(x), std::plus<>()), sum);
    ASSERT_EQ(esimd::reduce<uint32_t>(x | 1, std::multiplies<>()), product);
    ASSERT_EQ(esimd::hmax<int>(x), *std::max_element(lanes, lanes + 37));
    ASSERT_EQ(esimd::hmin<int>(simd<Half, 37>(x)), *std::min_element(lanes, lanes + 37));
  }
  ASSERT_LANES((extra::dp4(simd<float, 8>(0, 1), simd<float, 8>(2))), i < 4 ? 12 : 44);
}

TEST_F(MathTest, RoundsUpAsOftenAsTheFractionSays) {
  const simd<float, 2> x({1 + 0x1p-12f, -2 - 0x3p-11f});
  simd<int, 2> moved = 0;
  for (int bits = 0; bits < 1 << 13; ++bits) {
    const auto rounded = extra::srnd(x, simd<uint16_t, 2>(bits));
    moved += simd<int, 2>(esimd::abs(rounded) > esimd::abs(x));
  }
  ASSERT_LANES(moved, i == 0 ? 2048 : 6144);
}

TEST(Rdtsc, Advances) {
  const uint64_t first = esimd::rdtsc();
  uint64_t next = first;
  while (next == first) next = esimd::rdtsc();
  EXPECT_GT(next, first);
}

}  // namespace
}  // namespace syclemu::lanes
