#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

namespace oneapi = sycl::ext::oneapi;
namespace experimental = sycl::ext::oneapi::experimental;
using testing::Each;
using testing::ElementsAre;

// Two groups of 2 x 23 items, each of which ends in a partial sub-group.
constexpr size_t kGroupSize = 46;
constexpr size_t kItems = 2 * kGroupSize;
constexpr size_t kLanes = 16;

template <class Kernel>
void Launch(sycl::queue& queue, Kernel kernel) {
  queue.parallel_for(sycl::nd_range<2>({4, 23}, {2, 23}),
                     experimental::properties{experimental::sub_group_size<kLanes>}, kernel);
}

// Checks `function(group, x)` against `expected(the group's values, the caller's place)`, in
// work-groups if it takes one, and in sub-groups.
template <class Function, class Expected>
void ExpectCollective(Function function, Expected expected) {
  constexpr bool kWholeGroups = std::is_invocable_v<Function, sycl::group<2>, int>;
  sycl::queue queue;
  const std::vector<int> values = SeededInts(kItems, -50, 50);
  SharedArray<int> input(queue, values);
  SharedArray<int> output(queue, 2 * kItems);
  SharedArray<size_t> sub_group_ids(queue, kItems);
  Launch(queue, [=, in = input.data(), out = output.data(),
                 id = sub_group_ids.data()](sycl::nd_item<2> item) {
    const size_t i = item.get_global_linear_id();
    id[i] = item.get_group_linear_id() * kGroupSize + item.get_sub_group().get_group_linear_id();
    if constexpr (kWholeGroups) out[2 * i] = function(item.get_group(), in[i]);
    out[2 * i + 1] = function(item.get_sub_group(), in[i]);
  });
  const std::vector<int> results = output.Read();
  const std::vector<size_t> ids = sub_group_ids.Read();
  for (size_t i = 0; i < kItems; ++i) {
    const size_t place = i % kGroupSize;
    const int* group = &values[i - place];
    if (kWholeGroups) {
      EXPECT_EQ(results[2 * i], expected(std::vector(group, group + kGroupSize), place)) << i;
    }
    // Devices differ in where a sub-group ends, but each is a run of neighbours.
    const auto [begin, end] = std::equal_range(ids.begin(), ids.end(), ids[i]);
    const auto first = values.begin() + (begin - ids.begin());
    EXPECT_EQ(results[2 * i + 1],
              expected(std::vector(first, first + (end - begin)), i - (begin - ids.begin())))
        << i;
  }
}

int SumOfFirst(const std::vector<int>& values, size_t count) {
  return std::accumulate(values.data(), values.data() + count, 0);
}

TEST(GroupAlgorithm, Broadcasts) {
  ExpectCollective(
      [](auto g, int x) {
        return 100 * sycl::group_broadcast(g, x) + sycl::group_broadcast(g, x, 5);
      },
      [](const auto& all, size_t) { return 100 * all[0] + all[5]; });
}

TEST(GroupAlgorithm, Reduces) {
  ExpectCollective(
      [](auto g, int x) {
        return sycl::reduce_over_group(g, x, 7, sycl::plus<>()) *
               sycl::reduce_over_group(g, x, sycl::maximum<>());
      },
      [](const auto& all, size_t) {
        return (7 + SumOfFirst(all, all.size())) * *std::max_element(all.begin(), all.end());
      });
}

TEST(GroupAlgorithm, Scans) {
  ExpectCollective(
      [](auto g, int x) {
        return sycl::inclusive_scan_over_group(g, x, sycl::plus<>(), 3) +
               10000 * sycl::exclusive_scan_over_group(g, x, sycl::plus<>());
      },
      [](const auto& all, size_t me) {
        return 3 + SumOfFirst(all, me + 1) + 10000 * SumOfFirst(all, me);
      });
}

TEST(GroupAlgorithm, Votes) {
  constexpr auto kLarge = [](int x) { return x > 40; };
  ExpectCollective(
      [=](auto g, int x) {
        return sycl::any_of_group(g, x, kLarge) + 2 * sycl::all_of_group(g, x < 45) +
               4 * sycl::none_of_group(g, x, kLarge);
      },
      [=](const auto& all, size_t) {
        return (std::any_of(all.begin(), all.end(), kLarge) ? 1 : 4) +
               (*std::max_element(all.begin(), all.end()) < 45 ? 2 : 0);
      });
}

TEST(GroupAlgorithm, Shuffles) {
  ExpectCollective(
      [](sycl::sub_group g, int x) {
        const size_t me = g.get_local_linear_id();
        const size_t size = g.get_local_linear_range();
        const int left = sycl::shift_group_left(g, x, 2);
        const int right = sycl::shift_group_right(g, x);
        const int swapped = sycl::permute_group_by_xor(g, x, 1);
        return (me + 2 < size ? left : 0) + (me > 0 ? 100 * right : 0) +
               ((me ^ 1) < size ? 10000 * swapped : 0);
      },
      [](auto all, size_t me) {
        all.resize(all.size() + 2);
        return all[me + 2] + (me > 0 ? 100 * all[me - 1] : 0) + 10000 * all[me ^ 1];
      });
}

