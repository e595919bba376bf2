// The runtime at its extremes: very many commands, huge ranges, scarce memory, and awkward exits.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <malloc.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <future>
#include <iterator>
#include <stdexcept>
#include <thread>

#include "tests/emulator/host_calls.h"

namespace {

using namespace std::chrono_literals;
using testing::ExitedWithCode;

size_t HeapInUse() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

sycl::event BlockUntil(sycl::queue& queue, const std::shared_future<void>& released) {
  return queue.submit([&](sycl::handler& cgh) { cgh.host_task([=] { released.wait(); }); });
}

// Work that grew faster than the number of commands would never end here.
TEST(StressTest, AMillionWaitingCommandsRunAndGiveTheirMemoryBack) {
  for (const bool in_order : {true, false}) {
    sycl::queue queue = in_order ? sycl::queue(sycl::property::queue::in_order()) : sycl::queue();
    int* const count = new (sycl::malloc_shared<int>(1, queue)) int(0);
    const size_t before = HeapInUse();
    {
      std::promise<void> release;
      const sycl::event blocked = BlockUntil(queue, release.get_future());
      for (int i = 0; i < 1'000'000; ++i) {
        queue.single_task(blocked, [=] {
          ++sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*count);
        });
      }
      release.set_value();
      queue.wait();
    }
    EXPECT_EQ(*count, 1'000'000);
    EXPECT_LT(HeapInUse(), before + (4 << 20));
    sycl::free(count, queue);
  }
}

TEST(StressTest, AHundredThousandCommandsShareOneBuffer) {
  sycl::queue queue;
  int value = 0;
  {
    sycl::buffer buffer(&value, sycl::range(1));
    const sycl::host_accessor holds_all_back(buffer);
    for (int i = 0; i < 100'000; ++i) {
      queue.submit([&](sycl::handler& cgh) {
        if (i < 50'000 || i % 2 == 0) {
          const sycl::accessor in(buffer, cgh, sycl::read_only);
          cgh.single_task([=] { static_cast<void>(in[0]); });
        } else {
          const sycl::accessor both(buffer, cgh);
          cgh.single_task([=] { ++both[0]; });
        }
      });
    }
  }
  EXPECT_EQ(value, 25'000);
}

TEST(StressTest, ARangeMayHaveMoreThanTwoToThe32Items) {
  constexpr size_t kRows = (size_t{1} << 16) + 3;
  constexpr size_t kColumns = size_t{1} << 16;
  sycl::queue queue;
  size_t* const last = new (sycl::malloc_shared<size_t>(1, queue)) size_t(0);
  queue
      .parallel_for({kRows, kColumns},
                    [=](sycl::item<2> item) {
                      if (item[0] == kRows - 1 && item[1] == 5) *last = item.get_linear_id();
                    })
      .wait();
  EXPECT_EQ(*last, (kRows - 1) * kColumns + 5);
  sycl::free(last, queue);
}

// Each of these statements runs in a new process, which has not used SYCL yet.
class ProcessDeathTest : public testing::Test {
 protected:
  ProcessDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

  static void ExitWith(bool success) { std::exit(success ? 0 : 3); }

  static bool RunsAKernel(sycl::queue queue = {}) {
    int value = 1;
    {
      sycl::buffer buffer(&value, sycl::range(1));
      queue.submit([&](sycl::handler& cgh) {
        const sycl::accessor both(buffer, cgh);
        cgh.parallel_for(sycl::nd_range<1>(64, 32), [=](sycl::nd_item<1> item) {
          sycl::group_barrier(item.get_group());
          if (item.get_global_id(0) == 63) both[0] += 6;
        });
      });
    }
    return value == 7;
  }
};

TEST_F(ProcessDeathTest, WorkInFlightFinishesBeforeExit) {
  const auto program = [] {
    sycl::queue queue(sycl::property::queue::in_order{});
    int* const value = sycl::malloc_shared<int>(1, queue);
    queue.submit(
        [](sycl::handler& cgh) { cgh.host_task([] { std::this_thread::sleep_for(20ms); }); });
    queue.single_task([=] { *value = 42; });
    queue.submit([=](sycl::handler& cgh) {
      cgh.host_task([=] { std::fprintf(stderr, "saw %d\n", *value); });
    });
    ExitWith(true);
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "saw 42");
}

TEST_F(ProcessDeathTest, WorkBehindAHostAccessorDoesNotHangTheExit) {
  const auto program = [] {
    sycl::buffer<int> buffer(1);
    const sycl::host_accessor never_released(buffer);
    sycl::queue().fill(sycl::accessor(buffer), 1);
    ExitWith(true);
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "");
}

TEST_F(ProcessDeathTest, AHostTaskMayExit) {
  const auto program = [] {
    sycl::queue().submit([](sycl::handler& cgh) { cgh.host_task([] { ExitWith(true); }); }).wait();
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "");
}

TEST_F(ProcessDeathTest, AStaticMayUseSyclAsItDies) {
  struct Late {
    ~Late() { std::fputs(RunsAKernel() ? "ran\n" : "wrong\n", stderr); }
  };
  const auto program = [] {
    static const Late older_than_the_runtime;
    static sycl::queue queue;
    static sycl::buffer<int> buffer(4);
    queue.fill(sycl::accessor(buffer), 1);
    ExitWith(true);
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "ran");
}

TEST_F(ProcessDeathTest, BothSidesOfAForkBeforeFirstUseWork) {
  const auto program = [] {
    const pid_t child = fork();
    const bool ran = RunsAKernel();
    int status = 0;
    ExitWith(ran && (child == 0 || (waitpid(child, &status, 0) == child && status == 0)));
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "");
}

TEST_F(ProcessDeathTest, AnErrorWithoutAHandlerIsNeverLost) {
  const auto program = [](bool asks) {
    auto* const immortal = new sycl::queue;
    immortal->single_task([] { syclemu::ThrowFromKernel("from the kernel"); }).wait();
    if (asks) immortal->throw_asynchronous();
    ExitWith(true);
  };
  EXPECT_DEATH(program(true), "asynchronous error: .*from the kernel");
  EXPECT_DEATH(program(false), "asynchronous error: .*from the kernel");
}

TEST_F(ProcessDeathTest, AllocationsFailCleanlyUnderAMemoryCap) {
  const auto program = [] {
    sycl::queue queue;
    RunsAKernel(queue);
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t cap = pages * getpagesize() + (size_t{512} << 20);
    const rlimit limit = {cap, cap};
    setrlimit(RLIMIT_AS, &limit);

    const bool refused = sycl::malloc_shared(size_t{1} << 30, queue) == nullptr;
    try {
      sycl::buffer<char> buffer(size_t{1} << 30);
      queue.fill(sycl::accessor(buffer), 'x');
    } catch (const sycl::exception& error) {
      std::fputs(error.what(), stderr);
    }
    ExitWith(refused && RunsAKernel(queue));
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "cannot allocate 1073741824 bytes for a buffer");
}

// Gives whether 128 groups of 1024 items each count themselves.
bool CountsLargeGroups(std::chrono::milliseconds pause = 0ms) {
  sycl::queue queue;
  int* const total = new (sycl::malloc_shared<int>(1, queue)) int(0);
  queue.parallel_for(sycl::nd_range<1>(128 << 10, 1024), [=](sycl::nd_item<1> item) {
    const int count = sycl::reduce_over_group(item.get_group(), 1, sycl::plus<>());
    if (!item.get_group().leader()) return;
    syclemu::SleepInKernel(pause);  // Lets other threads take groups.
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*total) += count;
  });
  queue.wait();
  return *total == 128 << 10;
}

