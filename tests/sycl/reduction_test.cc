#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <sycl/sycl.hpp>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

using Overwrite = sycl::property::reduction::initialize_to_identity;

// It has no default constructor, and its operation has no known identity.
struct Interval {
  Interval(int from, int to) : low(from), high(to) {}
  int low;
  int high;
};
struct Hull {
  Interval operator()(Interval a, Interval b) const {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
  }
};

template <int D>
size_t Position(sycl::item<D> item) {
  return item.get_linear_id();
}
template <int D>
size_t Position(sycl::nd_item<D> item) {
  return item.get_global_linear_id();
}

// Runs a reduction of each kind in one kernel, and checks them against a loop.
template <class Range>
void ExpectAllKinds(Range range, size_t items) {
  constexpr size_t kBins = 7;
  sycl::queue queue;
  const std::vector<int> values = SeededInts(items + 1, 0, 1000);
  SharedArray<int> input(queue, values);
  SharedArray<float> sum(queue, 1, 5);
  SharedArray<int> largest(queue, 1, 9999);
  SharedArray<int> bins(queue, kBins, 1);
  SharedArray<Interval> hull(queue, 1, {500, 500});
  queue.parallel_for(range, sycl::reduction(sum.data(), sycl::plus<>()),
                     sycl::reduction(largest.data(), -1, sycl::maximum<>(), Overwrite()),
                     sycl::reduction(sycl::span<int, kBins>(bins.data(), kBins), sycl::plus<>()),
                     sycl::reduction(hull.data(), Hull()),
                     [in = input.data()](auto item, auto& s, auto& l, auto& b, auto& h) {
                       const int x = in[Position(item)];
                       s += static_cast<float>(x % 4);
                       l.combine(x);
                       ++b[x % kBins];
                       if (x % 2 == 0) h.combine({x, x});
                     });

  float expected_sum = 5;
  int expected_largest = -1;
  std::vector<int> expected_bins(kBins, 1);
  Interval expected_hull(500, 500);
  for (size_t i = 0; i < items; ++i) {
    const int x = values[i];
    expected_sum += static_cast<float>(x % 4);
    expected_largest = std::max(expected_largest, x);
    ++expected_bins[x % kBins];
    if (x % 2 == 0) expected_hull = Hull()(expected_hull, {x, x});
  }
  EXPECT_EQ(sum.Read()[0], expected_sum) << items;
  EXPECT_EQ(largest.Read()[0], expected_largest) << items;
  EXPECT_EQ(bins.Read(), expected_bins) << items;
  EXPECT_EQ(hull.Read()[0].low, expected_hull.low) << items;
  EXPECT_EQ(hull.Read()[0].high, expected_hull.high) << items;
}

TEST(Reduction, OverRangesOfAnyShape) {
  for (const sycl::range<3> size : {sycl::range<3>(0, 1, 1),
                                    {1, 1, 1},
                                    {1, 1, 257},
                                    {3, 5, 7},
                                    {1000, 3, 1},
                                    {2, 131, 129},
                                    {1, 1, 70001}}) {
    ExpectAllKinds(size, size.size());
  }
}

TEST(Reduction, OverNdRangesOfAnyShape) {
  for (const sycl::nd_range<2> size : {sycl::nd_range<2>({0, 4}, {1, 4}),
                                       {{1, 1}, {1, 1}},
                                       {{6, 26}, {3, 13}},
                                       {{30, 40}, {1, 2}}}) {
    ExpectAllKinds(size, size.get_global_range().size());
  }
}

TEST(Reduction, GoesWithBarriersAndEarlyReturns) {
  sycl::queue queue;
  SharedArray<int> total(queue, 1);
  queue.parallel_for(sycl::nd_range<1>(256, 64), sycl::reduction(total.data(), sycl::plus<int>()),
                     [](sycl::nd_item<1> item, auto& sum) {
                       sum += sycl::reduce_over_group(item.get_group(), 1, sycl::plus<>());
                       if (item.get_local_id(0) != 3) return;
                       sum += 1;
                     });
  EXPECT_EQ(total.Read()[0], 256 * 64 + 4);
}

TEST(Reduction, IntoABufferIsOrderedLikeAnAccessor) {
  sycl::queue queue;
  int result = 1;
  {
    sycl::buffer<int> product(&result, 1);
    for (int pass = 0; pass < 3; ++pass) {
      queue.submit([&](sycl::handler& h) {
        h.parallel_for(4, sycl::reduction(product, h, sycl::multiplies<>()),
                       [](sycl::id<1>, auto& p) { p *= 1 + p.identity(); });
      });
    }
  }
  EXPECT_EQ(result, 4096);
}

TEST(Reduction, RefusesBadArguments) {
  const auto is_invalid = testing::Throws<sycl::exception>(
      testing::Property(&sycl::exception::code, sycl::make_error_code(sycl::errc::invalid)));
  sycl::queue queue;
  sycl::buffer<int> two(2);
  EXPECT_THAT(
      [&] { queue.submit([&](sycl::handler& h) { sycl::reduction(two, h, sycl::plus<>()); }); },
      is_invalid);
  Interval hull(0, 0);
  EXPECT_THAT([&] { sycl::reduction(&hull, Hull(), Overwrite()); }, is_invalid);
}

}  // namespace
}  // namespace syclemu::tests
