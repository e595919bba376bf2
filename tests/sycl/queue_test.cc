#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sycl/sycl.hpp>

#include <atomic>
#include <chrono>
#include <future>
#include <latch>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>
#include <unordered_set>
#include <vector>

#include "tests/sycl/sycl_errors.h"

namespace {

using sycl::errc;
using Status = sycl::info::event_command_status;

bool IsComplete(const sycl::event& event) {
  return event.get_info<sycl::info::event::command_execution_status>() == Status::complete;
}

class QueueTest : public testing::Test {
 protected:
  QueueTest() { *value_ = 0; }
  ~QueueTest() override {
    queue_.wait();
    sycl::free(value_, queue_);
  }

  // A host task that lasts until Release.
  sycl::event Block(sycl::queue& queue) {
    return queue.submit(
        [&](sycl::handler& cgh) { cgh.host_task([released = released_] { released.wait(); }); });
  }
  void Release() { release_.set_value(); }

  // Appends a decimal digit to the value.
  sycl::event Append(sycl::queue& queue, int digit, const std::vector<sycl::event>& after = {}) {
    return queue.single_task(after, [value = value_, digit] { *value = *value * 10 + digit; });
  }

  sycl::queue queue_;
  int* value_ = sycl::malloc_shared<int>(1, queue_);

