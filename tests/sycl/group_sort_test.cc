// Group sorts, against a stable insertion sort.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <sycl/ext/oneapi/experimental/user_defined_reductions.hpp>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using experimental::group_algorithm_data_placement;
using ::testing::Each;

constexpr size_t kItems = 13;

// Runs `body(group, scratch)` in one work-group.
template <class Body>
void RunGroup(sycl::queue& queue, size_t scratch_bytes, Body body) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::local_accessor<std::byte> scratch(scratch_bytes + 1, handler);
    handler.parallel_for(sycl::nd_range<1>(kItems, kItems), [=](sycl::nd_item<1> item) {
      body(item.get_group(), sycl::span<std::byte>(&scratch[1], scratch_bytes));  // Misaligned.
    });
  });
}

template <class T, class Less>
std::vector<T> Sorted(const std::vector<T>& values, Less less) {
  std::vector<T> sorted;
  for (const T& value : values) sorted.insert(std::ranges::upper_bound(sorted, value, less), value);
  return sorted;
}

TEST(GroupSort, JointSortIsStableAtAnyLength) {
  const auto by_tens = [](int a, int b) { return a / 10 < b / 10; };
  sycl::queue queue;
  for (const size_t count : {1, 2, 3, 16, 17, 33, 300}) {
    const std::vector<int> input = SeededInts(count, 0, 99);
    SharedArray<int> array(queue, input);
    const size_t bytes = experimental::default_sorters::joint_sorter<>::memory_required<int>(
        sycl::memory_scope::work_group, count);
    RunGroup(queue, bytes, [=, data = array.data()](auto group, auto scratch) {
      experimental::joint_sort(experimental::group_with_scratchpad(group, scratch), data,
                               data + count, by_tens);
    });
    EXPECT_EQ(array.Read(), Sorted(input, by_tens)) << count;
  }
}

TEST(GroupSort, RadixSortersOrderSignedAndMaskedKeys) {
  using Descending =
      experimental::radix_sorters::joint_sorter<float, experimental::sorting_order::descending>;
  using Masked = experimental::radix_sorters::group_sorter<int>;
  sycl::queue queue;
  const std::vector<int> ints = SeededInts(kItems, -200, 200);
  const std::vector<float> floats(ints.begin(), ints.end());
  SharedArray<float> joint(queue, floats);
  SharedArray<int> whole(queue, ints);
  SharedArray<int> masked(queue, ints);
  RunGroup(queue, Masked::memory_required(sycl::memory_scope::work_group, kItems),
           [f = joint.data(), w = whole.data(), m = masked.data()](auto group, auto scratch) {
             const size_t i = group.get_local_linear_id();
             experimental::joint_sort(group, f, f + kItems, Descending(scratch));
             w[i] = experimental::sort_over_group(group, w[i], Masked(scratch));
             m[i] = experimental::sort_over_group(group, m[i], Masked(scratch, 0x0c));
           });
  EXPECT_EQ(joint.Read(), Sorted(floats, std::greater()));
  EXPECT_EQ(whole.Read(), Sorted(ints, std::less()));
  EXPECT_EQ(masked.Read(), Sorted(ints, [](int a, int b) { return (a & 0x0c) < (b & 0x0c); }));
}

TEST(GroupSort, KeysCarryTheirValuesFromBlockedToStriped) {
  using Sorter = experimental::default_sorters::group_key_value_sorter<int, size_t, std::less<>, 3>;
  sycl::queue queue;
  const std::vector<int> input = SeededInts(3 * kItems, 0, 9);
  SharedArray<int> all_keys(queue, input);
  SharedArray<size_t> order(queue, 3 * kItems);
  SharedArray<size_t> single(queue, kItems);
  RunGroup(
      queue, Sorter::memory_required(sycl::memory_scope::work_group, kItems),
      [in = all_keys.data(), out = order.data(), one = single.data()](auto group, auto scratch) {
        const size_t i = group.get_local_linear_id();
        const experimental::group_with_scratchpad helper(group, scratch);
        int keys[] = {in[3 * i], in[3 * i + 1], in[3 * i + 2]};
        size_t values[] = {3 * i, 3 * i + 1, 3 * i + 2};
        experimental::sort_key_value_over_group(
            helper, sycl::span<int, 3>(keys), sycl::span<size_t, 3>(values),
            experimental::properties{
                experimental::output_data_placement<group_algorithm_data_placement::striped>});
        for (size_t k = 0; k < 3; ++k) out[k * kItems + i] = values[k];
        one[i] = std::get<1>(experimental::sort_key_value_over_group(helper, in[i], i));
      });
  const auto expected = [&](size_t count) {
    std::vector<size_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return Sorted(indices, [&](size_t a, size_t b) { return input[a] < input[b]; });
  };
  EXPECT_EQ(order.Read(), expected(3 * kItems));
  EXPECT_EQ(single.Read(), expected(kItems));
}

TEST(GroupSort, ScratchpadsServeUserDefinedReductions) {
  sycl::queue queue;
  const std::vector<int> input = SeededInts(kItems, 0, 99);
  SharedArray<int> array(queue, input);
  SharedArray<int> sums(queue, 2 * kItems);
  RunGroup(queue, kItems * sizeof(int),
           [in = array.data(), out = sums.data()](auto group, auto scratch) {
             const size_t i = group.get_local_linear_id();
             const experimental::group_with_scratchpad helper(group, scratch);
             const auto add = [](int a, int b) { return a + b; };
             out[i] = experimental::reduce_over_group(helper, in[i], add);
             out[kItems + i] = experimental::joint_reduce(helper, in, in + kItems, add);
           });
  EXPECT_THAT(sums.Read(), Each(std::accumulate(input.begin(), input.end(), 0)));
}

}  // namespace
}  // namespace syclemu::tests
