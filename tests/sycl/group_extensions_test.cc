// Non-uniform groups, root groups, and local memory without accessors.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"
#include "tests/sycl/sycl_errors.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
namespace launch_info = experimental::info::kernel_queue_specific;
using testing::Each;

// The last sub-group is partial.
constexpr size_t kLanes = 16;
constexpr size_t kItems = 2 * kLanes + 8;

template <class Kernel>
void Launch(sycl::queue& queue, Kernel kernel) {
  queue.parallel_for(sycl::nd_range<1>(kItems, kItems),
                     experimental::properties{experimental::sub_group_size<kLanes>}, kernel);
}

using Answers = std::array<int, 9>;

template <class Group>
Answers Ask(Group group, int x, const int* table) {
  const int last = static_cast<int>(group.get_local_linear_range()) - 1;
  const int place = static_cast<int>(group.get_local_linear_id());
  sycl::group_barrier(group);
  const int next = sycl::shift_group_left(group, x);
  return {place,
          sycl::reduce_over_group(group, x, sycl::plus<>()),
          sycl::exclusive_scan_over_group(group, x, sycl::plus<>()),
          sycl::inclusive_scan_over_group(group, x, sycl::maximum<>()),
          sycl::group_broadcast(group, x, last),
          sycl::select_from_group(group, x, last - place),
          place < last ? next : 0,
          sycl::any_of_group(group, x > 40),
          sycl::joint_reduce(group, table, table + kItems, sycl::plus<>())};
}

// `ask(sub_group, x, table)` calls Ask in the caller's part of its sub-group, and `part(item, x)`
// tells the parts of a sub-group apart.
template <class Asker, class Part>
void ExpectParts(Asker ask, Part part) {
  sycl::queue queue;
  const std::vector<int> values = SeededInts(kItems, -50, 50);
  SharedArray<int> input(queue, values);
  SharedArray<Answers> output(queue, kItems);
  Launch(queue, [=, in = input.data(), out = output.data()](sycl::nd_item<1> item) {
    out[item.get_global_id(0)] = ask(item.get_sub_group(), in[item.get_global_id(0)], in);
  });
  const std::vector<Answers> answers = output.Read();

  for (size_t i = 0; i < kItems; ++i) {
    std::vector<int> members;
    int place = 0;
    for (size_t other = 0; other < kItems; ++other) {
      if (other / kLanes != i / kLanes || part(other, values[other]) != part(i, values[i]))
        continue;
      members.push_back(values[other]);
      place += other < i ? 1 : 0;
    }
    const int last = static_cast<int>(members.size()) - 1;
    const Answers expected = {place,
                              std::accumulate(members.begin(), members.end(), 0),
                              std::accumulate(members.begin(), members.begin() + place, 0),
                              *std::max_element(members.begin(), members.begin() + place + 1),
                              members[last],
                              members[last - place],
                              place < last ? members[place + 1] : 0,
                              std::ranges::max(members) > 40,
                              std::accumulate(values.begin(), values.end(), 0)};
    EXPECT_EQ(answers[i], expected) << "work-item " << i;
  }
}

TEST(NonUniformGroups, BallotGroupsWorkInTheirOwnBranches) {
  ExpectParts(
      [](sycl::sub_group parent, int x, const int* table) {
        const auto group = experimental::get_ballot_group(parent, x > 10);
        if (group.get_group_linear_id() == 1) return Ask(group, x, table);
        Answers answers = Ask(group, x, table);
        answers[0] += x > 10 ? 100 : 0;
        return answers;
      },
      [](size_t, int x) { return x > 10; });
}

TEST(NonUniformGroups, FixedSizeGroupsAreRunsOfLanes) {
  ExpectParts(
      [](sycl::sub_group parent, int x, const int* table) {
        return Ask(experimental::get_fixed_size_group<4>(parent), x, table);
      },
      [](size_t item, int) { return item / 4; });
}

TEST(NonUniformGroups, ChunksAndFragmentsNest) {
  ExpectParts(
      [](sycl::sub_group parent, int x, const int* table) {
        const auto chunk =
            experimental::chunked_partition<4>(experimental::chunked_partition<8>(parent));
        return Ask(experimental::binary_partition(chunk, x < 0), x, table);
      },
      [](size_t item, int x) { return item / 4 * 2 + (x < 0 ? 1 : 0); });
}

