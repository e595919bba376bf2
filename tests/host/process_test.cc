// What a host program may do around its kernels: change floating-point modes, fork, and run under
// Valgrind.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>
#include <xmmintrin.h>

#include <bit>
#include <cfenv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <future>
#include <span>
#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>

namespace {

using testing::ExitedWithCode;

constexpr size_t kItems = 1 << 13;  // Enough to be spread over threads.

// Gives whether each item got these bits, on a fiber and on whichever thread ran it.
bool EveryQuotientIs(uint32_t bits, float dividend, float divisor) {
  sycl::queue queue;
  auto* const quotients = sycl::malloc_shared<float>(kItems, queue);
  queue
      .parallel_for(sycl::nd_range<1>(kItems, 16),
                    [=](sycl::nd_item<1> item) {
                      sycl::group_barrier(item.get_group());
                      quotients[item.get_global_id(0)] = dividend / divisor;
                    })
      .wait();
  bool right = true;
  for (const float quotient : std::span(quotients, kItems)) {
    right = right && std::bit_cast<uint32_t>(quotient) == bits;
  }
  sycl::free(quotients, queue);
  return right;
}

// The bits are IEEE 754's, rounded to nearest.
bool KernelsComputeAsTheGpu() {
  return EveryQuotientIs(0x3eaaaaab, 1, 3) && EveryQuotientIs(0x7f800000, 1, 0) &&
         EveryQuotientIs(0x00000200, 0x1p-139F, 2);
}

class FloatModeTest : public testing::Test {
 protected:
  ~FloatModeTest() override { std::fesetenv(FE_DFL_ENV); }
};

// This comes first, so that the runtime's threads start in the wrong mode too.
TEST_F(FloatModeTest, KernelsIgnoreTheHostsRoundingAndTraps) {
  std::fesetround(FE_DOWNWARD);
  feenableexcept(FE_DIVBYZERO | FE_UNDERFLOW);
  EXPECT_TRUE(KernelsComputeAsTheGpu());
  EXPECT_EQ(std::fegetround(), FE_DOWNWARD);
  EXPECT_EQ(fegetexcept(), FE_DIVBYZERO | FE_UNDERFLOW);
}

TEST_F(FloatModeTest, KernelsKeepDenormalsThatTheHostFlushes) {
  constexpr unsigned kFlushInputsAndResults = 0x8040;
  _mm_setcsr(_mm_getcsr() | kFlushInputsAndResults);
  EXPECT_TRUE(KernelsComputeAsTheGpu());
  EXPECT_EQ(_mm_getcsr() & kFlushInputsAndResults, kFlushInputsAndResults);
}

TEST_F(FloatModeTest, KernelsRaiseNoFlagOfTheHosts) {
  std::feclearexcept(FE_ALL_EXCEPT);
  EXPECT_TRUE(KernelsComputeAsTheGpu());
  EXPECT_EQ(std::fetestexcept(FE_DIVBYZERO), 0);
}

void RunOnHost(sycl::queue& queue, const std::function<void()>& task) {
  queue.submit([&](sycl::handler& cgh) { cgh.host_task([task] { task(); }); });
}

// ThreadSanitizer does not support new threads in the child of a threaded process.
#ifndef __SANITIZE_THREAD__

TEST(Fork, AChildGoesOnWithAnIdleQueue) {
  sycl::queue queue;
  for (int round = 0; round < 5; ++round) {
    int tasks = 0;
    RunOnHost(queue, [&] { ++tasks; });
    queue.wait();
    ASSERT_TRUE(KernelsComputeAsTheGpu());
    const auto child = [&] {
      alarm(30);
      RunOnHost(queue, [&] { ++tasks; });
      queue.wait();
      const bool works = tasks == 2 && KernelsComputeAsTheGpu();
      RunOnHost(queue, [] { std::fputs("finished at exit", stderr); });
      std::exit(works ? 0 : 1);
    };
    EXPECT_EXIT(child(), ExitedWithCode(0), "finished at exit");
  }
}

TEST(Fork, AChildLeavesEarlierErrorsToItsParent) {
  sycl::queue queue([](const sycl::exception_list&) { throw std::runtime_error("delivered"); });
  RunOnHost(queue, [] { throw std::runtime_error("the parent's"); });
  queue.wait();
  EXPECT_EXIT((queue.wait_and_throw(), std::exit(0)), ExitedWithCode(0), "^$");
  EXPECT_THROW(queue.throw_asynchronous(), std::runtime_error);
}

TEST(Fork, WithWorkInFlightTheChildGetsAnError) {
  sycl::queue queue;
  sycl::buffer<int> buffer(1);
  std::promise<void> go;
  sycl::event blocked = queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([may_end = go.get_future().share()] { may_end.wait(); });
  });
  const std::function<void()> uses[] = {
      [&] { queue.wait(); },
      [&] { blocked.wait(); },
      [&] { RunOnHost(queue, [] {}); },
      [&] { buffer.get_host_access(); },
      [&] { sycl::malloc_shared(4, queue); },
  };
  for (const std::function<void()>& use : uses) {
    const auto child = [&] {
      alarm(30);
      try {
        use();
      } catch (const sycl::exception& error) {
        std::fputs(error.what(), stderr);
      }
      std::exit(0);
    };
    EXPECT_EXIT(child(), ExitedWithCode(0), "forked while SYCL commands were in flight");
  }
  go.set_value();
  queue.wait_and_throw();
}

#endif

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

// NOLINTBEGIN(bugprone-command-processor): the commands are our own.
TEST(Valgrind, FindsNoErrorInBarrierKernels) {
  if (std::system("valgrind --version >/dev/null 2>&1") != 0) GTEST_SKIP() << "no valgrind on PATH";
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  const std::string command =
      "env -i SYCLEMU_THREADS=2 \"$(command -v valgrind)\" --quiet --error-exitcode=9 "
      "--suppressions=tests/host/valgrind.supp '" +
      self + "' --gtest_filter='*RaiseNoFlag*'";
  EXPECT_EQ(std::system(command.c_str()), 0);
}
// NOLINTEND(bugprone-command-processor)

#endif

}  // namespace