TEST(JointAlgorithm, MatchesTheStandardLibraryAtAnyLength) {
  constexpr auto kAdd = [](int a, int b) { return a + b; };  // It has no known identity.
  constexpr auto kLarge = [](int x) { return x > 45; };
  sycl::queue queue;
  for (const size_t count : {0, 1, 5, 24, 25, 100}) {
    const std::vector<int> values = SeededInts(count + 1, -50, 50);
    SharedArray<int> in_place(queue, values);
    SharedArray<int> exclusive(queue, count + 1);
    SharedArray<int> totals(queue, 5);
    queue.parallel_for(sycl::nd_range<1>(24, 24), [=, first = in_place.data(),
                                                   out = exclusive.data(),
                                                   total = totals.data()](sycl::nd_item<1> item) {
      const auto g = item.get_group();
      int* last = first + count;
      const int results[] = {
          sycl::joint_reduce(g, first, last, sycl::plus<>()),
          sycl::joint_reduce(g, first, last, 9, kAdd), sycl::joint_any_of(g, first, last, kLarge),
          sycl::joint_all_of(g, first, last, kLarge), sycl::joint_none_of(g, first, last, kLarge)};
      sycl::joint_exclusive_scan(g, first, last, out, 9, kAdd);
      sycl::joint_inclusive_scan(g, first, last, first, sycl::plus<>());
      if (item.get_local_id(0) == 23) {
        for (int i = 0; i < 5; ++i) total[i] = results[i];
      }
    });
    const int* first = values.data();
    const int* last = first + count;
    const int sum = SumOfFirst(values, count);
    EXPECT_THAT(totals.Read(),
                ElementsAre(sum, sum + 9, std::any_of(first, last, kLarge),
                            std::all_of(first, last, kLarge), std::none_of(first, last, kLarge)));
    std::vector<int> expected = values;
    std::inclusive_scan(first, last, expected.begin());
    EXPECT_EQ(in_place.Read(), expected);
    std::exclusive_scan(first, last, expected.begin(), 9);
    expected.back() = 0;
    EXPECT_EQ(exclusive.Read(), expected);
  }
}

// Gathers every second element into local memory, and writes the tile out densely.
template <class Group>
void CopyThroughTile(Group g, int* tile, const int* in, int* out) {
  g.wait_for(
      g.async_work_group_copy(sycl::local_ptr<int>(tile), sycl::global_ptr<const int>(in), 5, 2));
  g.async_work_group_copy(sycl::global_ptr<int>(out), sycl::local_ptr<int>(tile), 5).wait();
}

TEST(AsyncCopy, WorksInNdRangeAndHierarchicalKernels) {
  sycl::queue queue;
  SharedArray<int> input(queue, {0, 1, 2, 3, 4, 5, 6, 7, 8});
  for (const bool hierarchical : {false, true}) {
    SharedArray<int> output(queue, 5);
    queue.submit([&, in = input.data(), out = output.data()](sycl::handler& h) {
      const sycl::local_accessor<int> tile(5, h);
      const auto kernel = [=](auto g) { CopyThroughTile(g, &tile[0], in, out); };
      if (hierarchical) {
        h.parallel_for_work_group(sycl::range<1>(1), sycl::range<1>(3), kernel);
      } else {
        h.parallel_for(sycl::nd_range<1>(3, 3), kernel);
      }
    });
    EXPECT_THAT(output.Read(), ElementsAre(0, 2, 4, 6, 8));
  }
}

TEST(Hierarchical, GroupCodeRunsOnceAndPrivateMemoryLasts) {
  sycl::queue queue;
  SharedArray<int> sums(queue, 2);
  SharedArray<int> visits(queue, 12);
  queue.submit([&, sum = sums.data(), visit = visits.data()](sycl::handler& h) {
    h.parallel_for_work_group(sycl::range<2>(1, 2), sycl::range<2>(2, 3), [=](sycl::group<2> g) {
      int shared[6];
      sycl::private_memory<int, 2> mine(g);
      g.parallel_for_work_item([&](sycl::h_item<2> item) {
        mine(item) = 0;
        shared[item.get_local().get_linear_id()] = static_cast<int>(item.get_global_id(1));
      });
      g.parallel_for_work_item({3, 4}, [&](sycl::h_item<2> item) { ++mine(item); });
      g.parallel_for_work_item(
          [&](sycl::h_item<2> item) { visit[item.get_global().get_linear_id()] = mine(item); });
      for (const int value : shared) sum[g.get_group_linear_id()] += value;
    });
  });
  EXPECT_THAT(sums.Read(), ElementsAre(6, 24));
  EXPECT_THAT(visits.Read(), ElementsAre(4, 2, 2, 4, 2, 2, 2, 1, 1, 2, 1, 1));
}

