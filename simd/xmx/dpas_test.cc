#include <hwy/targets.h>

#include <cstdint>
#include <random>
#include <sycl/ext/intel/esimd/xmx/dpas.hpp>
#include <vector>

#include "gtest/gtest.h"
#include "simd/random_lanes.h"

namespace syclemu::xmx {
namespace {

using lanes::Bfloat16;
using lanes::FillRandom;
using lanes::Half;
using lanes::HasLanes;
using lanes::SameLanes;
using sycl::ext::intel::esimd::simd;
using sycl::ext::intel::esimd::xmx::dpas;

constexpr auto kSite = intrinsics::CallSite::Here();

// Runs `check(rows, columns)` for every shape, on every target that this machine has.
template <class Check>
void ForEachShapeAndTarget(Check check) {
  for (int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    const int64_t target = targets & -targets;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (int rows = 1; rows <= kMaxRows; ++rows) {
      check(rows, 8);
      check(rows, 16);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Where element (k, column) of B is, counted in elements.
int VnniIndex(int k, int column, int columns, int bits) {
  const int per_dword = 32 / bits;
  return (k / per_dword * columns + column) * per_dword + k % per_dword;
}

template <class T>
void CheckFloats(Format format) {
  constexpr int kDepth = 32 / sizeof(T);
  std::mt19937_64 random(4);
  ForEachShapeAndTarget([&](int rows, int columns) {
    std::vector<T> a(rows * kDepth);
    std::vector<T> b(kDepth * columns);
    std::vector<float> c(rows * columns);
    // Few special values, or every sum would be NaN.
    std::normal_distribution<float> ordinary;
    for (auto* matrix : {&a, &b}) {
      for (T& x : *matrix)
        x = random() % 64 == 0 ? lanes::RandomLane<T>(random) : T(ordinary(random));
    }
    for (float& x : c) x = ordinary(random);

    std::vector<float> expected = c;
    for (int i = 0; i < rows * columns; ++i) {
      for (int k = 0; k < kDepth; ++k) {
        const volatile float product = float(a[i / columns * kDepth + k]) *
                                       float(b[VnniIndex(k, i % columns, columns, sizeof(T) * 8)]);
        expected[i] += product;
      }
    }
    MultiplyAdd({format, format, rows, columns}, a.data(), b.data(), c.data(), c.data(), kSite);
    ASSERT_TRUE(SameLanes(c.data(), expected.data(), rows * columns));
  });
}

TEST(Dpas, Bfloat16) { CheckFloats<Bfloat16>(Format::bf16); }
TEST(Dpas, Half) { CheckFloats<Half>(Format::fp16); }
TEST(Dpas, Tfloat32) { CheckFloats<lanes::Tfloat32>(Format::tf32); }

struct Integer {
  int At(const std::vector<uint8_t>& bytes, int index) const {
    const int field = bytes.at(index * bits / 8) >> (index * bits % 8) & ((1 << bits) - 1);
    return is_signed && field >= 1 << (bits - 1) ? field - (1 << bits) : field;
  }

  Format format;
  int bits;
  bool is_signed;
};

void CheckIntegers(Integer left, Integer right) {
  const int depth = left.bits == 8 || right.bits == 8 ? 32 : 64;
  std::mt19937_64 random(5);
  ForEachShapeAndTarget([&](int rows, int columns) {
    std::vector<uint8_t> a(rows * depth * left.bits / 8);
    std::vector<uint8_t> b(depth * columns * right.bits / 8);
    std::vector<int32_t> c(rows * columns);
    FillRandom(random, a.data(), static_cast<int>(a.size()));
    FillRandom(random, b.data(), static_cast<int>(b.size()));
    FillRandom(random, c.data(), rows * columns);

    std::vector<int32_t> expected;
    for (int i = 0; i < rows * columns; ++i) {
      int64_t sum = c[i];
      for (int k = 0; k < depth; ++k) {
        sum += left.At(a, i / columns * depth + k) *
               right.At(b, VnniIndex(k, i % columns, columns, right.bits));
      }
      expected.push_back(static_cast<int32_t>(sum));
    }
    MultiplyAdd({left.format, right.format, rows, columns}, a.data(), b.data(), c.data(), c.data(),
                kSite);
    ASSERT_EQ(c, expected);
  });
}

TEST(Dpas, EveryPairOfIntegers) {
  constexpr Integer kIntegers[] = {{Format::u2, 2, false}, {Format::s2, 2, true},
                                   {Format::u4, 4, false}, {Format::s4, 4, true},
                                   {Format::u8, 8, false}, {Format::s8, 8, true}};
  for (const Integer left : kIntegers) {
    for (const Integer right : kIntegers) CheckIntegers(left, right);
  }
}

TEST(Dpas, TakesItsShapeFromTheArguments) {
  const auto halves =
      dpas<8, 2, Half>(simd<float, 32>(0, 1), simd<Half, 256>(2), simd<Half, 32>(3));
  EXPECT_TRUE(HasLanes(halves, [](int i) { return 16 * 2 * 3 + i; }));
  const auto bytes = dpas<8, 1, int>(simd<uint8_t, 256>(200), simd<int8_t, 32>(-1));
  static_assert(bytes.length == 8);
  EXPECT_TRUE(HasLanes(bytes, [](int) { return -32 * 200; }));
  const auto nibbles =
      dpas<8, 1, int, int, int, Format::u4, Format::s2>(simd<int, 128>(-1), simd<int, 4>(-1));
  EXPECT_TRUE(HasLanes(nibbles, [](int) { return -64 * 15; }));
}

}  // namespace
}  // namespace syclemu::xmx
