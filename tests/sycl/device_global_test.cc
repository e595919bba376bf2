#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <sycl/sycl.hpp>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {

namespace experimental = sycl::ext::oneapi::experimental;
using experimental::device_global;

template <class T>
struct Tally {
  static inline device_global<T> total;
};

namespace {

using ::testing::ElementsAre;

device_global<int[4]> table;
device_global<int, decltype(experimental::properties{experimental::device_image_scope,
                                                     experimental::host_access_read})>
    counter(5);

TEST(DeviceGlobal, KeepsItsValueBetweenKernelsAndCopies) {
  sycl::queue queue{sycl::property::queue::in_order()};
  const int middle[] = {7, 8};
  queue.copy(middle, table, 2, 1);
  queue.parallel_for(4, [](sycl::id<1> i) { table[i] += counter; });
  // On hardware a required size puts a kernel into another module.
  queue.parallel_for(sycl::nd_range<1>(16, 16),
                     [](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
                       if (item.get_local_id(0) == 0) counter = counter + table[1];
                     });
  std::array<int, 4> results = {};
  int total = 0;
  queue.memcpy(results.data(), table);
  queue.submit([&](sycl::handler& h) { h.copy(counter, &total); }).wait();
  EXPECT_THAT(results, ElementsAre(5, 12, 13, 5));
  EXPECT_EQ(total, 17);
  EXPECT_THROW(queue.copy(middle, table, 2, 3), sycl::exception);
}

struct alignas(256) Pair {
  char first;
  int second;
};
device_global<Pair> pair('a', 2);

TEST(DeviceGlobal, HasACopyOnEachDevice) {
  const auto devices = sycl::platform().get_devices();
  if (devices.size() < 2) GTEST_SKIP() << "this machine has one GPU";
  sycl::queue writer(devices[0]);
  sycl::queue other(devices[1]);
  Pair value = {'b', 4};
  writer.copy(&value, pair).wait();
  for (sycl::queue queue : {writer, other}) {
    queue
        .single_task(
            [] { pair.get().second += reinterpret_cast<uintptr_t>(&pair.get()) % 256 == 0; })
        .wait();
  }
  other.copy(pair, &value).wait();
  EXPECT_EQ(value.first, 'a');
  EXPECT_EQ(value.second, 3);
  writer.copy(pair, &value).wait();
  EXPECT_EQ(value.second, 5);
}

device_global<int> even;
device_global<int> odd(100);
const device_global<const int[2]> kWeights(3, 4);

TEST(DeviceGlobal, CanBeChosenAsTheKernelRuns) {
  sycl::queue queue;
  queue
      .parallel_for(
          1000,
          [](size_t i) {
            device_global<int>& chosen = i % 2 == 0 ? even : odd;
            sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(
                chosen.get()) += kWeights[i % 2];
          })
      .wait();
  SharedArray<int> sums(queue, 2);
  queue.copy(even, sums.data());
  queue.copy(odd, sums.data() + 1);
  EXPECT_THAT(sums.Read(), ElementsAre(1500, 2100));
}

device_global<const int[2]> read_only;

TEST(DeviceGlobal, TheHostFillsOneThatKernelsOnlyRead) {
  sycl::queue queue{sycl::property::queue::in_order()};
  const int values[] = {6, 7};
  queue.memcpy(read_only, values);
  SharedArray<int> product(queue, 1);
  queue.single_task([out = product.data()] { *out = read_only[0] * read_only[1]; }).wait();
  EXPECT_THAT(product.Read(), ElementsAre(42));
}

TEST(DeviceGlobal, KeepsItsAddress) {
  sycl::queue queue{sycl::property::queue::in_order()};
  constexpr auto kRaw = sycl::access::decorated::no;
  queue.single_task([] { Tally<short*>::total = Tally<short>::total.get_multi_ptr<kRaw>().get(); });
  queue.single_task([] { Tally<short*>::total[0] = 9; });
  short value = 0;
  queue.copy(Tally<short>::total, &value).wait();
  EXPECT_EQ(value, 9);
}

}  // namespace
}  // namespace syclemu::tests
