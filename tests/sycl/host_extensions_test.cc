// Memory pools, virtual memory, profiling tags, and the events of in-order queues.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <cstdint>
#include <sycl/sycl.hpp>
#include <thread>
#include <vector>

#include "tests/sycl/sycl_errors.h"

namespace syclemu::tests {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using experimental::address_access_mode;
using sycl::errc;
using sycl::usm::alloc;
using testing::Each;

constexpr std::chrono::nanoseconds kPause = std::chrono::milliseconds(5);

void Increment(sycl::queue& queue, int* data, size_t count) {
  queue.parallel_for(count, [=](sycl::id<1> i) { ++data[i]; });
}

std::vector<int> Fetch(sycl::queue& queue, const int* data, size_t count) {
  std::vector<int> values(count);
  queue.copy(data, values.data(), count).wait();
  return values;
}

TEST(MemoryPool, LimitsAndZeroesItsAllocations) {
  constexpr size_t kCount = 100;
  constexpr size_t kBytes = kCount * sizeof(int);
  sycl::queue queue(sycl::property::queue::in_order{});
  experimental::memory_pool pool(
      queue, alloc::device,
      experimental::properties{experimental::maximum_size(kBytes), experimental::zero_init(),
                               experimental::initial_threshold(64)});
  pool.increase_threshold_to(32);
  EXPECT_EQ(pool.get_threshold(), 64);

  for (int round = 0; round < 2; ++round) {
    auto* const data = static_cast<int*>(experimental::async_malloc_from_pool(queue, kBytes, pool));
    EXPECT_EQ(sycl::get_pointer_type(data, queue.get_context()), alloc::device);
    EXPECT_EQ(pool.get_used_size_current(), kBytes);
    EXPECT_THAT([&] { experimental::async_malloc_from_pool(queue, 1, pool); },
                ThrowsSycl(errc::memory_allocation, "maximum_size"));
    std::vector<int> values(kCount);
    Increment(queue, data, kCount);
    queue.copy(data, values.data(), kCount);
    experimental::async_free(queue, data);
    queue.wait_and_throw();
    EXPECT_THAT(values, Each(1));
    EXPECT_EQ(pool.get_used_size_current(), 0);
  }
}

TEST(MemoryPool, TheDefaultOneServesAsyncMalloc) {
  sycl::queue queue;
  const auto pool = [&] {
    return queue.get_context().ext_oneapi_get_default_memory_pool(queue.get_device(),
                                                                  alloc::device);
  };
  void* const data = experimental::async_malloc(queue, alloc::device, 48);
  EXPECT_TRUE(pool() == pool());
  EXPECT_EQ(pool().get_used_size_current(), 48);
  sycl::free(data, queue);
  EXPECT_THAT([&] { experimental::async_malloc(queue, alloc::device, SIZE_MAX / 2); },
              ThrowsSycl(errc::memory_allocation, "limit"));
  EXPECT_EQ(pool().get_used_size_current(), 0);
  EXPECT_THAT([&] { experimental::async_malloc(queue, alloc::host, 1); },
              ThrowsSycl(errc::feature_not_supported, "device"));
}

TEST(VirtualMemory, MappingsAdjoinAndKeepTheirContentsWhenMoved) {
  sycl::queue queue(sycl::property::queue::in_order{});
  const sycl::context context = queue.get_context();
  if (!queue.get_device().has(sycl::aspect::ext_oneapi_virtual_mem)) {
    EXPECT_THAT([&] { experimental::get_mem_granularity(context); },
                ThrowsSycl(errc::feature_not_supported, "ext_oneapi_virtual_mem"));
    return;
  }
  constexpr size_t kReserved = size_t{1} << 35;
  constexpr auto kReadWrite = address_access_mode::read_write;
  const size_t page = experimental::get_mem_granularity(context);
  const size_t count = page / sizeof(int);
  const uintptr_t base = experimental::reserve_virtual_mem(kReserved, context);
  const experimental::physical_mem first(queue, page);
  const experimental::physical_mem second(queue, 2 * page);
  auto* const data = static_cast<int*>(first.map(base, page, kReadWrite));
  second.map(base + page, 2 * page, kReadWrite);
  EXPECT_EQ(sycl::get_pointer_type(data + count, context), alloc::device);
  queue.fill(data, 5, 3 * count);
  Increment(queue, data + 2 * count, count);
  queue.wait_and_throw();

  const auto invalid = [](const char* text) { return ThrowsSycl(errc::invalid, text); };
  EXPECT_THAT([&] { first.map(base + 2 * page, page, kReadWrite); }, invalid("already mapped"));
  EXPECT_THAT([&] { first.map(base + 4 * page, 2 * page, kReadWrite); }, invalid("ends past"));
  EXPECT_THAT([&] { first.map(base + kReserved, page, kReadWrite); }, invalid("reservation"));
  EXPECT_THAT([&] { first.map(base + 4 * page + 1, page, kReadWrite); }, invalid("multiples"));
  EXPECT_THAT([&] { experimental::unmap(data, 2 * page, context); }, invalid("whole"));
  EXPECT_THAT([&] { experimental::free_virtual_mem(base, kReserved, context); }, invalid("mapped"));
  EXPECT_THAT([&] { experimental::physical_mem(queue, size_t{1} << 50); },
              ThrowsSycl(errc::memory_allocation, "out of memory"));

  experimental::unmap(data, 3 * page, context);
  second.map(base, page, address_access_mode::none, page);
  experimental::set_access_mode(data, page, address_access_mode::read, context);
  EXPECT_EQ(experimental::get_access_mode(data, page, context), address_access_mode::read);
  EXPECT_THAT(Fetch(queue, data, count), Each(6));
  experimental::unmap(data, page, context);
  experimental::free_virtual_mem(base, kReserved, context);
}

TEST(ProfilingTag, TwoEncloseTheWorkBetweenThemOnAQueueWithoutProfiling) {
  namespace times = sycl::info::event_profiling;
  sycl::queue queue;
  const sycl::event start = experimental::submit_profiling_tag(queue);
  queue.submit(
      [](sycl::handler& cgh) { cgh.host_task([] { std::this_thread::sleep_for(kPause); }); });
  const sycl::event end = experimental::submit_profiling_tag(queue);
  EXPECT_GE(end.get_profiling_info<times::command_start>(),
            start.get_profiling_info<times::command_end>() + kPause.count());
}

TEST(InOrderQueueEvents, TheNextCommandWaitsForAnExternalEvent) {
  sycl::queue other;
  sycl::queue queue(sycl::property::queue::in_order{});
  EXPECT_FALSE(queue.ext_oneapi_get_last_event().has_value());
  int value = 0;
  const sycl::event external = other.submit([&](sycl::handler& cgh) {
    cgh.host_task([&] {
      std::this_thread::sleep_for(kPause);
      value = 3;
    });
  });
  queue.ext_oneapi_set_external_event(external);
  EXPECT_EQ(queue.ext_oneapi_get_last_event(), external);
  sycl::event last = queue.submit([&](sycl::handler& cgh) { cgh.host_task([&] { value *= 2; }); });
  EXPECT_EQ(queue.ext_oneapi_get_last_event(), last);
  last.wait();
  EXPECT_EQ(value, 6);
  EXPECT_THAT([&] { other.ext_oneapi_get_last_event(); }, ThrowsSycl(errc::invalid, "in-order"));
}

}  // namespace
}  // namespace syclemu::tests