TEST(NonUniformGroups, AKernelWithATangleIsRefused) {
  sycl::queue queue;
  SharedArray<size_t> size(queue, 1);
  const auto kernel = [out = size.data()](sycl::nd_item<1> item) {
    *out = experimental::get_tangle_group(item.get_sub_group()).get_local_linear_range();
  };
  EXPECT_THAT([&] { Launch(queue, kernel); },
              ThrowsSycl(sycl::errc::kernel_not_supported, "aspect::ext_oneapi_tangle_group"));
}

TEST(NonUniformGroups, OpportunisticGroupsHandOutEachTicketOnce) {
  sycl::queue queue;
  SharedArray<int> counter(queue, 1);
  SharedArray<int> tickets(queue, kItems, -1);
  Launch(queue, [next = counter.data(), out = tickets.data()](sycl::nd_item<1> item) {
    if (item.get_global_id(0) % 3 == 0) return;
    const auto group = experimental::this_kernel::get_opportunistic_group();
    int first = 0;
    if (group.leader()) {
      first = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*next)
                  .fetch_add(group.get_local_linear_range());
    }
    out[item.get_global_id(0)] = sycl::group_broadcast(group, first) + group.get_local_linear_id();
  });
  std::vector<int> given = tickets.Read();
  std::erase(given, -1);
  std::vector<int> expected(kItems * 2 / 3);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_THAT(given, testing::UnorderedElementsAreArray(expected));
}

// Each round, every item takes the value of one that is a little over a group away.
struct Rotate {
  static constexpr size_t kRounds = 3;
  static constexpr size_t kStep = 9;

  void operator()(sycl::nd_item<1> item) const {
    const auto root = item.ext_oneapi_get_root_group();
    const size_t i = root.get_local_linear_id();
    for (size_t round = 0; round < kRounds; ++round) {
      const int value = data[(i + kStep) % root.get_local_linear_range()];
      sycl::group_barrier(root);
      data[i] = value;
      sycl::group_barrier(root);
    }
  }
  auto get(experimental::properties_tag) const {
    return experimental::properties{experimental::use_root_sync};
  }

  int* data;
};

TEST(RootGroup, ItsBarrierJoinsAsManyGroupsAsTheQueryGives) {
  constexpr size_t kGroupSize = 8;
  sycl::queue queue;
  const sycl::kernel kernel =
      sycl::get_kernel_bundle<Rotate, sycl::bundle_state::executable>(queue.get_context())
          .get_kernel<Rotate>();
  const auto most_groups = [&](size_t items, size_t local_bytes) {
    return kernel.ext_oneapi_get_info<launch_info::max_num_work_groups>(
        queue, sycl::range<1>(items), local_bytes);
  };
  const size_t most = most_groups(kGroupSize, 0);
  ASSERT_GE(most, 1);
  EXPECT_EQ(most_groups(kGroupSize, size_t{1} << 30), 0);
  EXPECT_EQ(most_groups(kernel.ext_oneapi_get_info<launch_info::max_work_group_size>(queue) + 1, 0),
            0);
  EXPECT_THAT([&] { most_groups(0, 0); }, ThrowsSycl(sycl::errc::invalid, "zero"));

  const size_t items = std::min<size_t>(most, 20) * kGroupSize;
  std::vector<int> values = SeededInts(items, 0, 1000);
  SharedArray<int> data(queue, values);
  queue.parallel_for<Rotate>(sycl::nd_range<1>(items, kGroupSize), Rotate{data.data()});
  std::rotate(values.begin(), values.begin() + Rotate::kRounds * Rotate::kStep % items,
              values.end());
  EXPECT_EQ(data.Read(), values);

  const sycl::nd_range<1> too_many((most + 1) * kGroupSize, kGroupSize);
  EXPECT_THAT([&] { queue.parallel_for<Rotate>(too_many, Rotate{data.data()}); },
              ThrowsSycl(sycl::errc::nd_range, "max_num_work_groups"));
}

using Guarantee = experimental::forward_progress_guarantee;
using Scope = experimental::execution_scope;

// Each work-group waits for the one after it, and counts one more than that one did.
struct CountFromTheEnd {
  auto get(experimental::properties_tag /*tag*/) const {
    return experimental::properties{
        experimental::work_group_progress<Guarantee::concurrent, Scope::root_group>};
  }
  void operator()(sycl::nd_item<1> item) const {
    using Count = sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device>;
    const size_t group = item.get_group(0);
    int after = 0;
    while (after == 0 && group + 1 < item.get_group_range(0))
      after = Count(counts[group + 1]).load();
    Count(counts[group]).store(after + 1);
  }

  int* counts;
};

