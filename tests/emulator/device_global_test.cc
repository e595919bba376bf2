#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <sycl/sycl.hpp>

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;

experimental::device_global<int[4]> table;
experimental::device_global<int,
                            decltype(experimental::properties{experimental::device_image_scope})>
    counter(5);

TEST(DeviceGlobal, KeepsItsValueBetweenKernelsAndCopies) {
  sycl::queue queue{sycl::property::queue::in_order()};
  const int middle[] = {7, 8};
  queue.copy(middle, table, 2, 1);
  queue.parallel_for(4, [](sycl::id<1> i) { table[i] += counter; });
  queue.single_task([] { counter = counter + table[1]; });
  std::array<int, 4> results = {};
  int total = 0;
  queue.memcpy(results.data(), table);
  queue.submit([&](sycl::handler& h) { h.copy(counter, &total); }).wait();
  EXPECT_THAT(results, testing::ElementsAre(5, 12, 13, 5));
  EXPECT_EQ(total, 17);
  EXPECT_THROW(queue.copy(middle, table, 2, 3), sycl::exception);
}

}  // namespace
}  // namespace syclemu::tests
