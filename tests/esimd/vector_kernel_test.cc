// Vector operations inside kernels, where they may be SPIR-V. simd/ tests them in depth on the
// host.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

#include "gtest/gtest.h"

namespace {

namespace esimd = sycl::ext::intel::esimd;
using esimd::simd;
using sycl::half;
using sycl::ext::oneapi::bfloat16;

// Gives compute(0, 1, ... N - 1) as a kernel finds it. The compiler cannot see the input.
template <int N, class Compute>
std::array<float, N> OnDevice(Compute compute) {
  std::array<float, N> values;
  for (int i = 0; i < N; ++i) values[i] = static_cast<float>(i);
  sycl::queue queue{sycl::property::queue::in_order()};
  float* const memory = sycl::malloc_device<float>(N, queue);
  queue.copy(values.data(), memory, N);
  queue.single_task(
      [=]() SYCL_ESIMD_KERNEL { simd<float, N>(compute(simd<float, N>(memory))).copy_to(memory); });
  queue.copy(memory, values.data(), N).wait();
  sycl::free(memory, queue);
  return values;
}

TEST(VectorKernel, ComputesOnViews) {
  const auto result = OnDevice<21>([](simd<short, 21> x) {
    auto matrix = x.bit_cast_view<short, 3, 7>();
    matrix.row(2) += matrix.row(0) * 100;
    x.select<4, 2>(0).merge(-1, x.select<4, 2>(0) > 2);
    x[x[1]] = esimd::hmax<int>(x) / x[3];
    return x;
  });
  for (int i = 0; i < 21; ++i) {
    const int unchanged = i < 14 ? i : i + (i - 14) * 100;
    ASSERT_EQ(result[i], i == 1 ? 620 / 3 : i == 4 || i == 6 ? -1 : unchanged) << i;
  }
}

TEST(VectorKernel, ConvertsAndCounts) {
  const auto result = OnDevice<19>([](simd<float, 19> x) {
    const simd<half, 19> halves = x * 20.5f - 41;
    const auto bytes = esimd::saturate<uint8_t>(halves);
    return simd<bfloat16, 19>(esimd::cbit(bytes)) + simd<float, 19>(bytes) * 16;
  });
  for (int i = 0; i < 19; ++i) {
    const auto byte = static_cast<unsigned>(std::clamp(i * 41 / 2 - 41, 0, 255));
    ASSERT_EQ(result[i], std::popcount(byte) + byte * 16) << i;
  }
}

TEST(VectorKernel, CallsMathFunctions) {
  const auto result = OnDevice<9>([](simd<float, 9> x) {
    return esimd::exp(x / 4) + esimd::sin(x) + esimd::sqrt(x) + esimd::floor<float>(x / 3) +
           esimd::reduce<float>(x, std::plus<>());
  });
  for (int i = 0; i < 9; ++i) {
    const int third = i / 3;
    ASSERT_NEAR(result[i], std::exp(i / 4.0) + std::sin(i) + std::sqrt(i) + third + 36, 1e-4) << i;
  }
}

// Row m of A is all m + 1, and B's element number i, in its VNNI order, is i % 7 - 3.
template <class T, class Sum>
void CheckDpas() {
  constexpr int kPerDword = 4 / sizeof(T);
  constexpr int kDepth = 8 * kPerDword;
  const auto result = OnDevice<32>([](simd<Sum, 32> c) {
    const simd<T, 2 * kDepth> a = simd<int, 2 * kDepth>(0, 1) / kDepth + 1;
    const simd<T, 16 * kDepth> b = simd<int, 16 * kDepth>(0, 1) % 7 - 3;
    return esimd::xmx::dpas<8, 2, Sum>(c, b, a);
  });
  for (int i = 0; i < 32; ++i) {
    int expected = i;
    for (int k = 0; k < kDepth; ++k) {
      const int in_b = (k / kPerDword * 16 + i % 16) * kPerDword + k % kPerDword;
      expected += (i / 16 + 1) * (in_b % 7 - 3);
    }
    ASSERT_EQ(result[i], expected) << i;
  }
}

TEST(VectorKernel, MultipliesMatrices) {
  CheckDpas<half, float>();
  CheckDpas<sycl::ext::intel::experimental::esimd::tfloat32, float>();
  CheckDpas<int8_t, int>();
}

}  // namespace
