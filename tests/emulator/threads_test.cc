// Sixteen host threads share the runtime from its first use on. This is built under
// ThreadSanitizer, and under AddressSanitizer for its leak check.
#include <gtest/gtest.h>
#include <sycl/sycl.hpp>

#include <array>
#include <atomic>
#include <barrier>
#include <random>
#include <stdexcept>
#include <thread>
#include <vector>

#include "tests/emulator/host_calls.h"

namespace {

constexpr int kThreads = 16;
constexpr size_t kCount = 64;

template <class Work>
void OnEachThread(Work work) {
  std::barrier start(kThreads);
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, thread] {
      start.arrive_and_wait();
      work(thread);
    });
  }
}

// Gives the sum of `kCount` times `value`, through memory of its own.
int SumOnDevice(sycl::queue& queue, int value) {
  int* const values = sycl::malloc_device<int>(kCount, queue);
  int sum = 0;
  {
    sycl::buffer total(&sum, sycl::range(1));
    const sycl::event filled = queue.fill(values, value, kCount);
    queue.submit([&](sycl::handler& cgh) {
      cgh.depends_on(filled);
      cgh.parallel_for(sycl::nd_range<1>(kCount, 8), sycl::reduction(total, cgh, sycl::plus<>()),
                       [=](sycl::nd_item<1> item, auto& partial) {
                         partial +=
                             sycl::group_broadcast(item.get_group(), values[item.get_global_id(0)]);
                       });
    });
  }
  sycl::free(values, queue);
  return sum;
}

TEST(ThreadsTest, AllStartAtOnce) {
  OnEachThread([](int thread) {
    sycl::queue queue;
    EXPECT_FALSE(queue.get_device().get_info<sycl::info::device::name>().empty());
    EXPECT_FALSE(sycl::get_kernel_ids().empty());
    EXPECT_EQ(SumOnDevice(queue, thread), thread * kCount);
  });
}

// Each of these adds one to every element.
void AddInAKernel(sycl::queue& queue, sycl::buffer<int>& buffer) {
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor both(buffer, cgh);
    cgh.parallel_for(kCount, [=](sycl::id<1> i) { ++both[i]; });
  });
}
void AddInAHostTask(sycl::queue& queue, sycl::buffer<int>& buffer) {
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor both(buffer, cgh, sycl::read_write_host_task);
    cgh.host_task([=] {
      for (int& element : both) ++element;
    });
  });
}
void AddOnTheHost(sycl::queue& /*queue*/, sycl::buffer<int>& buffer) {
  for (int& element : sycl::host_accessor(buffer)) ++element;
}

TEST(ThreadsTest, TheyShareQueuesBuffersAndUsm) {
  constexpr int kSteps = 30;
  std::vector<int> data(kCount, 0);
  sycl::queue queues[] = {sycl::queue(), sycl::queue(sycl::property::queue::in_order())};
  sycl::queue& ordered = queues[1];
  int* const count = new (sycl::malloc_shared<int>(1, ordered)) int(0);
  {
    sycl::buffer buffer(data);
    OnEachThread([&](int thread) {
      std::mt19937 random(thread);
      for (int step = 0; step < kSteps; ++step) {
        sycl::queue queue = queues[random() % 2];
        std::array{AddInAKernel, AddInAHostTask, AddOnTheHost}[random() % 3](queue, buffer);
        const sycl::event counted = ordered.single_task([=] { ++*count; });
        if (random() % 4 == 0) {
          EXPECT_EQ(SumOnDevice(queue, step), step * kCount);
        }
        if (random() % 4 == 0) {
          int seen = 0;
          ordered.copy(count, &seen, 1, counted).wait();
          EXPECT_GT(seen, step);
        }
        if (random() % 8 == 0) queue.wait();
      }
    });
  }
  ordered.wait();
  EXPECT_EQ(*count, kThreads * kSteps);
  EXPECT_EQ(data, std::vector<int>(kCount, kThreads * kSteps));
  sycl::free(count, ordered);
}

TEST(ThreadsTest, EachErrorIsDeliveredOnce) {
  std::atomic<size_t> delivered = 0;
  sycl::queue queue([&](const sycl::exception_list& errors) { delivered += errors.size(); });
  OnEachThread([&](int) {
    queue.submit(
        [](sycl::handler& cgh) { cgh.host_task([] { throw std::runtime_error("host"); }); });
    queue.parallel_for(sycl::nd_range<1>(8, 4), [](sycl::nd_item<1> item) {
      sycl::group_barrier(item.get_group());
      if (item.get_global_id(0) == 6) syclemu::ThrowFromKernel("kernel");
    });
    queue.wait_and_throw();
  });
  EXPECT_EQ(delivered, 2 * kThreads);
}

}  // namespace
