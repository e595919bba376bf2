#include <cstddef>
#include <numeric>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/ext/oneapi/experimental/invoke_simd.hpp>
#include <sycl/sycl.hpp>
#include <tuple>
#include <vector>

#include "gtest/gtest.h"

namespace {

namespace esimd = sycl::ext::intel::esimd;
using sycl::ext::oneapi::experimental::invoke_simd;
using sycl::ext::oneapi::experimental::simd;
using sycl::ext::oneapi::experimental::simd_mask;
using sycl::ext::oneapi::experimental::uniform;

constexpr int kLanes = 16;
constexpr int kCount = 96;

// Gives what `body(sub_group, global id, scratch)` returns in each work-item.
template <class Body>
std::vector<int> RunInSubGroups(Body body) {
  sycl::queue queue{sycl::property::queue::in_order()};
  int* const memory = sycl::malloc_device<int>(2 * size_t{kCount}, queue);
  queue.fill(memory, 0, 2 * size_t{kCount});
  queue.parallel_for(sycl::nd_range<1>(kCount, kCount / 2),
                     [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(kLanes)]] {
                       const int id = static_cast<int>(item.get_global_id(0));
                       memory[id] = body(item.get_sub_group(), id, memory + kCount);
                     });
  std::vector<int> results(kCount);
  queue.copy(memory, results.data(), kCount).wait();
  sycl::free(memory, queue);
  return results;
}

[[intel::device_indirectly_callable]] simd<float, kLanes> __regcall RotateOrScale(
    simd<float, kLanes> x, simd_mask<bool, kLanes> rotate, float factor) SYCL_ESIMD_FUNCTION {
  esimd::simd<float, kLanes> lanes = x;
  esimd::simd<float, kLanes> result = lanes * factor + popcount(rotate);
  result.merge(lanes.replicate<2>().select<kLanes, 1>(1), rotate);
  return result;
}

TEST(InvokeSimd, PassesVectorsMasksAndUniforms) {
  const auto results = RunInSubGroups([](sycl::sub_group group, int id, int* /*scratch*/) {
    return static_cast<int>(
        invoke_simd(group, RotateOrScale, static_cast<float>(id), id % 4 == 0, uniform{-2.0f}));
  });
  for (int id = 0; id < kCount; ++id) {
    const int next = id / kLanes * kLanes + (id + 1) % kLanes;
    ASSERT_EQ(results[id], id % 4 == 0 ? next : -2 * id + kLanes / 4) << id;
  }
}

[[intel::device_indirectly_callable]] void __regcall AddOne(int* numbers) SYCL_ESIMD_FUNCTION {
  const esimd::simd<int, kLanes> before(numbers);
  (before + 1).copy_to(numbers);
}

TEST(InvokeSimd, RunsOnceForTheSubGroupAndOrdersMemory) {
  const auto results = RunInSubGroups([](sycl::sub_group group, int id, int* scratch) {
    scratch[id] = id;
    invoke_simd(group, AddOne, uniform{scratch + id - id % kLanes});
    return scratch[id];
  });
  std::vector<int> expected(kCount);
  std::iota(expected.begin(), expected.end(), 1);
  EXPECT_EQ(results, expected);
}

[[intel::device_indirectly_callable]] std::tuple<simd<int, kLanes>, int> __regcall DifferenceAndSum(
    std::tuple<simd<int, kLanes>, simd<short, kLanes>> pair) SYCL_ESIMD_FUNCTION {
  const esimd::simd<int, kLanes> a = std::get<0>(pair);
  const esimd::simd<short, kLanes> b = std::get<1>(pair);
  return {a - b, esimd::reduce<int>(b, std::plus<>())};
}

TEST(InvokeSimd, PassesTuplesAndReturnsUniforms) {
  const auto results = RunInSubGroups([](sycl::sub_group group, int id, int* /*scratch*/) {
    const auto [difference, sum] =
        invoke_simd(group, DifferenceAndSum, std::tuple{5 * id, static_cast<short>(id % kLanes)});
    return difference + 1000 * sum;
  });
  for (int id = 0; id < kCount; ++id) ASSERT_EQ(results[id], 5 * id - id % kLanes + 120000) << id;
}

}  // namespace
