// SYCLCOMPAT_USM_LEVEL_NONE, in which device memory is buffers.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <sycl/sycl.hpp>
#include <thread>
#include <vector>

#define SYCLCOMPAT_USM_LEVEL_NONE
#include <syclcompat.hpp>

#include "tests/syclcompat/device_array.h"

namespace syclemu::tests {
namespace {

namespace sc = syclcompat;
using Bytes = std::vector<sc::byte_t>;
using sycl::access_mode;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(VirtualPointer, StandsForAPlaceInABuffer) {
  const DeviceArray<int> array({1, 2, 3});
  const int on_host = 0;
  EXPECT_TRUE(sc::is_device_ptr(array.data() + 2));
  EXPECT_FALSE(sc::is_device_ptr(&on_host) || sc::is_device_ptr(on_host));
  const auto [buffer, offset] = sc::get_buffer_and_offset(array.data() + 2);
  EXPECT_EQ(offset, 2 * sizeof(int));
  EXPECT_EQ(buffer.size(), 3 * sizeof(int));
  EXPECT_EQ(buffer, sc::get_buffer(array.data()));
  EXPECT_EQ(sc::get_buffer<int>(array.data() + 1).get_host_access()[0], 1);
  EXPECT_EQ(sc::get_buffer<int>(nullptr).size(), 0U);
  EXPECT_EQ(sc::malloc(0), nullptr);
}

TEST(VirtualPointer, ReachesKernelsAndTheHost) {
  const DeviceArray<int> in({1, 2, 3});
  const DeviceArray<int> out({7, 7, 7});
  const DeviceArray<sc::byte_t> bytes(Bytes{10, 20});
  sc::get_default_queue().submit([&](sycl::handler& h) {
    const sc::access_wrapper<const int*, access_mode::read> from(in.data() + 2, h);
    const sc::access_wrapper<int*> to(out.data() + 1, h);
    const auto whole = sc::get_access<access_mode::read>(bytes.data() + 1, h);
    h.single_task([=] { *to.get_raw_pointer() = *from.get_raw_pointer() + whole[0]; });
  });
  int* on_host = sc::get_host_ptr<int>(out.data() + 1);
  on_host[1] = 2 * on_host[0];
  EXPECT_THAT(out.Read(), ElementsAre(7, 13, 26));
}

TEST(VirtualPointer, IsFilledAndCopiedAtAnOffset) {
  const DeviceArray<uint16_t> array(8);
  const DeviceArray<uint16_t> other({5, 6});
  uint16_t* at = array.data();
  sc::memset(at + 1, 1, 3);
  sc::memset_d32_async(at + 4, 0x30002, 1);
  sc::fill(at + 3, uint16_t{4}, 1);
  sc::memcpy_async<uint16_t>(at + 6, other.data() + 1, 1);
  sc::memcpy<uint16_t>(at + 7, at + 4, 1);
  EXPECT_THAT(array.Read(), ElementsAre(0, 0x101, 1, 4, 2, 3, 6, 2));
}

TEST(VirtualPointer, IsFilledAndCopiedInRowsAndSlices) {
  const sycl::range<3> whole(2, 2, 2);
  Bytes source = {1, 2, 3, 4, 5, 6, 7, 8};
  Bytes result(8);
  sc::pitched_data box = sc::malloc(whole);
  sc::memset(box, 9, whole);
  sc::memcpy(box, {1, 0, 0}, {source.data(), 2, 2, 2}, {0, 0, 0}, {1, 2, 2});
  sc::memcpy({result.data(), 2, 2, 2}, {0, 0, 0}, box, {0, 0, 0}, whole);
  EXPECT_THAT(result, ElementsAre(9, 1, 9, 3, 9, 5, 9, 7));

  const DeviceArray<sc::byte_t> rows(12);
  sc::memcpy(rows.data(), 6, box.get_data_ptr(), box.get_pitch(), 2, 2);
  sc::memset_d16(rows.data() + 4, 6, 0x0504, 1, 2);
  EXPECT_THAT(rows.Read(), ElementsAre(9, 1, 0, 0, 4, 5, 9, 3, 0, 0, 4, 5));
  sc::free(box.get_data_ptr());
}

TEST(VirtualPointer, BelongsToOneThreadsAllocation) {
  std::vector<int> sums(4);
  std::vector<std::thread> threads;
  threads.reserve(sums.size());
  for (int& sum : sums) {
    threads.emplace_back([&sum] {
      for (int i = 0; i < 10; ++i) sum += DeviceArray<int>({i, i}).Read()[1];
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(sums, Each(45));
}

TEST(VirtualPointer, IsRefusedOnceFreed) {
  void* first = sc::malloc(4);
  void* second = sc::malloc(4);
  sc::free(first);
  sc::enqueue_free({second}, {}).wait();
  EXPECT_THROW(sc::get_buffer(first), std::runtime_error);
  EXPECT_THROW(sc::get_buffer(second), std::runtime_error);
  EXPECT_THROW(sc::free(first), std::runtime_error);
  EXPECT_THROW(sc::get_buffer_and_offset(nullptr), std::runtime_error);
  EXPECT_THROW(sc::malloc(size_t{1} << 60), std::runtime_error);
}

TEST(DeviceMemory, GivesBufferAccessors) {
  sc::constant_memory<int, 2> table(sycl::range<2>(2, 2), {{1, 2}, {3, 4}});
  sc::global_memory<int, 0> scale(10);
  sc::shared_memory<int, 1> result(sycl::range<1>(2), {0, 0});
  table.init();
  scale.init();
  result[1] = 5;
  sc::get_default_queue().submit([&](sycl::handler& h) {
    const auto rows = table.get_access(h);
    const auto factor = scale.get_access(h);
    const auto out = result.get_access(h);
    h.single_task([=] {
      out[0] = sc::accessor<int, sc::memory_region::constant, 2>(rows)[1][0] * factor + out[1];
    });
  });
  EXPECT_EQ(result[0], 35);
}

// DPC++ throws on the first and the last, and does not notice all the mistakes of the second.
TEST(BeyondDpcpp, AVirtualPointerIsFilledAtAnyAlignment) {
  const DeviceArray<sc::byte_t> bytes(7);
  sc::memset_d16(bytes.data() + 1, 0x0201, 2);
  EXPECT_THAT(bytes.Read(), ElementsAre(0, 1, 2, 1, 2, 0, 0));
}

TEST(BeyondDpcpp, AVirtualPointerIsCheckedBeforeAnyRowChanges) {
  const DeviceArray<sc::byte_t> bytes(7);
  EXPECT_THAT([&] { sc::memset(bytes.data() + 2, 4, 1, 2, 2); },
              testing::ThrowsMessage<std::runtime_error>(
                  HasSubstr("has 5 bytes left in its allocation, not 6")));
  EXPECT_THROW(sc::memset(bytes.data(), 1, 1, 2, 2), sycl::exception);
  EXPECT_THROW(sc::free(bytes.data() + 1), std::runtime_error);
  EXPECT_THAT(bytes.Read(), Each(0));
}

TEST(BeyondDpcpp, ARealPointerIsStillFilledCopiedAndFreed) {
  int* pinned = sc::malloc_host<int>(1);
  int copy = 0;
  sc::fill(pinned, 3, 1);
  sc::memcpy<int>(&copy, pinned, 1);
  EXPECT_EQ(copy, 3);
  sc::free(pinned);
  EXPECT_EQ(sycl::get_pointer_type(pinned, sc::get_default_context()), sycl::usm::alloc::unknown);
}

}  // namespace
}  // namespace syclemu::tests
