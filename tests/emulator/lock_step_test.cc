// The lanes of a sub-group run together, as on Intel's GPUs. Each kernel leaves out barriers that
// SYCL asks for, and is compared with a loop that runs one statement for all lanes before the next.
#include <gtest/gtest.h>

#include <array>
#include <numeric>
#include <random>
#include <sycl/sycl.hpp>
#include <vector>

namespace {

constexpr int kLanes = 16;
constexpr int kItems = 3 * kLanes;
using Cells = std::array<int, kLanes>;

// Runs `lane_code(cells, lane)` on local memory that starts as `cells`, in every sub-group.
template <class LaneCode>
void ExpectCells(const Cells& cells, LaneCode lane_code, const Cells& expected) {
  sycl::queue queue;
  int* const out = sycl::malloc_shared<int>(2 * kItems, queue);
  queue
      .submit([&](sycl::handler& cgh) {
        const sycl::local_accessor<int> tile(kItems, cgh);
        cgh.parallel_for(sycl::nd_range<1>(2 * kItems, kItems),
                         [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(kLanes)]] {
                           const int id = item.get_local_id(0);
                           tile[id] = cells[id % kLanes];
                           lane_code(&tile[id - id % kLanes], id % kLanes);
                           out[item.get_global_id(0)] = tile[id];
                         });
      })
      .wait();
  for (int i = 0; i < 2 * kItems; ++i) ASSERT_EQ(out[i], expected[i % kLanes]) << "item " << i;
  sycl::free(out, queue);
}

Cells Squares() {
  Cells cells;
  for (int lane = 0; lane < kLanes; ++lane) cells[lane] = lane * lane + 1;
  return cells;
}

void AddTo(int& to, const int& from) { to += from; }

TEST(LockStep, AScanReadsBeforeItWrites) {
  Cells expected = Squares();
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  const auto scan = [](int* cells, int lane) {
    for (int gap = 1; gap < kLanes; gap *= 2) {
      if (lane >= gap) AddTo(cells[lane], cells[lane - gap]);
    }
  };
  ExpectCells(Squares(), scan, expected);
}

TEST(LockStep, TheLastLaneWritesBeforeTheFirstReads) {
  Cells expected;
  expected.fill(77);
  const auto broadcast = [](int* cells, int lane) {
    if (lane == kLanes - 1) cells[3] = 77;
    const int value = cells[3];
    cells[lane] = value;
  };
  ExpectCells(Squares(), broadcast, expected);
}

TEST(LockStep, LanesThatLeaveALoopWaitForTheOthers) {
  Cells expected;
  for (int lane = 0; lane < kLanes; ++lane) expected[lane] = Squares()[15 - lane] + 15 - lane;
  const auto count_then_mirror = [](int* cells, int lane) {
    for (int i = 0; i < lane; ++i) ++cells[lane];
    const int mirrored = cells[kLanes - 1 - lane];
    cells[lane] = mirrored;
  };
  ExpectCells(Squares(), count_then_mirror, expected);
}

TEST(LockStep, VolatileGlobalMemoryToo) {
  sycl::queue queue;
  int* const cells = sycl::malloc_shared<int>(kLanes, queue);
  std::iota(cells, cells + kLanes, 0);
  queue
      .parallel_for(sycl::nd_range<1>(kLanes, kLanes),
                    [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(kLanes)]] {
                      volatile int* const shared = cells;
                      const int lane = item.get_local_id(0);
                      shared[lane] = shared[(lane + 1) % kLanes];
                    })
      .wait();
  for (int lane = 0; lane < kLanes; ++lane) EXPECT_EQ(cells[lane], (lane + 1) % kLanes);
  sycl::free(cells, queue);
}

// In each round a random set of lanes takes each of two branches, and some leave early.
TEST(LockStep, RandomDivergenceMatchesAStatementByStatementLoop) {
  constexpr int kRounds = 6;
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::array<unsigned, kRounds> adds, scales, shifts;
    for (auto* choices : {&adds, &scales, &shifts}) {
      for (unsigned& choice : *choices) choice = random();
    }
    const auto rounds_of = [=](int lane) { return static_cast<int>(adds[0] >> lane & 3) + 3; };
    Cells expected = Squares();
    for (int round = 0; round < kRounds; ++round) {
      const auto statement = [&](unsigned mask, auto value_of) {
        const Cells before = expected;
        for (int lane = 0; lane < kLanes; ++lane) {
          if (round >= rounds_of(lane) || (mask >> lane & 1) == 0) continue;
          expected[lane] = value_of(before[lane], before[(lane + shifts[round] % 7) % kLanes]);
        }
      };
      statement(adds[round], [](int own, int other) { return own + other; });
      statement(scales[round], [](int own, int other) { return (own * 3) ^ other; });
    }
    const auto lane_code = [=](int* cells, int lane) {
      for (int round = 0; round < rounds_of(lane); ++round) {
        const int other = (lane + shifts[round] % 7) % kLanes;
        if ((adds[round] >> lane & 1) != 0) AddTo(cells[lane], cells[other]);
        if ((scales[round] >> lane & 1) != 0) cells[lane] = (cells[lane] * 3) ^ cells[other];
      }
    };
    ExpectCells(Squares(), lane_code, expected);
  }
}

}  // namespace
