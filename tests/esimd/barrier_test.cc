// Shared local memory, and the barriers that order it.
#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <vector>

#include "gtest/gtest.h"
#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

namespace esimd = sycl::ext::intel::esimd;
namespace experimental = sycl::ext::intel::experimental::esimd;

// In each round, every item takes its neighbour's vector.
template <class Meet>
void CheckRotation(Meet meet) {
  constexpr int kGroupSize = 7, kItems = 3 * kGroupSize, kRounds = 3, N = 8;
  using Vector = esimd::simd<int, N>;
  sycl::queue queue;
  SharedArray<int> results(queue, kItems * N);
  int* const out = results.data();
  queue.parallel_for(
      sycl::nd_range<1>(kItems, kGroupSize), [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
        esimd::slm_init<kGroupSize * sizeof(Vector)>();
        const size_t own = item.get_local_id(0);
        Vector vector(static_cast<int>(item.get_global_id(0)) * N, 1);
        for (int round = 0; round < kRounds; ++round) {
          esimd::slm_block_store(own * sizeof(Vector), vector);
          meet();
          vector = esimd::slm_block_load<int, N>((own + 1) % kGroupSize * sizeof(Vector));
          meet();
        }
        vector.copy_to(out + item.get_global_id(0) * N);
      });
  std::vector<int> expected;
  for (int item = 0; item < kItems; ++item) {
    const int source = item - item % kGroupSize + (item + kRounds) % kGroupSize;
    for (int lane = 0; lane < N; ++lane) expected.push_back(source * N + lane);
  }
  EXPECT_EQ(results.Read(), expected);
}

TEST(BarrierTest, OrdersSlm) {
  CheckRotation([]() SYCL_ESIMD_FUNCTION { esimd::barrier(); });
}

TEST(BarrierTest, CanBeSplit) {
  CheckRotation([]() SYCL_ESIMD_FUNCTION {
    esimd::fence<esimd::fence_mask::local_barrier>();
    esimd::fence<esimd::memory_kind::local>();
    experimental::split_barrier<experimental::split_barrier_action::signal>();
    experimental::split_barrier<experimental::split_barrier_action::wait>();
  });
}

// Such a kernel does not say which items share a group, so each keeps to its own bytes.
TEST(SlmTest, ServesAKernelWithoutGroups) {
  constexpr int kItems = 24;
  sycl::queue queue;
  SharedArray<int> results(queue, kItems);
  int* const out = results.data();
  queue.parallel_for(sycl::range<1>(kItems), [=](sycl::id<1> id) SYCL_ESIMD_KERNEL {
    esimd::slm_init(kItems * 16);
    const int item = static_cast<int>(id[0]);
    esimd::slm_block_store(item * 16, esimd::simd<int, 4>(item, 10));
    out[item] = esimd::slm_scalar_load<int>(item * 16 + 8);
  });
  const std::vector<int> sums = results.Read();
  for (int item = 0; item < kItems; ++item) EXPECT_EQ(sums[item], item + 20);
}

}  // namespace
}  // namespace syclemu::tests
