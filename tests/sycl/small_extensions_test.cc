#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <future>
#include <sycl/ext/oneapi/dot_product.hpp>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <vector>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
namespace khr = sycl::khr;
using ::testing::Each;
using ::testing::ElementsAre;

class SmallExtensions : public testing::Test {
 protected:
  sycl::queue queue_{sycl::property::queue::in_order()};
};

TEST_F(SmallExtensions, LimitsOnWorkGroupsFitAnInt) {
  namespace info = experimental::info::device;
  const sycl::device device = queue_.get_device();
  EXPECT_EQ(device.get_info<info::max_global_work_groups>(), INT32_MAX);
  EXPECT_EQ(device.get_info<info::max_work_groups<2>>(), sycl::id<2>(INT32_MAX, INT32_MAX));
}

TEST_F(SmallExtensions, WhatConvertsToAnEventIsADependency) {
  struct Future {
    operator sycl::event() const { return done; }
    sycl::event done;
  };
  sycl::queue queue;
  SharedArray<int> value(queue, 1);
  std::promise<void> go;
  const std::future<void> gone = go.get_future();
  const Future first{queue.submit([&](sycl::handler& handler) {
    handler.host_task([&] {
      gone.wait();
      *value.data() = 6;
    });
  })};
  sycl::event second = queue.single_task(first, [p = value.data()] { *p *= 7; });
  EXPECT_THAT(second.get_wait_list(), ElementsAre(first.done));
  go.set_value();
  EXPECT_THAT(value.Read(), ElementsAre(42));
}

class Sized;

TEST_F(SmallExtensions, KernelInfoNeedsNoBundle) {
  queue_.parallel_for<Sized>(sycl::nd_range<1>(32, 32),
                             experimental::properties{experimental::sub_group_size<16>},
                             [](sycl::nd_item<1>) {});
  using Size = sycl::info::kernel_device_specific::compile_sub_group_size;
  EXPECT_EQ((sycl::ext::oneapi::get_kernel_info<Sized, Size>(queue_)), 16);
}

TEST_F(SmallExtensions, DotProductsOfEachSignedness) {
  const std::vector<int> words = SeededInts(64, INT32_MIN, INT32_MAX);
  SharedArray<int> in(queue_, words);
  SharedArray<int> out(queue_, 4 * 32);
  queue_.parallel_for(32, [from = in.data(), to = out.data()](size_t i) {
    using sycl::ext::oneapi::dot_acc;
    const int32_t a = from[2 * i];
    const int32_t b = from[2 * i + 1];
    to[4 * i] = dot_acc(a, b, 7);
    to[4 * i + 1] = dot_acc(static_cast<uint32_t>(a), b, 7);
    to[4 * i + 2] = dot_acc(a, static_cast<uint32_t>(b), 7);
    to[4 * i + 3] = dot_acc(static_cast<uint32_t>(a), static_cast<uint32_t>(b), 7);
  });
  const auto byte = [](int word, int index, bool is_unsigned) {
    const int bits = word >> (8 * index) & 0xff;
    return is_unsigned || bits < 128 ? bits : bits - 256;
  };
  std::vector<int> expected(size_t{4} * 32, 7);
  for (size_t i = 0; i < expected.size(); ++i) {
    for (int k = 0; k < 4; ++k) {
      expected[i] +=
          byte(words[i / 4 * 2], k, (i & 1) != 0) * byte(words[i / 4 * 2 + 1], k, (i & 2) != 0);
    }
  }
  EXPECT_EQ(out.Read(), expected);
}

TEST_F(SmallExtensions, AnnotatedPointersAndArgumentsActAsPlainOnes) {
  SharedArray<int> array(queue_, 4);
  const experimental::annotated_ptr aligned(array.data(), experimental::alignment<16>);
  const experimental::annotated_ptr pointer(
      aligned, experimental::properties{experimental::usm_kind_shared});
  static_assert(pointer.get_property<experimental::alignment_key>().value == 16);
  static_assert(decltype(pointer)::has_property<experimental::usm_kind_key>());
  const experimental::annotated_arg same(array.data(), experimental::unaliased);
  const experimental::annotated_arg<int> factor = 3;
  queue_.parallel_for(4, [=](sycl::id<1> i) {
    experimental::prefetch(pointer.get(), 4,
                           experimental::properties{experimental::prefetch_hint_L2_nt});
    pointer[i] = factor * static_cast<int>(i);
    *(pointer + i.get(0)) += 1;
    same[i] *= 2;
  });
  EXPECT_THAT(array.Read(), ElementsAre(2, 8, 14, 20));
}