TEST(Hierarchical, AGroupKeepsItsValueAfterTheKernel) {
  sycl::queue queue;
  auto* groups = sycl::malloc_shared<sycl::group<1>>(2, queue);
  queue.submit([&](sycl::handler& h) {
    h.parallel_for_work_group(sycl::range<1>(2), sycl::range<1>(5),
                              [=](sycl::group<1> g) { groups[g[0]] = g; });
  });
  queue.wait();
  EXPECT_EQ(groups[1].get_group_id(0), 1U);
  EXPECT_EQ(groups[1].get_local_range(0), 5U);
  EXPECT_TRUE(groups[0] != groups[1]);
  sycl::free(groups, queue);
}

experimental::work_group_static<int> second;

}  // namespace

inline experimental::work_group_static<int> third;

namespace {

TEST(StaticLocalMemory, BelongsToItsPlaceInTheSource) {
  sycl::queue queue;
  SharedArray<int> output(queue, kItems);
  Launch(queue, [out = output.data()](sycl::nd_item<2> item) {
    const auto g = oneapi::this_work_item::get_work_group<2>();
    const auto one = oneapi::group_local_memory<int>(g, 1);
    const auto twenty = oneapi::group_local_memory<int[2]>(g, 20);
    const auto raw = oneapi::group_local_memory_for_overwrite<int>(g);
    const auto zero = oneapi::group_local_memory<int>(g);
    static experimental::work_group_static<int> first;
    const experimental::work_group_static<int> fourth;
    if (g.leader()) {
      third = 600000;
      fourth = 7000000;
      *raw = 300;
      first = 4000;
      second = 50000;
    }
    sycl::group_barrier(g);
    out[item.get_global_linear_id()] =
        *one + (*twenty)[0] + (*twenty)[1] + *raw + *zero + first + second + third + fourth;
  });
  EXPECT_THAT(output.Read(), Each(7654321));
}

TEST(SubGroupMask, HoldsABallot) {
  sycl::queue queue;
  SharedArray<unsigned> output(queue, 7);
  Launch(queue, [out = output.data()](sycl::nd_item<2> item) {
    const sycl::sub_group g = item.get_sub_group();
    oneapi::sub_group_mask mask = oneapi::group_ballot(g, g.get_local_linear_id() % 3 == 1);
    if (item.get_global_linear_id() != 0) return;
    mask.extract_bits(out[0]);
    out[1] = mask.count();
    out[2] = mask.find_low();
    out[3] = mask.find_high();
    (~mask << 4).extract_bits(out[4]);
    mask.reset_low();
    mask[0] = true;
    mask.insert_bits(uint8_t{0xff}, 12);
    mask.extract_bits(out[5]);
    out[6] = oneapi::sub_group_mask().find_low();
  });
  EXPECT_THAT(output.Read(), ElementsAre(0x2492, 5, 1, 13, 0xb6d0, 0xf491, kLanes));
}

TEST(GroupLoadStore, PlacesElementsBlockedOrStriped) {
  sycl::queue queue;
  SharedArray<int> data(queue, {0, 1, 2, 3, 4, 5});
  SharedArray<int> seconds(queue, 3);
  queue.parallel_for(
      sycl::nd_range<1>(3, 3), [d = data.data(), s = seconds.data()](sycl::nd_item<1> item) {
        int part[2];
        experimental::group_load(item.get_group(), d, sycl::span(part));
        experimental::group_store(item.get_sub_group(), sycl::int2(part[0], part[1]), d,
                                  experimental::properties{experimental::data_placement_striped});
        experimental::group_store(item.get_group(), part[1], s);
      });
  EXPECT_THAT(data.Read(), ElementsAre(0, 2, 4, 1, 3, 5));
  EXPECT_THAT(seconds.Read(), ElementsAre(1, 3, 5));
}

TEST(DeprecatedSubGroup, LoadsStoresAndShuffles) {
  sycl::queue queue;
  const std::vector<int> values = SeededInts(2 * kLanes, 0, 99);
  SharedArray<int> data(queue, values);
  Launch(queue, [d = sycl::global_ptr<int>(data.data())](sycl::nd_item<2> item) {
    if (item.get_global_linear_id() >= kLanes) return;
    const sycl::sub_group g = item.get_sub_group();
    const sycl::int2 pair = g.load<2>(d);
    g.store(d, g.shuffle_xor(pair[1], 1));
  });
  const std::vector<int> results = data.Read();
  for (size_t i = 0; i < kLanes; ++i) EXPECT_EQ(results[i], values[kLanes + (i ^ 1)]);
}

}  // namespace
}  // namespace syclemu::tests
