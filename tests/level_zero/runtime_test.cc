// What only the Level Zero backend does, through the public API on the test driver.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <level_zero/ze_api.h>

#include <cassert>
#include <chrono>
#include <cstdlib>
#include <future>
#include <numeric>
#include <sycl/backend.hpp>
#include <sycl/sycl.hpp>
#include <thread>

#include "tests/level_zero/driver/controls.h"

namespace {

using syclemu::test_driver::DriverControls;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::Property;
using ::testing::Throws;
using ::testing::ThrowsMessage;

constexpr auto kLevelZero = sycl::backend::ext_oneapi_level_zero;

auto ThrowsCode(sycl::errc code) {
  return Throws<sycl::exception>(Property(&sycl::exception::code, sycl::make_error_code(code)));
}

// The emulator's device, and then the test driver's pvc and dg2.
sycl::queue QueueOn(size_t device) {
  setenv("ONEAPI_DEVICE_SELECTOR", "*:gpu", 1);
  return sycl::queue(sycl::device::get_devices().at(device), [](const sycl::exception_list& list) {
    std::rethrow_exception(*list.begin());
  });
}

sycl::event Add(sycl::queue& queue, int* values, size_t count, int amount) {
  return queue.parallel_for(count, [=](size_t i) { values[i] += amount; });
}

class LevelZero : public ::testing::Test {
 protected:
  static constexpr size_t kCount = 1000;

  LevelZero() { std::fill_n(values_, kCount, 0); }
  ~LevelZero() override { sycl::free(values_, queue_); }

  sycl::queue queue_ = QueueOn(1);
  int* values_ = sycl::malloc_shared<int>(kCount, queue_);
};

TEST_F(LevelZero, NativeHandlesWorkWithTheRealApi) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  ze_device_properties_t properties = {};
  properties.stype = ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES;
  ze_device_handle_t device = sycl::get_native<kLevelZero>(queue_.get_device());
  ASSERT_EQ(zeDeviceGetProperties(device, &properties), ZE_RESULT_SUCCESS);
  EXPECT_EQ(properties.name, queue_.get_device().get_info<sycl::info::device::name>());
  EXPECT_EQ(sycl::make_device<kLevelZero>(device), queue_.get_device());
  const sycl::platform platform = queue_.get_device().get_platform();
  EXPECT_EQ(sycl::make_platform<kLevelZero>(sycl::get_native<kLevelZero>(platform)), platform);

  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  ze_memory_allocation_properties_t memory = {};
  memory.stype = ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES;
  zeMemGetAllocProperties(sycl::get_native<kLevelZero>(queue_.get_context()), values_, &memory,
                          nullptr);
  EXPECT_EQ(memory.type, ZE_MEMORY_TYPE_SHARED);

  EXPECT_NE(std::get<ze_command_list_handle_t>(sycl::get_native<kLevelZero>(queue_)), nullptr);
  const sycl::event added = Add(queue_, values_, kCount, 3);
  zeEventHostSynchronize(sycl::get_native<kLevelZero>(added), UINT64_MAX);
  EXPECT_EQ(values_[kCount - 1], 3);
  queue_.wait();

  EXPECT_THAT([] { sycl::get_native<kLevelZero>(QueueOn(0)); },
              ThrowsCode(sycl::errc::backend_mismatch));
}

TEST_F(LevelZero, ABufferMovesBetweenTheEmulatorAndBothGpus) {
  std::vector<int> values(kCount, 0);
  {
    sycl::buffer<int> buffer(values.data(), kCount);
    for (int device : {1, 0, 2, 1, 2, 0}) {
      QueueOn(device).submit([&](sycl::handler& handler) {
        const sycl::accessor digits(buffer, handler);
        handler.parallel_for(kCount, [=](size_t i) { digits[i] = digits[i] * 10 + device; });
      });
    }
  }
  EXPECT_THAT(values, Each(102120));
}