TEST_F(SmallExtensions, AutoRangeDividesTheRangeAndObeysTheKernel) {
  for (const sycl::range<2> size :
       {sycl::range(7, 1031), sycl::range(12, 40), sycl::range(1, 4096)}) {
    SharedArray<int> visits(queue_, size.size());
    queue_.parallel_for(
        sycl::nd_range(size, experimental::auto_range<2>()),
        [out = visits.data()](sycl::nd_item<2> item) { ++out[item.get_global_linear_id()]; });
    EXPECT_THAT(visits.Read(), Each(1));
  }
  SharedArray<size_t> total(queue_, 1);
  queue_.parallel_for(sycl::nd_range<1>(60, experimental::auto_range<1>()),
                      sycl::reduction(total.data(), sycl::plus<>()),
                      [](sycl::nd_item<1> item, auto& sum)
                          [[sycl::reqd_work_group_size(5)]] { sum += item.get_local_range(0); });
  EXPECT_THAT(total.Read(), ElementsAre(300));
}

TEST_F(SmallExtensions, KhrCommandsAndGroups) {
  SharedArray<size_t> array(queue_, 6);
  SharedArray<size_t> total(queue_, 1);
  size_t* const out = array.data();
  khr::fill(queue_, out, size_t{1000}, 6);
  khr::launch_grouped(queue_, 6, 3, [=](sycl::nd_item<1> item) {
    const khr::work_group<1> group = khr::this_group<1>();
    experimental::joint_prefetch(item.get_group(), sycl::global_ptr<size_t>(out), 6);
    const auto global = khr::dynamic_addrspace_cast<sycl::access::address_space::global_space>(out);
    global[item.get_global_id(0)] +=
        100 * group.linear_id() + 10 * khr::get_member_item(group).linear_id() +
        (khr::leader_of(khr::sub_group(khr::this_sub_group())) ? group.size() : 0);
  });
  khr::command_barrier(queue_);
  khr::submit_tracked(queue_, [&](sycl::handler& handler) {
    khr::launch_reduce(
        handler, 6, [=](size_t i, auto& sum) { sum += out[i]; },
        sycl::reduction(total.data(), sycl::plus<>()));
  }).wait();
  EXPECT_THAT(array.Read(), ElementsAre(1003, 1010, 1020, 1103, 1110, 1120));
  EXPECT_THAT(total.Read(), ElementsAre(6366));
}

TEST_F(SmallExtensions, SpirvShuffles) {
  SharedArray<unsigned> array(queue_, 4);
  queue_.parallel_for(sycl::nd_range<1>(4, 4), [out = array.data()](sycl::nd_item<1> item) {
    constexpr auto kScope = __spv::Scope::Subgroup;
    const auto lane = static_cast<unsigned>(item.get_local_id(0));
    const unsigned up = __spirv_GroupNonUniformShuffleUp(kScope, lane, 1);
    const unsigned down = __spirv_GroupNonUniformShuffleDown(kScope, lane, 2);
    out[lane] = 1000 * __spirv_GroupNonUniformShuffle(kScope, lane, 3 - lane) +
                100 * __spirv_GroupNonUniformShuffleXor(kScope, lane, 1) +
                10 * (lane > 0 ? up : 9) + (lane < 2 ? down : 9);
  });
  EXPECT_THAT(array.Read(), ElementsAre(3192, 2003, 1319, 229));
}

TEST_F(SmallExtensions, NamesThatLibrariesTakeFromDpcpp) {
  sycl::buffer<int> buffer(2);
  const sycl::host_accessor host(buffer);
  EXPECT_EQ(host.get_multi_ptr<sycl::access::decorated::no>().get(), &host[0]);
  const sycl::device device = queue_.get_device();
  EXPECT_EQ(device.get_info<sycl::info::device::reference_count>(), 1);
  EXPECT_EQ(device.get_info<sycl::ext::oneapi::info::device::num_compute_units>() *
                device.get_info<sycl::ext::intel::info::device::gpu_eu_count_per_subslice>(),
            device.get_info<sycl::ext::intel::info::device::gpu_eu_count>());
}

}  // namespace
}  // namespace syclemu::tests
