// multi_ptr, span, the function objects and the atomics.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <complex>
#include <cstdint>
#include <limits>
#include <numeric>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

using sycl::memory_order;
using sycl::memory_scope;
using testing::Each;
using testing::ElementsAre;

template <class T, memory_order Order = memory_order::relaxed>
using Atomic = sycl::atomic_ref<T, Order, memory_scope::device>;

TEST(MultiPtr, WidensImplicitlyAndNarrowsExplicitly) {
  using Global = sycl::raw_global_ptr<int>;
  static_assert(std::is_convertible_v<Global, sycl::decorated_global_ptr<const int>>);
  static_assert(std::is_convertible_v<Global, sycl::raw_generic_ptr<void>>);
  static_assert(!std::is_convertible_v<sycl::raw_global_ptr<const int>, Global>);
  static_assert(!std::is_convertible_v<sycl::raw_local_ptr<int>, Global>);
  static_assert(!std::is_convertible_v<sycl::raw_generic_ptr<int>, Global>);
  static_assert(!std::is_convertible_v<int*, Global>);
  static_assert(std::is_convertible_v<int*, sycl::global_ptr<int>>);

  int values[] = {1, 2, 3};
  const sycl::raw_global_ptr<void> untyped = Global(values);
  auto typed = static_cast<Global>(untyped);
  EXPECT_EQ(*typed++, 1);
  EXPECT_EQ(typed[1], 3);
  EXPECT_EQ((typed - 1).get(), values);
  EXPECT_TRUE(typed > Global(values) && typed != nullptr && Global() == nullptr);
}

TEST(MultiPtr, ComesFromAccessors) {
  sycl::queue queue;
  sycl::buffer<int> buffer(4);
  queue.submit([&](sycl::handler& h) {
    const sycl::accessor out(buffer, h, sycl::write_only);
    const sycl::local_accessor<int> tile(4, h);
    h.parallel_for(sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1> item) {
      const int i = static_cast<int>(item.get_local_id(0));
      const sycl::multi_ptr local(tile);
      local[i] = i;
      item.barrier();
      sycl::multi_ptr{out}[i] = local[3 - i];
    });
  });
  EXPECT_THAT(sycl::host_accessor(buffer), ElementsAre(3, 2, 1, 0));
}

TEST(Span, DeducesAndSlices) {
  std::array<int, 4> fixed = {1, 2, 3, 4};
  const sycl::span all(fixed);
  static_assert(decltype(all)::extent == 4 && decltype(all.subspan<1>())::extent == 3);
  static_assert(!std::is_convertible_v<sycl::span<int>, sycl::span<int, 4>>);
  static_assert(!std::is_constructible_v<sycl::span<int, 3>, std::array<int, 4>&>);
  EXPECT_EQ(all.subspan(1, 2).back(), 3);
  EXPECT_EQ(all.last<2>().front(), 3);
  EXPECT_EQ(*all.first(3).rbegin(), 3);
  EXPECT_EQ(sycl::as_bytes(all).size(), sizeof(fixed));

  std::vector<int> grown(5);
  const sycl::span<const int> view = grown;
  EXPECT_EQ(view.end(), grown.data() + 5);
  EXPECT_EQ(sycl::span(grown.begin() + 1, grown.end()).size(), 4U);
}

TEST(FunctionObjects, HaveTheIdentitiesOfTheSpecification) {
  static_assert(sycl::known_identity_v<sycl::multiplies<>, double> == 1);
  static_assert(sycl::known_identity_v<sycl::bit_and<uint8_t>, uint8_t> == 0xff);
  static_assert(sycl::known_identity_v<sycl::logical_and<>, bool>);
  static_assert(sycl::known_identity_v<sycl::maximum<>, int> == std::numeric_limits<int>::min());
  static_assert(sycl::known_identity_v<sycl::minimum<>, sycl::half> > 1e30F);
  static_assert(sycl::known_identity_v<std::plus<>, std::complex<float>> == 0.0F);
  static_assert(!sycl::has_known_identity_v<sycl::bit_or<>, float>);
  static_assert(!sycl::has_known_identity_v<std::minus<>, int>);
  const sycl::int2 smaller = sycl::minimum<>()(sycl::int2(1, 9), sycl::int2(5, 2));
  EXPECT_EQ(smaller.x(), 1);
  EXPECT_EQ(smaller.y(), 2);
}

TEST(AtomicRef, IntegerUpdatesMatchALoop) {
  sycl::queue queue;
  const std::vector<int> values = SeededInts(5000, -1000, 1000);
  SharedArray<int> input(queue, values);
  SharedArray<int> cells(queue, {0, 0, 0, 0, -1, 0, 0});
  queue.parallel_for(values.size(), [in = input.data(), out = cells.data()](size_t i) {
    Atomic<int>{out[0]} += in[i];
    Atomic<int>{out[1]}.fetch_sub(in[i]);
    Atomic<int>{out[2]}.fetch_min(in[i]);
    Atomic<int, memory_order::seq_cst>{out[3]}.fetch_max(in[i]);
    Atomic<int>{out[4]} &= in[i] | 0x55;
    Atomic<int>{out[5]} |= in[i] & 0x70;
    Atomic<int, memory_order::acq_rel>{out[6]} ^= in[i];
  });
  const int sum = std::accumulate(values.begin(), values.end(), 0);
  EXPECT_THAT(cells.Read(),
              ElementsAre(sum, -sum, *std::min_element(values.begin(), values.end()),
                          *std::max_element(values.begin(), values.end()), 0x55, 0x70,
                          std::accumulate(values.begin(), values.end(), 0, std::bit_xor<>())));
}

TEST(AtomicRef, FloatsAndPointersLoseNoUpdate) {
  constexpr int kItems = 4096;
  sycl::queue queue;
  SharedArray<float> floats(queue, {0, std::numeric_limits<float>::quiet_NaN()});
  SharedArray<int> slots(queue, kItems);
  SharedArray<int*> cursor(queue, 1, slots.data());
  queue.parallel_for(kItems, [f = floats.data(), next = cursor.data()](size_t i) {
    Atomic<float>{f[0]} += 0.5F;
    Atomic<float>{f[1]}.fetch_max(static_cast<float>(i));
    *Atomic<int*>(next[0])++ += 1;
  });
  EXPECT_THAT(floats.Read(), ElementsAre(kItems / 2, kItems - 1));
  EXPECT_THAT(slots.Read(), Each(1));
}

TEST(AtomicRef, FailedCompareExchangeGivesWhatItFound) {
  int64_t value = std::numeric_limits<int64_t>::max();
  const Atomic<int64_t, memory_order::acq_rel> atomic(value);
  int64_t expected = 0;
  EXPECT_FALSE(atomic.compare_exchange_strong(expected, 1));
  EXPECT_EQ(expected, value);
  EXPECT_EQ(++atomic, std::numeric_limits<int64_t>::min());
  EXPECT_EQ(atomic.exchange(7), std::numeric_limits<int64_t>::min());
  EXPECT_EQ(atomic.load(), 7);
}

TEST(DeprecatedAtomic, WorksThroughAnAccessor) {
  sycl::queue queue;
  int total = 0;
  {
    sycl::buffer<int> buffer(&total, 1);
    queue.submit([&](sycl::handler& h) {
      const auto counter = buffer.get_access<sycl::access_mode::atomic>(h);
      h.parallel_for(1000, [=](size_t) { sycl::atomic_fetch_add(counter[0], 3); });
    });
  }
  EXPECT_EQ(total, 3000);
}

}  // namespace
}  // namespace syclemu::tests
