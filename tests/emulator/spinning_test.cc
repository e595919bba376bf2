// Work-items that wait for one another, or for the host, in loops over atomics.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <string>
#include <thread>
#include <utility>

#include "emulator/executor/support/sanitizers.h"
#include "emulator/report/reporter.h"
#include "tests/emulator/test_device.h"

namespace syclemu::testing {
namespace {

using namespace std::chrono_literals;
using namespace intrinsics;
using ::testing::HasSubstr;

constexpr const char* kProved = "deadlock: work-items spin on memory that nothing can change";

bool CanProveDeadlocks() { return !emulator::UnderAsan() && !emulator::UnderTsan(); }

class SpinningTest : public ::testing::TestWithParam<std::string_view> {
 protected:
  ~SpinningTest() override { device_->Free(cells_, kCells); }

  static constexpr backend::Allocation kCells = {
      .kind = backend::MemoryKind::kShared, .bytes = 2 * sizeof(int), .alignment = 64};

  emulator::ReportCapture reports_;
  TestDevice device_{{GetParam()}};
  int* const cells_ = new (device_->Allocate(kCells)) int[2]{};
};

INSTANTIATE_TEST_SUITE_P(Settings, SpinningTest,
                         ::testing::Values("SYCLEMU_THREADS=1", "SYCLEMU_THREADS=3",
                                           "SYCLEMU_SCHEDULE=random:5"));

TEST_P(SpinningTest, AnItemFarIntoARangeWaitsForALaterOne) {
  for (int launch = 1; launch <= 3; ++launch) {
    const auto kernel = [cells = cells_, launch](size_t x, size_t y, size_t) {
      if (y == 31 && x == 2) Increment(cells[0]);
      while (y == 30 && x % 100 == 7 && Poll(cells[0]) != launch) {
      }
      Increment(cells[1]);
    };
    EXPECT_EQ(device_.Run(Flat(Size(1000, 40), kernel)), "");
    EXPECT_EQ(std::exchange(cells_[1], 0), 40'000);
  }
}

// The first launch does not wait, so that the second is spread over threads as for any kernel.
TEST_P(SpinningTest, GroupsMayCountOnStartingInOrder) {
  constexpr int kGroups = 4000;
  for (const bool waits : {false, true}) {
    const auto kernel = [done = cells_, arrived = cells_ + 1, waits] {
      const auto pair = static_cast<int>(GroupId(0) / 2 * 2);
      while (waits && Poll(*done) < pair) {
      }
      Increment(*arrived);
      while (waits && Poll(*arrived) < pair + 2) {
      }
      Increment(*done);
    };
    if (GetParam().starts_with("SYCLEMU_SCHEDULE") && waits) break;
    EXPECT_EQ(device_.Run(Grouped(Size(kGroups), Size(1), kernel, 100 << 10)), "");
    EXPECT_EQ(std::exchange(cells_[0], 0) + std::exchange(cells_[1], 0), 2 * kGroups);
  }
}

TEST_P(SpinningTest, AFlagThatNobodySetsIsADeadlock) {
  if (!CanProveDeadlocks()) GTEST_SKIP();
  const auto spin = [cells = cells_] {
    while (Poll(cells[0]) == 0 && Poll(cells[1]) == 0) {
    }
  };
  EXPECT_EQ(device_.Run(Single(spin)), kProved);
  EXPECT_EQ(device_.Run(Grouped(Size(768), Size(256), spin)), kProved);
  EXPECT_THAT(reports_.text(), HasSubstr("error[deadlock]"));
}

TEST_P(SpinningTest, AGlobalBarrierOfTooManyGroupsIsADeadlock) {
  if (!CanProveDeadlocks()) GTEST_SKIP();
  const auto barrier_of = [&](int groups) {
    cells_[0] = 0;
    const auto kernel = [arrived = cells_, groups] {
      if (LocalId(0) == 0) Increment(*arrived);
      while (!Shuffle(Members::WorkGroup(), LocalId(0) == 0 && Poll(*arrived) == groups, 0)) {
      }
    };
    // Each of the 56 subslices has local memory for one such group.
    return device_.Run(Grouped(Size(groups * size_t{2}), Size(2), kernel, 100 << 10));
  };
  EXPECT_EQ(barrier_of(56), "");
  EXPECT_EQ(barrier_of(70), std::string(kProved) +
                                ", and more groups cannot start: the device keeps 56 of them "
                                "resident");
}

TEST_P(SpinningTest, TheHostMayEndTheWait) {
  const std::jthread host([flag = cells_] {
    std::this_thread::sleep_for(500ms);
    Increment(*flag);
  });
  EXPECT_EQ(device_.Run(Single([flag = cells_] {
    while (Poll(*flag) == 0) {
    }
  })),
            "");
}

TEST_P(SpinningTest, TheHostMayWaitForAnotherProcess) {
  auto* const shared = static_cast<sem_t*>(
      mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  sem_init(shared, /*pshared=*/1, 0);
  const pid_t child = fork();
  if (child == 0) {
    usleep(600'000);
    _exit(sem_post(shared));
  }
  const std::jthread host([&] {
    sem_wait(shared);
    munmap(shared, sizeof(sem_t));
    Increment(cells_[0]);
  });
  EXPECT_EQ(device_.Run(Single([flag = cells_] {
    while (Poll(*flag) == 0) {
    }
  })),
            "");
  waitpid(child, nullptr, 0);
}

TEST_P(SpinningTest, ASignalHandlerMayEndTheWait) {
  if (!CanProveDeadlocks()) GTEST_SKIP();
  static int* flag = nullptr;
  flag = cells_;
  std::signal(SIGALRM, [](int) { Increment(*flag); });
  ualarm(600'000, 0);
  EXPECT_EQ(device_.Run(Single([cells = cells_] {
    while (Poll(*cells) == 0) {
    }
  })),
            "");
  std::signal(SIGALRM, SIG_DFL);
}

// The clock stands in for a count that is reached late.
TEST_P(SpinningTest, ALoopThatCountsItsTurnsIsNoDeadlock) {
  static std::chrono::steady_clock::time_point end;
  const auto run = [&](auto kernel) {
    end = std::chrono::steady_clock::now() + 500ms;
    return device_.Run(Single(kernel));
  };
  constexpr auto kIsOver = [](int turns) {
    return turns % 4096 == 0 && std::chrono::steady_clock::now() > end;
  };
  EXPECT_EQ(run([cells = cells_, kIsOver] {
              for (int turns = 1; Poll(cells[0]) == 0 && !kIsOver(turns);) ++turns;
            }),
            "");
  EXPECT_EQ(run([cells = cells_, kIsOver] {
              while (Poll(cells[0]) == 0 && !kIsOver(++cells[1])) {
              }
            }),
            "");
}

}  // namespace
}  // namespace syclemu::testing