 private:
  std::promise<void> release_;
  std::shared_future<void> released_ = release_.get_future();
};

TEST(DeviceTest, SelectorsFindTheGpu) {
  const sycl::device gpu(sycl::gpu_selector_v);
  EXPECT_TRUE(gpu.is_gpu());
  EXPECT_EQ(gpu, sycl::device());
  EXPECT_EQ(gpu, sycl::device(sycl::aspect_selector(sycl::aspect::usm_device_allocations)));
  EXPECT_EQ(gpu, sycl::gpu_selector().select_device());
  EXPECT_EQ(gpu.get_platform(), sycl::platform());
  EXPECT_THAT(gpu.get_platform().get_devices(), testing::Contains(gpu));
  EXPECT_THAT(sycl::device::get_devices(sycl::info::device_type::cpu), testing::IsEmpty());
  EXPECT_THAT([] { sycl::queue(sycl::cpu_selector_v).wait(); },
              ThrowsSycl(errc::runtime, gpu.get_info<sycl::info::device::name>()));
}

TEST(DeviceTest, AspectsAgreeWithQueries) {
  namespace info = sycl::info::device;
  const sycl::device gpu;
  for (const sycl::aspect aspect : gpu.get_info<info::aspects>()) EXPECT_TRUE(gpu.has(aspect));
  EXPECT_EQ(gpu.has(sycl::aspect::fp64), !gpu.get_info<info::double_fp_config>().empty());
  EXPECT_FALSE(gpu.has(sycl::aspect::image));
  EXPECT_TRUE(gpu.has_extension("cl_khr_subgroups"));
  EXPECT_THAT(gpu.get_platform().get_info<sycl::info::platform::name>(),
              testing::HasSubstr("Level-Zero"));
  EXPECT_EQ(gpu.get_info<info::max_work_item_sizes<2>>()[1],
            gpu.get_info<info::max_work_group_size>());
  EXPECT_THAT([&] { gpu.create_sub_devices<sycl::info::partition_property::partition_equally>(2); },
              ThrowsSycl(errc::feature_not_supported));
}

TEST(DeviceTest, AspectsCanBeListedByAMacro) {
  const std::map<int, std::string> names = {
// NOLINTNEXTLINE(bugprone-reserved-identifier): DPC++'s name.
#define __SYCL_ASPECT(name, number) {number, #name},
#include <sycl/info/aspects.def>
#include <sycl/info/aspects_deprecated.def>
#undef __SYCL_ASPECT
  };
  EXPECT_EQ(names.at(static_cast<int>(sycl::aspect::fp64)), "fp64");
  EXPECT_EQ(names.at(static_cast<int>(sycl::aspect::ext_intel_esimd)), "ext_intel_esimd");
}

TEST(DeviceTest, HasNoPeerAccess) {
  const sycl::device gpu;
  EXPECT_FALSE(gpu.ext_oneapi_can_access_peer(gpu));
  EXPECT_THAT([&] { gpu.ext_oneapi_enable_peer_access(gpu); },
              ThrowsSycl(errc::feature_not_supported));
  EXPECT_THAT([&] { gpu.ext_oneapi_disable_peer_access(gpu); }, ThrowsSycl(errc::invalid));
}

TEST(ContextTest, QueuesShareTheDefaultContext) {
  const sycl::queue first;
  const sycl::context own(first.get_device());
  EXPECT_EQ(first.get_context(), sycl::queue().get_context());
  EXPECT_NE(first.get_context(), own);
  EXPECT_EQ(sycl::queue(own, first.get_device()).get_context(), own);
  EXPECT_EQ((std::unordered_set<sycl::queue>{first, first, sycl::queue()}).size(), 2);
  EXPECT_THAT([] { sycl::context(std::vector<sycl::device>()).get_platform(); },
              ThrowsSycl(errc::invalid));
}

TEST_F(QueueTest, SubmitDoesNotBlockAndWorkProceedsWithoutWait) {
  const sycl::event blocked = Block(queue_);
  sycl::event kernel = Append(queue_, 7, {blocked});
  EXPECT_FALSE(IsComplete(kernel));
  EXPECT_FALSE(queue_.khr_empty());
  EXPECT_THAT(kernel.get_wait_list(), testing::ElementsAre(blocked));
  Release();
  while (!IsComplete(kernel)) std::this_thread::yield();
  EXPECT_EQ(*value_, 7);
  EXPECT_TRUE(IsComplete(sycl::event()));
}

TEST_F(QueueTest, OutOfOrderCommandsPassABlockedOne) {
  Append(queue_, 2, {Block(queue_)});
  Append(queue_, 1).wait();
  Release();
  queue_.wait();
  EXPECT_EQ(*value_, 12);
}

TEST_F(QueueTest, InOrderCommandsDoNot) {
  sycl::queue ordered(sycl::property::queue::in_order{});
  EXPECT_TRUE(ordered.is_in_order());
  Block(ordered);
  Append(ordered, 1);
  ordered.submit([&](sycl::handler& cgh) { cgh.host_task([&] { *value_ = *value_ * 10 + 2; }); });
  ordered.submit([](sycl::handler&) {});
  EXPECT_FALSE(IsComplete(Append(ordered, 3)));
  Release();
  ordered.wait();
  EXPECT_EQ(*value_, 123);
}

TEST_F(QueueTest, BarrierOrdersWhatFollowsIt) {
  Append(queue_, 1, {Block(queue_)});
  queue_.ext_oneapi_submit_barrier();
  sycl::event last = Append(queue_, 2);
  Release();
  last.wait();
  EXPECT_EQ(*value_, 12);
}

TEST_F(QueueTest, WorkOutlivesItsQueue) {
  sycl::event last;
  {
    sycl::queue brief;
    last = Append(brief, 4, {Block(brief)});
  }
  Release();
  last.wait();
  EXPECT_EQ(*value_, 4);
}

TEST_F(QueueTest, BlockedHostTasksStarveNothing) {
  constexpr int kTasks = 40;
  std::latch all_running(kTasks + 1);
  for (int i = 0; i < kTasks; ++i) {
    queue_.submit(
        [&](sycl::handler& cgh) { cgh.host_task([&] { all_running.arrive_and_wait(); }); });
  }
  Append(queue_, 5).wait();
  all_running.arrive_and_wait();
  queue_.wait();
  EXPECT_EQ(*value_, 5);
}

TEST_F(QueueTest, LongChainsCompleteInOrder) {
  sycl::queue ordered(sycl::property::queue::in_order{});
  Block(ordered);
  for (int i = 0; i < 3000; ++i) {
    ordered.single_task([value = value_, i] { *value += *value == i ? 1 : 0; });
  }
  Release();
  ordered.wait();
  EXPECT_EQ(*value_, 3000);
}

TEST_F(QueueTest, ThreadsShareAQueue) {
  sycl::queue ordered(sycl::property::queue::in_order{});
  std::vector<std::jthread> threads;
  threads.reserve(16);
  for (int t = 0; t < 16; ++t) {
    threads.emplace_back([&ordered, value = value_] {
      for (int i = 0; i < 50; ++i) {
        sycl::event added = ordered.single_task([value] { ++*value; });
        if (i % 7 == 0) added.wait();
      }
    });
  }
  threads.clear();
  ordered.wait();
  EXPECT_EQ(*value_, 16 * 50);
}

TEST_F(QueueTest, ErrorsReachTheHandlerOnceAndTheQueueGoesOn) {
  std::vector<std::string> seen;
  const auto handler = [&seen](const sycl::exception_list& errors) {
    for (const std::exception_ptr& error : errors) {
      try {
        std::rethrow_exception(error);
      } catch (const std::runtime_error& thrown) {
        seen.emplace_back(thrown.what());
      }
    }
  };
  const auto fail = [](sycl::queue& queue, const char* what) {
    return queue.submit(
        [=](sycl::handler& cgh) { cgh.host_task([=] { throw std::runtime_error(what); }); });
  };

  sycl::queue own(handler);
  Append(own, 6, {fail(own, "first")}).wait();
  EXPECT_THAT(seen, testing::IsEmpty());
  own.wait_and_throw();
  own.throw_asynchronous();
  EXPECT_EQ(*value_, 6);

  sycl::queue inherits(sycl::context(handler), own.get_device());
  fail(inherits, "second").wait_and_throw();
  {
    sycl::queue brief(own.get_device(), [&](const auto& errors) { handler(errors); });
    fail(brief, "third").wait();
  }
  Append(queue_, 1, {fail(own, "upstream")}).wait_and_throw();
  EXPECT_THAT(seen, testing::ElementsAre("first", "second", "third", "upstream"));
}

TEST_F(QueueTest, AGroupHoldsOneAction) {
  const auto two = [value = value_](sycl::handler& cgh) {
    cgh.memset(value, 1, sizeof(int));
    cgh.host_task([] {});
  };
  EXPECT_THAT([&] { queue_.submit(two); }, ThrowsSycl(errc::invalid, "only one"));
  queue_.wait();
  EXPECT_EQ(*value_, 0);
}

TEST_F(QueueTest, ProfilingNeedsItsProperty) {
  namespace info = sycl::info::event_profiling;
  EXPECT_THAT([&] { Append(queue_, 1).get_profiling_info<info::command_end>(); },
              ThrowsSycl(errc::invalid, "enable_profiling"));
  queue_.wait();

  sycl::queue timed(sycl::property::queue::enable_profiling{});
  EXPECT_TRUE(timed.has_property<sycl::property::queue::enable_profiling>());
  const sycl::event kernel = Append(timed, 1);
  const sycl::event task = timed.submit([](sycl::handler& cgh) {
    cgh.host_task([] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
  });
  for (const sycl::event& event : {kernel, task}) {
    const uint64_t start = event.get_profiling_info<info::command_start>();
    EXPECT_LE(event.get_profiling_info<info::command_submit>(), start);
    EXPECT_LE(start + (event == task ? 2'000'000 : 0),
              event.get_profiling_info<info::command_end>());
  }
}

}  // namespace