TEST_F(LevelZero, BuildsAModuleOnce) {
  Add(queue_, values_, kCount, 1).wait();
  const size_t modules = DriverControls().Calls("zeModuleCreate");
  const size_t kernels = DriverControls().Calls("zeKernelCreate");
  sycl::queue other = QueueOn(1);
  Add(other, values_, kCount, 1).wait();
  EXPECT_EQ(DriverControls().Calls("zeKernelCreate"), kernels);
  other.single_task([values = values_] { values[0] *= 5; }).wait();
  EXPECT_EQ(DriverControls().Calls("zeModuleCreate"), modules);
  EXPECT_EQ(values_[0], 10);
}

// Adds one to the first value, behind a host task that ends when `release` is set.
sycl::event AddBehind(std::promise<void>& release, sycl::queue& queue, int* values) {
  const sycl::event task = queue.submit([&](sycl::handler& handler) {
    handler.host_task([released = release.get_future().share()] { released.wait(); });
  });
  return queue.single_task(task, [=] { ++*values; });
}

TEST_F(LevelZero, ALaunchBehindAHostTaskLosesNoWriteToOtherSharedMemory) {
  Add(queue_, values_, 1, 0).wait();
  volatile long* const counter = sycl::malloc_shared<long>(1, queue_);
  *counter = 0;
  long increments = 0;
  DriverControls().MigrateSlowly(const_cast<long*>(counter));
  std::promise<void> release;
  sycl::event added = AddBehind(release, queue_, values_);
  release.set_value();
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  for (; std::chrono::steady_clock::now() < end; ++increments) *counter = *counter + 1;
  added.wait();
  EXPECT_EQ(*counter, increments);
  EXPECT_EQ(values_[0], 1);
  sycl::free(const_cast<long*>(counter), queue_);
}

TEST_F(LevelZero, ALaunchBehindAHostTaskStartsHoweverTheProgramWaits) {
  const auto run = [this](const std::function<void(sycl::event, std::future<void>&)>& wait) {
    std::promise<void> release;
    std::promise<void> done;
    std::future<void> future = done.get_future();
    const sycl::event added = AddBehind(release, queue_, values_);
    queue_.submit([&](sycl::handler& handler) {
      handler.depends_on(added);
      handler.host_task([&done] { done.set_value(); });
    });
    testing::internal::CaptureStderr();
    release.set_value();
    wait(added, future);
    queue_.wait();
    return testing::internal::GetCapturedStderr();
  };
  const auto poll = [](const sycl::event& added, auto&) {
    while (added.get_info<sycl::info::event::command_execution_status>() !=
           sycl::info::event_command_status::complete) {
      std::this_thread::yield();
    }
  };
  const auto spin = [](auto, std::future<void>& done) {
    while (done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  };
  EXPECT_EQ(run(poll), "");
  EXPECT_EQ(run([](auto, std::future<void>& done) { done.wait(); }), "");
  EXPECT_THAT(run(spin), HasSubstr("may lose a write"));
  EXPECT_EQ(values_[0], 3);
}

TEST_F(LevelZero, BuildsModulesWithCorrectRoundingAndTheUsersOptions) {
  // Each kernel has a module of its own, for its sub-group size.
  const auto options_of = [this](auto kernel) {
    queue_.parallel_for(sycl::nd_range<1>(32, 32), kernel).wait_and_throw();
    return DriverControls().BuildOptions();
  };
  setenv("SYCL_PROGRAM_APPEND_COMPILE_OPTIONS", "-ze-opt-level=1", 1);
  EXPECT_EQ(options_of([](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(16)]] {}),
            "-ze-fp32-correctly-rounded-divide-sqrt -ze-opt-level=1");
  setenv("SYCL_PROGRAM_COMPILE_OPTIONS", "-cl-mad-enable", 1);
  EXPECT_EQ(options_of([](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(32)]] {}),
            "-cl-mad-enable -ze-opt-level=1");
  unsetenv("SYCL_PROGRAM_COMPILE_OPTIONS");
  unsetenv("SYCL_PROGRAM_APPEND_COMPILE_OPTIONS");
}

