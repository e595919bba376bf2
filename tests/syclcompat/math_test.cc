// Only names and behaviour that DPC++'s syclcompat shares, so that this file builds there too.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <random>
#include <sycl/sycl.hpp>
#include <syclcompat/math.hpp>
#include <vector>

#include "tests/sycl/map_on_device.h"

namespace syclemu::tests {
namespace {

namespace compat = syclcompat;
using sycl::float2;
using sycl::half2;
using sycl::short2;
using sycl::ext::oneapi::bfloat16;
using Words = std::vector<uint32_t>;

// Evaluates the expressions in a kernel, as the elements of a `Type` vector.
#define IN_KERNEL(Type, ...)                                                           \
  [](const auto& results) {                                                            \
    return std::vector<Type>(results.begin(), results.end());                          \
  }(OnDevice(0, [](int) {                                                              \
    return [](auto... x) { return std::array{static_cast<Type>(x)...}; }(__VA_ARGS__); \
  }))

TEST(CompatMathTest, BitFields) {
  EXPECT_EQ(
      IN_KERNEL(uint32_t, compat::bfe_safe(0x12345678U, 8, 12), compat::bfe_safe(0x00000f00, 8, 4),
                compat::bfe_safe(0x80000000U, 28, 9), compat::bfe_safe(-1, 3, 0),
                compat::bfe_safe(int8_t{-128}, 9, 2), compat::bfi_safe(0xabcU, 0x11111111U, 4, 8),
                compat::bfi_safe(0xffU, 0U, 28, 8), compat::bfi_safe(1U, 7U, 0, 32)),
      (Words{0x456, 0xffffffff, 8, 0, 0xffffffff, 0x11111bc1, 0xf0000000, 1}));
}

TEST(CompatMathTest, FunnelShifts) {
  std::vector<unsigned> shifts = {0, 1, 12, 31, 32, 33, 100};
  const auto results = MapOnDevice(shifts, [](unsigned shift) {
    const unsigned low = 0x89abcdef, high = 0x81234567;
    return std::array{
        compat::funnelshift_l(low, high, shift), compat::funnelshift_lc(low, high, shift),
        compat::funnelshift_r(low, high, shift), compat::funnelshift_rc(low, high, shift)};
  });
  const uint64_t both = 0x8123456789abcdef;
  for (size_t i = 0; i < shifts.size(); ++i) {
    const unsigned wrapped = shifts[i] % 32, limited = std::min(shifts[i], 32U);
    EXPECT_EQ(results[i],
              (std::array{unsigned(both << wrapped >> 32), unsigned(both << limited >> 32),
                          unsigned(both >> wrapped), unsigned(both >> limited)}));
  }
}

TEST(CompatMathTest, Lengths) {
  const auto lengths =
      OnDevice(std::array{1.0f, 2.0f, 2.0f, 4.0f, 12.0f}, [](std::array<float, 5> v) {
        return std::array{compat::length(v.data(), 3), compat::length(v.data(), 5),
                          compat::fast_length(v.data(), 4), compat::fast_length(v.data(), 0)};
      });
  const Are exact = {3, 13, 5, 0};
  for (size_t i = 0; i < exact.size(); ++i) EXPECT_NEAR(lengths[i], exact[i], 1e-3);
}

TEST(CompatMathTest, Comparisons) {
  EXPECT_EQ(IN_KERNEL(uint32_t, compat::compare(1.0f, 2.0f, std::less<>()),
                      compat::compare(NAN, 2.0f, std::not_equal_to<>()),
                      compat::unordered_compare(NAN, 2.0f, std::equal_to<>()),
                      compat::compare_both(half2(1, 3), half2(2, 2), std::less<>()),
                      compat::unordered_compare_both(half2(1, NAN), half2(2, 2), std::less<>()),
                      compat::compare_mask(half2(1, NAN), half2(2, 2), std::less<>()),
                      compat::unordered_compare_mask(half2(3, NAN), half2(2, 2), std::less<>())),
            (Words{1, 0, 1, 0, 1, 0x0000ffff, 0xffff0000}));
  EXPECT_EQ(Elements(compat::compare(float2(1, NAN), float2(2), std::less<>())), (Are{1, 0}));
  EXPECT_EQ(Elements(compat::unordered_compare(float2(3, NAN), float2(2), std::less<>())),
            (Are{0, 1}));
  EXPECT_EQ(Elements(compat::isnan(half2(NAN, 1))), (Are{1, 0}));
}

TEST(CompatMathTest, ScalarFunctions) {
  EXPECT_EQ(
      IN_KERNEL(float, compat::min(3, 2U), compat::max(int8_t{-3}, 2L), compat::max(NAN, 1.0f),
                compat::min(bfloat16(2.0f), 3.0f), compat::fmax_nan(1.0f, 2.0f),
                compat::fmin_nan(1.0f, 2.0f), compat::clamp(5, 1, 3),
                compat::clamp(bfloat16(0.0f), bfloat16(1.0f), bfloat16(3.0f)), compat::relu(-1.0f),
                compat::relu(sycl::half(2))),
      (std::vector<float>{2, 2, 1, 2, 2, 1, 3, 1, 0, 2}));
  EXPECT_FLOAT_EQ(compat::cbrt(27.0f), 3);
  EXPECT_FLOAT_EQ(compat::pow(2.0f, 3) + compat::pow(4.0f, 0.5), 10);
  static_assert(std::is_same_v<decltype(compat::pow(2, 3)), double>);
  EXPECT_TRUE(std::isnan(compat::fmax_nan(float2(1, NAN), float2(2))[1]));
  EXPECT_TRUE(std::isnan(compat::fmin_nan(1.0, NAN)) && std::isnan(compat::relu(NAN)));
  EXPECT_EQ(Elements(compat::relu(sycl::int4(-1, 0, 2, -3))), (Are{0, 0, 2, 0}));
}

TEST(CompatMathTest, ComplexNumbers) {
  const auto results = OnDevice(float2(3, 4), [](float2 x) {
    const float2 y(1, -2);
    return sycl::float16(compat::cmul(x, y), compat::cdiv(x, y), compat::cdiv(x * 1e30f, y * 1e30f),
                         compat::conj(x), compat::cmul_add(x, y, x), compat::cabs(x), 0, float2(0),
                         float2(0));
  });
  const Are exact = {11, -2, -1, 2, -1, 2, 3, -4, 14, 2, 5};
  for (size_t i = 0; i < exact.size(); ++i) EXPECT_NEAR(results[i], exact[i], 1e-5) << i;
}

TEST(CompatMathTest, PackedOperations) {
  constexpr unsigned kA = 0x7ffffffe, kB = 0x00020003;  // (-2, 32767) and (3, 2)
  EXPECT_EQ(IN_KERNEL(uint32_t, compat::vectorized_max<short2>(kA, kB),
                      compat::vectorized_min<sycl::uchar4>(kA, kB),
                      compat::vectorized_unary<short2>(kA, compat::abs()),
                      compat::vectorized_sum_abs_diff<short2>(kA, kB),
                      compat::vectorized_isgreater<sycl::ushort2>(kB, 0x00010004U),
                      compat::vectorized_isgreater<half2>(kB, 0x00010004U)),
            (Words{0x7fff0003, 0x00020003, 0x7fff0002, 32770, 0x00010000, 0xffff0000}));
  EXPECT_EQ(IN_KERNEL(uint32_t, compat::vectorized_binary<short2>(kA, kB, compat::abs_diff()),
                      compat::vectorized_binary<short2>(kA, kB, compat::add_sat()),
                      compat::vectorized_binary<short2>(kA, kB, compat::sub_sat()),
                      compat::vectorized_binary<short2>(kA, kB, compat::hadd()),
                      compat::vectorized_binary<short2>(kA, kB, compat::rhadd()),
                      compat::vectorized_binary<short2>(kA, kB, compat::minimum(), true),
                      compat::vectorized_binary<short2>(kA, kB, std::less<>()),
                      compat::vectorized_binary<short2>(kA, kB, std::less<short>()),
                      compat::vectorized_ternary<short2>(kA, kB, 0x00050000, compat::minimum(),
                                                         compat::maximum())),
            (Words{0x7ffd0005, 0x7fff0001, 0x7ffdfffb, 0x40000000, 0x40010001, 0x00020000,
                   0x0000ffff, 1, 0x00050000}));
  bool high = false, low = true;
  EXPECT_EQ(compat::vectorized_binary_with_pred<short2>(kA, kB, compat::maximum(), &high, &low),
            0x7fff0003U);
  EXPECT_TRUE(high && !low);
}

TEST(CompatMathTest, PackedDotProducts) {
  static_assert(std::is_same_v<compat::dot_product_acc_t<uint32_t, int32_t>, int32_t>);
  EXPECT_EQ(IN_KERNEL(int, compat::dp4a(0x01ff0203, 0x040302ffU, 10),
                      compat::dp2a_lo(0x0002ffff, 0x040302ff, 10),
                      compat::dp2a_hi(0x0002ffffU, 0x040302ffU, 10U)),
            (std::vector<int>{10 + 765 + 4 - 3 + 4, 10 + 1 + 4, 10 + 65535 * 3 + 8}));
}

TEST(CompatMathTest, ExtendedShifts) {
  EXPECT_EQ(
      IN_KERNEL(int, compat::extend_shl_clamp<int>(3, 33), compat::extend_shl_wrap<int>(3, 33),
                compat::extend_shl_sat_clamp<int>(-3, 33), compat::extend_shl_sat_wrap<int>(3, 62),
                compat::extend_shr_clamp<int>(-8, 33), compat::extend_shr_wrap<int>(-8, 33),
                compat::extend_shr_sat_clamp<uint32_t>(-8, 1),
                compat::extend_shr_sat_wrap<int>(0xffffffffU, 32),
                compat::extend_shl_wrap<int>(3, 2, 5, std::plus<>())),
      (std::vector<int>{0, 6, INT32_MIN, INT32_MAX, -1, -4, 0, INT32_MAX, 17}));
}

using Operation = int64_t (*)(int64_t, int64_t);

// Of a signed `a` and an unsigned `b`, for a signed result: wrapped, saturated, and summed with 7.
std::array<uint32_t, 3> PartwiseModel(int32_t a, uint32_t b, int bits, Operation operation) {
  std::array<uint32_t, 3> results = {0, 0, 7};
  const int64_t range = int64_t{1} << bits;
  for (int shift = 0; shift < 32; shift += bits) {
    const int64_t x = (a >> shift) & (range - 1);
    const int64_t exact = operation(x < range / 2 ? x : x - range, (b >> shift) % range);
    results[0] |= (exact & (range - 1)) << shift;
    results[1] |= (std::clamp(exact, -range / 2, range / 2 - 1) & (range - 1)) << shift;
    results[2] += exact;
  }
  return results;
}

// `function` gives the three forms at each of `widths`.
template <typename Function>
void ExpectMatchesModel(const std::vector<int>& widths, Operation operation, Function function) {
  std::mt19937 random(1);
  std::vector<sycl::uint2> inputs(200);
  for (auto& input : inputs) input = sycl::uint2(random(), random());
  const auto results = MapOnDevice(
      inputs, [=](sycl::uint2 v) { return function(static_cast<int32_t>(v[0]), v[1]); });
  for (size_t i = 0; i < inputs.size(); ++i) {
    auto next = results[i].begin();
    for (const int bits : widths) {
      for (const uint32_t expected : PartwiseModel(inputs[i][0], inputs[i][1], bits, operation)) {
        ASSERT_EQ(static_cast<uint32_t>(*next++), expected) << bits << " bits, input " << i;
      }
    }
  }
}

#define WHOLE(name)                                                         \
  compat::extend_##name<int>(a, b), compat::extend_##name##_sat<int>(a, b), \
      compat::extend_##name<int>(a, b, 7, std::plus<>())
#define PARTS(name)                                                                 \
  compat::extend_v##name<int>(a, b, 7), compat::extend_v##name##_sat<int>(a, b, 7), \
      compat::extend_v##name##_add<int>(a, b, 7)
#define EXPECT_EXTENDED(name, exact)                                    \
  ExpectMatchesModel(                                                   \
      {32, 16, 8}, [](int64_t x, int64_t y) { return exact; },          \
      [](int32_t a, uint32_t b) {                                       \
        return std::array{WHOLE(name), PARTS(name##2), PARTS(name##4)}; \
      })

TEST(CompatMathTest, ExtendedAdd) { EXPECT_EXTENDED(add, x + y); }
TEST(CompatMathTest, ExtendedSub) { EXPECT_EXTENDED(sub, x - y); }
TEST(CompatMathTest, ExtendedAbsdiff) { EXPECT_EXTENDED(absdiff, std::abs(x - y)); }
TEST(CompatMathTest, ExtendedMin) { EXPECT_EXTENDED(min, std::min(x, y)); }
TEST(CompatMathTest, ExtendedMax) { EXPECT_EXTENDED(max, std::max(x, y)); }

TEST(CompatMathTest, ExtendedAverageRoundsAwayFromZero) {
  ExpectMatchesModel(
      {16, 8}, [](int64_t x, int64_t y) { return std::lround(static_cast<double>(x + y) / 2); },
      [](int32_t a, uint32_t b) { return std::array{PARTS(avrg2), PARTS(avrg4)}; });
}

TEST(CompatMathTest, ExtendedComparisons) {
  EXPECT_EQ(IN_KERNEL(uint32_t, compat::extend_vcompare2(0x0001ffff, 0x00000001, std::less<>()),
                      compat::extend_vcompare2_add(0x0001ffffU, 0U, 5, std::greater<>()),
                      compat::extend_vcompare4(0x01ff0300, 0x02000200, std::less<>()),
                      compat::extend_vcompare4_add(0x01ff0300, 0x02000200, 5, std::less_equal<>())),
            (Words{1, 7, 0x01010000, 8}));
}

}  // namespace
}  // namespace syclemu::tests
