// What the kernel-side library does on the emulator only.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cassert>
#include <cstdint>
#include <sycl/sycl.hpp>

#include "tests/sycl/shared_array.h"

namespace syclemu::tests {
namespace {

TEST(MultiPtr, ACastToTheWrongSpaceIsNull) {
  sycl::queue queue;
  SharedArray<int> held(queue, 4);
  queue.parallel_for(sycl::nd_range<1>(1, 1), [out = held.data()](sycl::nd_item<1> item) {
    constexpr auto kRaw = sycl::access::decorated::no;
    int* local = sycl::ext::oneapi::group_local_memory<int>(item.get_group());
    out[0] = sycl::address_space_cast<sycl::addrspace_local, kRaw>(local) != nullptr;
    out[1] = sycl::address_space_cast<sycl::addrspace_local, kRaw>(out) != nullptr;
    out[2] = sycl::address_space_cast<sycl::addrspace_global, kRaw>(local) != nullptr;
    out[3] = sycl::address_space_cast<sycl::addrspace_global, kRaw>(out) != nullptr;
  });
  EXPECT_THAT(held.Read(), testing::ElementsAre(1, 0, 0, 1));
}

TEST(FreshBuffer, KeepsWhatAHostTaskWroteThroughADeviceAccessor) {
  sycl::queue queue;
  sycl::buffer<int> buffer(1 << 16);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor all(buffer, cgh, sycl::write_only, sycl::no_init);
    cgh.host_task([=] { all[5000] = 7; });
  });
  EXPECT_EQ(sycl::host_accessor(buffer)[5000], 7);
}

TEST(AtomicRef, ASubGroupCanWaitForALaterOne) {
  sycl::queue queue;
  SharedArray<int> cells(queue, 3);
  queue.parallel_for(sycl::nd_range<1>(128, 128), [c = cells.data()](sycl::nd_item<1> item) {
    const sycl::atomic_ref<int, sycl::memory_order::acq_rel, sycl::memory_scope::device> ready(
        c[0]);
    if (item.get_local_id(0) == 127) {
      c[1] = 42;
      ready.store(1);
    } else if (item.get_local_id(0) == 0) {
      while (ready.load() == 0) {
      }
      c[2] = c[1];
    }
  });
  EXPECT_EQ(cells.Read()[2], 42);
}

template <sycl::aspect Aspect>
[[sycl::device_has(Aspect)]] constexpr int Needs(int value);
template <sycl::aspect Aspect>
constexpr int Needs(int value) {
  return value;
}

TEST(DeviceHas, AKernelNeedsTheAspectsOfTheFunctionsThatItCalls) {
  static_assert(Needs<sycl::aspect::cpu>(1) == 1);
  EXPECT_EQ(Needs<sycl::aspect::cpu>(2), 2);
  sycl::queue().single_task([] { Needs<sycl::aspect::fp64>(3); }).wait_and_throw();
  EXPECT_THROW(sycl::queue().single_task([] { Needs<sycl::aspect::cpu>(4); }), sycl::exception);
}

TEST(AssertDeathTest, InAKernelNamesItsCondition) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto fail = [] {
    sycl::queue().parallel_for(4, []([[maybe_unused]] size_t index) { assert(index != 2); }).wait();
  };
  EXPECT_DEBUG_DEATH(fail(), "index != 2");
}

}  // namespace
}  // namespace syclemu::tests