struct WithLargeRegisterFile {
  void operator()(sycl::nd_item<1> /*item*/) const {}
  auto get(sycl::ext::oneapi::experimental::properties_tag /*tag*/) const {
    return sycl::ext::oneapi::experimental::properties{
        sycl::ext::intel::experimental::grf_size<256>};
  }
};

TEST_F(LevelZero, TheLargeRegisterFileIsABuildOption) {
  queue_.parallel_for(sycl::nd_range<1>(32, 32), WithLargeRegisterFile()).wait_and_throw();
  EXPECT_THAT(DriverControls().BuildOptions(), HasSubstr("-ze-opt-large-register-file"));
}

TEST_F(LevelZero, TheEmulatorTakesNoLargerClosureThanTheGpu) {
  using sycl::info::device::max_parameter_size;
  EXPECT_EQ(QueueOn(0).get_device().get_info<max_parameter_size>(),
            queue_.get_device().get_info<max_parameter_size>());
}

TEST_F(LevelZero, KernelQueriesGiveWhatTheDriverCompiled) {
  queue_.parallel_for<class Width>(sycl::nd_range<1>(64, 64), [out = values_](sycl::nd_item<1> it) {
    out[it.get_global_id(0)] = static_cast<int>(it.get_sub_group().get_max_local_range()[0]);
  });
  queue_.wait();
  const sycl::kernel kernel =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue_.get_context())
          .get_kernel(sycl::get_kernel_id<Width>());
  using sycl::info::kernel_device_specific::max_sub_group_size;
  EXPECT_EQ(kernel.get_info<max_sub_group_size>(queue_.get_device()), values_[0]);
  EXPECT_EQ(values_[0], 16);
}

TEST_F(LevelZero, ThreadsShareAKernelButNotItsArguments) {
  {
    std::vector<std::jthread> threads(4);
    for (int part = 0; part < 4; ++part) {
      threads[part] = std::jthread([this, part] {
        sycl::queue queue(queue_.get_device(), sycl::property::queue::in_order());
        for (int round = 0; round < 100; ++round) Add(queue, values_ + part * 250, 250, part);
        queue.wait();
      });
    }
  }
  for (size_t i = 0; i < kCount; ++i) ASSERT_EQ(values_[i], i / 250 * 100) << i;
}

TEST_F(LevelZero, ARoundedGridRunsEachPointOnce) {
  for (const sycl::range<3> range : {sycl::range(1, 1, 257), {3, 5, 7}, {300, 1, 3}, {1, 999, 1}}) {
    std::fill_n(values_, kCount, 0);
    queue_.parallel_for(range, [v = values_](sycl::item<3> it) { ++v[it.get_linear_id()]; }).wait();
    for (size_t i = 0; i < kCount; ++i) ASSERT_EQ(values_[i], i < range.size() ? 1 : 0) << i;
  }
}

TEST_F(LevelZero, AFailedAssertionIsAnAsynchronousError) {
  const auto run = [this](int bad) {
    queue_.parallel_for(kCount, [=](int i) { assert(i != bad); });
    queue_.wait_and_throw();
  };
  EXPECT_THAT([&] { run(500); }, ThrowsMessage<sycl::exception>(
                                     AllOf(HasSubstr("i != bad"), HasSubstr("runtime_test.cc:"))));
  EXPECT_NO_THROW(run(-1));
}