TEST(ForwardProgress, ConcurrentGroupsCanWaitForLaterOnes) {
  sycl::queue queue;
  const size_t most =
      sycl::get_kernel_bundle<CountFromTheEnd, sycl::bundle_state::executable>(queue.get_context())
          .get_kernel<CountFromTheEnd>()
          .ext_oneapi_get_info<launch_info::max_num_work_groups>(queue, sycl::range<1>(1), 0);
  const size_t groups = std::min<size_t>(most, 12);
  SharedArray<int> counts(queue, groups);
  const auto launch = [&](size_t count) {
    queue.parallel_for<CountFromTheEnd>(sycl::nd_range<1>(count, 1),
                                        CountFromTheEnd{counts.data()});
  };
  launch(groups);
  EXPECT_EQ(counts.Read().front(), groups);
  EXPECT_THAT([&] { launch(most + 1); }, ThrowsSycl(sycl::errc::nd_range, "max_num_work_groups"));
}

TEST(ForwardProgress, WorkItemsAreOnlyWeaklyParallel) {
  namespace info = experimental::info::device;
  sycl::queue queue;
  const sycl::device device = queue.get_device();
  EXPECT_THAT(device.get_info<info::sub_group_progress_capabilities<Scope::work_group>>(),
              testing::Contains(Guarantee::concurrent));
  EXPECT_THAT(device.get_info<info::work_item_progress_capabilities<Scope::sub_group>>(),
              testing::ElementsAre(Guarantee::weakly_parallel));
  const experimental::properties too_much{
      experimental::work_item_progress<Guarantee::parallel, Scope::sub_group>};
  EXPECT_THAT(
      [&] { queue.parallel_for(sycl::nd_range<1>(8, 8), too_much, [](sycl::nd_item<1>) {}); },
      ThrowsSycl(sycl::errc::feature_not_supported, "work_item_progress"));
}

TEST(WorkGroupMemory, ScratchMemoryAndAccessorsDoNotOverlap) {
  constexpr size_t kGroupSize = 24;
  sycl::queue queue;
  SharedArray<int> output(queue, 2 * kGroupSize);
  queue.submit([&](sycl::handler& cgh) {
    const experimental::work_group_memory<int[]> unbounded(kGroupSize, cgh);
    const sycl::local_accessor<int> accessor(kGroupSize, cgh);
    const experimental::work_group_memory<int[2][kGroupSize]> bounded(cgh);
    const experimental::work_group_memory<int> scalar(cgh);
    const experimental::launch_config config(
        sycl::nd_range<1>(2 * kGroupSize, kGroupSize),
        experimental::properties{experimental::work_group_scratch_size(kGroupSize * sizeof(int))});
    experimental::nd_launch(cgh, config, [=, out = output.data()](sycl::nd_item<1> item) {
      auto* const scratch = static_cast<int*>(experimental::get_work_group_scratch_memory());
      const int mine = static_cast<int>(item.get_local_id(0));
      scratch[mine] = mine;
      unbounded[mine] = 10 * mine;
      accessor[mine] = 100 * mine;
      bounded[1][mine] = 1000 * mine;
      if (mine == 0) scalar = static_cast<int>(item.get_group(0));
      sycl::group_barrier(item.get_group());
      const size_t other = kGroupSize - 1 - mine;
      out[item.get_global_id(0)] =
          scratch[other] + unbounded[other] + accessor[other] + bounded[1][other] + scalar;
    });
  });
  const std::vector<int> results = output.Read();
  for (size_t i = 0; i < results.size(); ++i) {
    EXPECT_EQ(results[i], 1111 * (kGroupSize - 1 - i % kGroupSize) + i / kGroupSize) << i;
  }
}

TEST(WorkGroupMemory, ScratchMemoryCountsAgainstTheLimit) {
  sycl::queue queue;
  SharedArray<int> output(queue, 4);
  const auto launch = [&](size_t bytes) {
    queue.parallel_for(
        sycl::nd_range<1>(4, 4),
        experimental::properties{experimental::work_group_scratch_size(bytes)},
        [=, out = output.data()](sycl::nd_item<1> item) {
          char& last = static_cast<char*>(experimental::get_work_group_scratch_memory())[bytes - 1];
          if (item.get_group().leader()) last = 7;
          sycl::group_barrier(item.get_group());
          out[item.get_global_id(0)] = last == 7 ? 1 : 0;
        });
  };
  const size_t limit = queue.get_device().get_info<sycl::info::device::local_mem_size>();
  launch(limit / 2);
  EXPECT_THAT(output.Read(), Each(1));
  EXPECT_THAT([&] { launch(limit + 1); }, ThrowsSycl(sycl::errc::memory_allocation, "local"));
}

}  // namespace
}  // namespace syclemu::tests