// Makes the process's madvise refuse MADV_GUARD_INSTALL, as Linux did before 6.13.
bool RefuseCheapGuards() {
  sock_filter steps[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                         BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_madvise, 0, 3),
                         BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
                         BPF_JUMP(BPF_JMP | BPF_JEQ, 102, 0, 1),
                         BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EINVAL),
                         BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  const sock_fprog filter = {std::size(steps), steps};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

TEST_F(ProcessDeathTest, CostlyGuardsStayInsideTheMappingLimit) {
  const auto program = [] {
    setenv("SYCLEMU_THREADS", "64", 1);
    setenv("SYCLEMU_EXECUTOR", "fibers", 1);
    if (!RefuseCheapGuards() || !CountsLargeGroups(100ms)) ExitWith(false);
    std::ifstream maps("/proc/self/maps");
    const auto mappings = std::count(std::istreambuf_iterator<char>(maps), {}, '\n');
    std::fprintf(stderr, "%td mappings\n", mappings);
    ExitWith(mappings > 30'000 && mappings < 65'530);
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "");
}

TEST_F(ProcessDeathTest, OneCoreIsEnough) {
  const auto program = [] {
    cpu_set_t one = {};
    CPU_SET(sched_getcpu(), &one);
    ExitWith(sched_setaffinity(0, sizeof one, &one) == 0 && RunsAKernel() && CountsLargeGroups());
  };
  EXPECT_EXIT(program(), ExitedWithCode(0), "");
}

TEST_F(ProcessDeathTest, AMalformedSettingIsASyclException) {
  const auto program = [](const char* name, const char* value) {
    setenv(name, value, 1);
    try {
      RunsAKernel();
    } catch (const sycl::exception& error) {
      std::fputs(error.what(), stderr);
      ExitWith(true);
    }
  };
  EXPECT_EXIT(program("SYCLEMU_THREADS", "many"), ExitedWithCode(0), "SYCLEMU_THREADS.*many");
  EXPECT_EXIT(program("SYCL_UR_TRACE", "yes"), ExitedWithCode(0), "SYCL_UR_TRACE");
  EXPECT_EXIT(program("ONEAPI_DEVICE_SELECTOR", "gpu"), ExitedWithCode(0),
              "ONEAPI_DEVICE_SELECTOR");
  EXPECT_EXIT(program("SYCLEMU_TRACE", "/no/such/t.json"), ExitedWithCode(0), "/no/such/t.json");
}

}  // namespace