TEST_F(LevelZero, StaticAndDynamicLocalMemoryShareOneLimit) {
  const auto run = [this](size_t bytes) {
    queue_.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<char> dynamic(bytes, handler);
      handler.parallel_for(sycl::nd_range<1>(16, 16), [=, out = values_](sycl::nd_item<1> item) {
        auto& fixed = *sycl::ext::oneapi::group_local_memory<char[4096]>(item.get_group());
        const size_t id = item.get_local_id(0);
        fixed[id * 256] = dynamic[id] = 2;
        sycl::group_barrier(item.get_group());
        out[id] = fixed[(15 - id) * 256] + dynamic[15 - id];
      });
    });
    queue_.wait_and_throw();
  };
  const size_t limit = queue_.get_device().get_info<sycl::info::device::local_mem_size>();
  EXPECT_THAT([&] { run(limit - 1024); }, ThrowsCode(sycl::errc::memory_allocation));
  run(limit - 8192);
  EXPECT_EQ(values_[15], 4);
}

TEST_F(LevelZero, OneDoubleKernelSpoilsNoOtherOnADeviceWithoutFp64) {
  sycl::queue arc = QueueOn(2);
  int* const value = sycl::malloc_shared<int>(1, arc);
  *value = 4;
  EXPECT_THROW(arc.single_task([=] { *value = static_cast<int>(*value * 1.7); }), sycl::exception);
  Add(arc, value, 1, 1).wait_and_throw();
  EXPECT_EQ(*value, 5);
  sycl::free(value, arc);
}

TEST_F(LevelZero, SurvivesRunningOutOfMemory) {
  DriverControls().Fail("zeMemAllocDevice", ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
  EXPECT_EQ(sycl::malloc_device(1, queue_), nullptr);

  DriverControls().Fail("zeMemAllocDevice", ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
  sycl::buffer<int> buffer(kCount);
  const auto fill = [&] {
    queue_.submit(
        [&](sycl::handler& handler) { handler.fill(sycl::accessor(buffer, handler), 6); });
  };
  EXPECT_THAT(fill, ThrowsCode(sycl::errc::memory_allocation));
  fill();
  EXPECT_EQ(sycl::host_accessor(buffer)[kCount - 1], 6);

  DriverControls().Fail("zeCommandListAppendLaunchKernel", ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
  sycl::event failed = Add(queue_, values_, kCount, 1);
  EXPECT_THAT([&] { failed.wait_and_throw(); }, ThrowsCode(sycl::errc::memory_allocation));
  Add(queue_, values_, kCount, 2).wait_and_throw();
  EXPECT_EQ(values_[0], 2);
}

TEST_F(LevelZero, FreeingWithWorkInFlightWaitsForIt) {
  const size_t freed = DriverControls().Calls("zeMemFree");
  int* const memory = sycl::malloc_device<int>(kCount, queue_);
  Add(queue_, memory, kCount, 1);
  sycl::free(memory, queue_);  // The driver aborts if this reaches it early.
  queue_.wait();
  while (DriverControls().Calls("zeMemFree") == freed) std::this_thread::yield();
}

[[noreturn]] void LoseTheDevice() {
  sycl::queue queue = QueueOn(1);
  int* const value = sycl::malloc_device<int>(1, queue);
  DriverControls().Hold(true);
  Add(queue, value, 1, 1);
  DriverControls().LoseDevice();
  try {
    queue.wait_and_throw();
  } catch (const sycl::exception& error) {
    std::cerr << error.what();
  }
  sycl::free(value, queue);
  std::exit(0);
}

TEST(LevelZeroDeathTest, ALostDeviceIsAnAsynchronousError) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(LoseTheDevice(), ::testing::ExitedWithCode(0), "ZE_RESULT_ERROR_DEVICE_LOST");
}

TEST(LevelZeroDeathTest, AbsentHardwareIsAnErrorAndNeverTheEmulator) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto open_queue = [] {
    setenv("ZE_ENABLE_ALT_DRIVERS", "/dev/null", 1);
    setenv("ONEAPI_DEVICE_SELECTOR", "level_zero:gpu", 1);
    try {
      const sycl::queue queue;
    } catch (const sycl::exception& error) {
      std::cerr << error.what();
    }
    std::exit(0);
  };
  EXPECT_EXIT(open_queue(), ::testing::ExitedWithCode(0), "Level Zero: zeInit gave .*no driver");
}

}  // namespace
