// Every way in which a kernel can take its arguments.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sycl/sycl.hpp>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

using ::testing::ElementsAre;

struct FromItem {
  FromItem(sycl::item<1> item) : index(item[0]) {}
  size_t index;
};

class KernelSignatureTest : public testing::Test {
 protected:
  // Each kernel adds an item's index to that item's element.
  void ExpectKernels(int count) {
    EXPECT_THAT(sums_.Read(), ElementsAre(0, count, 2 * count, 3 * count));
  }

  sycl::queue queue_{sycl::property::queue::in_order()};
  SharedArray<size_t> sums_{queue_, 4};
};

TEST_F(KernelSignatureTest, Range) {
  size_t* const out = sums_.data();
  queue_.parallel_for(4, [=](auto& i) { out[i] += i.get_linear_id(); });
  queue_.parallel_for(4, [=](const auto& i) { out[i] += i.get_linear_id(); });
  queue_.parallel_for(4, [=](auto&& i) { out[i] += i.get_linear_id(); });
  queue_.parallel_for(4, [=](sycl::item<1>& i) { out[i] += i; });
  queue_.parallel_for(4, [=](const sycl::item<1, false>& i) { out[i] += i; });
  queue_.parallel_for(4, [=](const sycl::id<1>& i) { out[i] += i; });
  queue_.parallel_for(4, [=](const unsigned& i) { out[i] += i; });
  queue_.parallel_for(4, [=](FromItem i) { out[i.index] += i.index; });
  queue_.parallel_for(4, [=](auto& i, const sycl::kernel_handler&) { out[i] += i; });
  queue_.parallel_for(sycl::range(1, 4), [=](auto& i) { out[i[1]] += i[1]; });
  ExpectKernels(10);
}

TEST_F(KernelSignatureTest, NdRangeKeepsItsAttributes) {
  size_t* const out = sums_.data();
  const sycl::nd_range<1> size(4, 4);
  queue_.parallel_for(size, [=](auto& i) [[sycl::reqd_sub_group_size(16)]] {
    out[i.get_global_id(0)] += i.get_local_id(0) * i.get_sub_group().get_max_local_range()[0];
  });
  queue_.parallel_for(size, [=](sycl::nd_item<1>& i, auto /*handler*/) {
    out[i.get_global_id(0)] += i.get_local_id(0);
  });
  ExpectKernels(17);
}

TEST_F(KernelSignatureTest, Reductions) {
  SharedArray<size_t> total(queue_, 1);
  const auto sum = [&] { return sycl::reduction(total.data(), sycl::plus<>()); };
  queue_.parallel_for(sycl::range(4), sum(), [](auto& i, auto& to) { to += i; });
  queue_.parallel_for(sycl::range(4), sum(), [](unsigned i, auto&& to) { to += i; });
  queue_.parallel_for(sycl::nd_range<1>(4, 2), sum(),
                      [](sycl::nd_item<1>& i, auto& to) { to += i.get_global_id(0); });
  EXPECT_THAT(total.Read(), ElementsAre(18));
}

TEST_F(KernelSignatureTest, Hierarchical) {
  size_t* const out = sums_.data();
  queue_.submit([&](sycl::handler& handler) {
    handler.parallel_for_work_group(sycl::range(2), sycl::range(2), [=](auto& group) {
      const auto add = [&](size_t index) { out[index] += index; };
      group.parallel_for_work_item([&](auto& i) { add(i.get_global_id(0)); });
      group.parallel_for_work_item([&](sycl::h_item<1>& i) { add(i.get_global_id(0)); });
      group.parallel_for_work_item([&](sycl::h_item<1>&& i) { add(i.get_global_id(0)); });
    });
  });
  ExpectKernels(3);
}

}  // namespace
}  // namespace syclemu::tests
