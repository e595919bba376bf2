// Ids, barriers, collectives, local memory and spinning, under each schedule and thread count.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <set>
#include <thread>
#include <vector>

#include "emulator/executor/fibers/fiber.h"
#include "emulator/executor/fibers/group_waits.h"
#include "emulator/executor/launch/kernel_run.h"
#include "emulator/executor/support/poison.h"
#include "tests/emulator/test_device.h"

namespace syclemu::testing {
namespace {

using namespace intrinsics;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Members kGroup = Members::WorkGroup();
constexpr Members kSubGroup = Members::SubGroup();

size_t Linear(size_t (*id)(int), size_t (*size)(int)) {
  return (id(2) * size(1) + id(1)) * size(0) + id(0);
}
size_t LocalIndex() { return Linear(LocalId, LocalSize); }
size_t GroupIndex() { return Linear(GroupId, GroupCount); }

// Does not commute, so it shows the order of the members.
struct Affine {
  uint32_t scale, shift;
  bool operator==(const Affine&) const = default;
};
Affine Then(Affine a, Affine b) { return {a.scale * b.scale, a.shift * b.scale + b.shift}; }
Affine AffineOf(size_t i) { return {static_cast<uint32_t>(2 * i + 3), static_cast<uint32_t>(i)}; }

class WorkGroupTest : public ::testing::TestWithParam<std::vector<std::string_view>> {
 protected:
  TestDevice device_{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Settings, WorkGroupTest,
                         ::testing::ValuesIn<std::vector<std::vector<std::string_view>>>({
                             {"SYCLEMU_THREADS=1"},
                             {"SYCLEMU_THREADS=3"},
                             {"SYCLEMU_THREADS=2", "SYCLEMU_STACK_SIZE=128K",
                              "SYCLEMU_SCHEDULE=reverse"},
                             {"SYCLEMU_THREADS=1", "SYCLEMU_SCHEDULE=random:7"},
                         }));

TEST_P(WorkGroupTest, FlatKernelVisitsEachPointOnce) {
  for (const Extent size : {Size(1), Size(100003), Size(1, 700), Size(37, 41, 43)}) {
    std::vector<int> visits(size.Product());
    EXPECT_EQ(device_.Run(Flat(size,
                               [size, visits = visits.data()](size_t x, size_t y, size_t z) {
                                 ++visits[(z * size[1] + y) * size[0] + x];
                               })),
              "");
    EXPECT_EQ(std::ranges::count(visits, 1), visits.size());
  }
}

TEST_P(WorkGroupTest, EachItemRunsOnceWithItsOwnIdsWhereverTheFirstBarrierFalls) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    const Extent local = Size(random() % 9 + 1, random() % 4 + 1, random() % 3 + 1);
    const Extent groups = Size(random() % 7 + 1, random() % 3 + 1, random() % 2 + 1);
    const Extent global = Size(local[0] * groups[0], local[1] * groups[1], local[2] * groups[2]);
    const size_t first_sub_group = random() % 3;
    std::vector<int> visits(global.Product());
    backend::Launch launch = Grouped<Attributes<16>>(global, local, [=, visits = visits.data()] {
      size_t index = 0;
      for (int axis = 2; axis >= 0; --axis) index = index * global[axis] + GlobalId(axis) - axis;
      ++visits[index];
      if (GroupIndex() % 3 == 1 && SubGroupId() >= first_sub_group) Barrier(kSubGroup);
      if (GroupIndex() % 5 == 4) Barrier(kGroup);
      bool right = SubGroupId() * 16 + SubGroupLane() == LocalIndex();
      for (int axis = 0; axis < 3; ++axis) {
        right &= GlobalId(axis) == GroupId(axis) * local[axis] + LocalId(axis) + axis &&
                 LocalId(axis) < local[axis] && GroupCount(axis) == groups[axis];
      }
      visits[index] += right ? 10 : 0;
    });
    launch.global_offset = {{0, 1, 2}};
    EXPECT_EQ(device_.Run(launch), "");
    EXPECT_THAT(visits, Each(11));
  }
}

TEST_P(WorkGroupTest, TreeSumSeesEachStep) {
  for (const size_t width : {1, 2, 64, 1024}) {
    std::vector<size_t> sums(5);
    const auto kernel = [width, sums = sums.data()] {
      auto* part = reinterpret_cast<size_t*>(LocalMemory());
      part[LocalId(0)] = GlobalId(0);
      for (size_t step = width / 2; step > 0; step /= 2) {
        Barrier(kGroup);
        if (LocalId(0) < step) part[LocalId(0)] += part[LocalId(0) + step];
      }
      if (LocalId(0) == 0) sums[GroupId(0)] = part[0];
    };
    EXPECT_EQ(device_.Run(Grouped(Size(5 * width), Size(width), kernel, width * 8)), "");
    for (size_t g = 0; g < 5; ++g) EXPECT_EQ(sums[g], g * width * width + width * (width - 1) / 2);
  }
}

TEST_P(WorkGroupTest, CollectivesMatchPlainLoops) {
  constexpr size_t kItems = 37;  // The last sub-group has five.
  struct Result {
    Affine reduced, inclusive, exclusive, shuffled;
    bool operator==(const Result&) const = default;
  };
  for (const Members members : {kGroup, kSubGroup, Members::SubGroup(0x5a56)}) {
    const size_t span = members.sub_group ? 16 : kItems;
    const auto is_member = [=](size_t i) {
      return !members.sub_group || (members.lanes >> i % 16 & 1) != 0;
    };
    std::vector<Result> results(kItems);
    const auto kernel = [=, results = results.data()] {
      const size_t i = LocalId(0);
      if (is_member(i)) {
        results[i] = {Reduce(members, AffineOf(i), Then), InclusiveScan(members, AffineOf(i), Then),
                      ExclusiveScan(members, AffineOf(i), Affine{5, 7}, Then),
                      Shuffle(members, AffineOf(i), 1 + i % 2)};
      }
      Barrier(kSubGroup);
    };
    EXPECT_EQ(device_.Run(Grouped<Attributes<16>>(Size(kItems), Size(kItems), kernel)), "");

    for (size_t i = 0; i < kItems; ++i) {
      if (!is_member(i)) continue;
      const size_t first = i / span * span;
      const auto fold = [&](Affine total, size_t end) {
        for (size_t j = first; j < end; ++j)
          total = is_member(j) ? Then(total, AffineOf(j)) : total;
        return total;
      };
      const Result expected = {fold({1, 0}, std::min(first + span, kItems)), fold({1, 0}, i + 1),
                               fold({5, 7}, i), AffineOf(first + 1 + i % 2)};
      EXPECT_EQ(results[i], expected) << i;
    }
  }
}

TEST_P(WorkGroupTest, SubGroupSizeFollowsTheKernel) {
  using Shape = std::array<uint32_t, 4>;
  Shape shape;
  const auto kernel = [&shape] {
    const uint32_t lanes = Reduce(kSubGroup, 1U, std::plus());
    if (LocalId(0) == 39) shape = {SubGroupMaxSize(), SubGroupCount(), SubGroupSize(), lanes};
  };
  device_.Run(Grouped(Size(40), Size(40), kernel));
  EXPECT_THAT(shape, ElementsAre(32, 2, 8, 8));
  device_.Run(Grouped<Attributes<16>>(Size(40), Size(40), kernel));
  EXPECT_THAT(shape, ElementsAre(16, 3, 8, 8));
  device_.Run(Grouped<Esimd>(Size(40), Size(40), kernel));
  EXPECT_THAT(shape, ElementsAre(1, 40, 1, 1));
}

TEST_P(WorkGroupTest, StaticLocalMemoryBelongsToItsSiteAndStartsAsPoison) {
  std::vector<std::array<uint64_t, 5>> seen(6);
  const auto kernel = [seen = seen.data()] {
    auto* first = StaticLocalMemory<uint64_t>(LocalSite::Of([] {}).key, CallSite::Here());
    uint64_t* second[2];
    for (uint64_t*& tile : second)
      tile = StaticLocalMemory<uint64_t>(LocalSite::Of([] {}).key, CallSite::Here());
    const auto offset = [](void* p) { return static_cast<uint32_t>(reinterpret_cast<size_t>(p)); };
    seen[GroupId(0)] = {offset(LocalMemory()), offset(first), offset(second[0]), offset(second[1]),
                        *first};
    *first = 0;
  };
  EXPECT_EQ(device_.Run(Grouped(Size(6), Size(1), kernel)), "");
  EXPECT_THAT(seen, Each(ElementsAre(0, 0, 8, 8, emulator::kPoison)));
  EXPECT_EQ(device_.Run(Grouped(Size(6), Size(1), kernel, 13)), "");
  EXPECT_THAT(seen, Each(ElementsAre(0, 16, 24, 24, emulator::kPoison)));
}

TEST_P(WorkGroupTest, SlmBlocksStackAboveTheReservedPart) {
  std::vector<std::array<uint32_t, 3>> offsets(8);
  const auto kernel = [offsets = offsets.data()] {
    host::ReserveLocalMemory(100, CallSite::Here());
    const uint32_t outer = host::PushLocalMemory(20, CallSite::Here());
    Barrier(kGroup);
    const uint32_t inner = host::PushLocalMemory(8, CallSite::Here());
    host::PopLocalMemory(28);
    offsets[GlobalId(0)] = {outer, inner,
                            static_cast<uint32_t>(host::current_item->group->local_memory_bytes)};
  };
  EXPECT_EQ(device_.Run(Grouped<Esimd>(Size(8), Size(4), kernel)), "");
  EXPECT_THAT(offsets, Each(ElementsAre(100, 120, 128)));
}

TEST_P(WorkGroupTest, ErrorsEndTheKernelAndLeaveTheQueueUsable) {
  for (const size_t culprit : {0, 5, 127}) {
    EXPECT_EQ(device_.Run(Grouped(Size(128), Size(32),
                                  [culprit] {
                                    Barrier(kGroup);
                                    if (GlobalId(0) == culprit) throw std::runtime_error("thrown");
                                    Barrier(kGroup);
                                  })),
              "thrown");
    EXPECT_THAT(device_.Run(Grouped(
                    Size(128), Size(32),
                    [culprit]() noexcept {
                      Barrier(kGroup);
                      if (GlobalId(0) == culprit)
                        StaticLocalMemory<char[73]>(LocalSite::Of([] {}).key, CallSite::Here());
                    },
                    131008)),
                HasSubstr("needs 131081 bytes of local memory, but the device has 131072"));
    int arrivals = 0;
    EXPECT_EQ(device_.Run(Grouped(Size(128), Size(32),
                                  [&arrivals] {
                                    Barrier(kGroup);
                                    Increment(arrivals);
                                  })),
              "");
    EXPECT_EQ(arrivals, 128);
  }
}

TEST_P(WorkGroupTest, ItemsWaitUntilTheirTurnInGroupStorage) {
  std::vector<size_t> turns(24);
  const auto kernel = [turns = turns.data()] {
    static constexpr char kKey = 0;
    size_t& done = *static_cast<size_t*>(emulator::GroupStorage(&kKey, sizeof(size_t)));
    emulator::WaitUntil([&] { return done == 7 - LocalId(0); }, "its turn", CallSite::Here());
    turns[GlobalId(0)] = done++;
  };
  EXPECT_EQ(device_.Run(Grouped(Size(24), Size(8), kernel)), "");
  for (size_t i = 0; i < 24; ++i) EXPECT_EQ(turns[i], 7 - i % 8);
}

TEST_P(WorkGroupTest, SpinningItemsLetLaterOnesRun) {
  int done = 0;
  const auto take_turn = [&done](size_t id) {
    while (Poll(done) != static_cast<int>(47 - id)) {
    }
    Increment(done);
  };
  EXPECT_EQ(device_.Run(Grouped(Size(48), Size(8), [=] { take_turn(GlobalId(0)); })), "");
  EXPECT_EQ(std::exchange(done, 0), 48);
  for (int launch = 0; launch < 2; ++launch) {
    EXPECT_EQ(device_.Run(Flat(Size(48), [=](size_t x, size_t, size_t) { take_turn(x); })), "");
    EXPECT_EQ(std::exchange(done, 0), 48);
  }
}

TEST_P(WorkGroupTest, ResidentGroupsMeetAtAGlobalBarrier) {
  constexpr int kGroups = 50;
  int arrived = 0;
  std::vector<size_t> kept(kGroups * 4);
  const auto kernel = [&arrived, kept = kept.data()] {
    auto* mine = reinterpret_cast<size_t*>(LocalMemory());
    if (LocalId(0) == 0) {
      *mine = GroupId(0);
      Increment(arrived);
    }
    // Only one item polls, and only once between barriers.
    while (!Shuffle(kGroup, LocalId(0) == 0 && Poll(arrived) == kGroups, 0)) {
    }
    kept[GlobalId(0)] = *mine;
  };
  EXPECT_EQ(device_.Run(Grouped(Size(kGroups * 4), Size(4), kernel, 8)), "");
  for (size_t i = 0; i < kept.size(); ++i) EXPECT_EQ(kept[i], i / 4);
}

TEST_P(WorkGroupTest, AFailureEndsGroupsThatSpin) {
  const int never = 0;
  EXPECT_EQ(device_.Run(Grouped(Size(16), Size(2),
                                [&never] {
                                  if (GlobalId(0) == 9) throw std::runtime_error("thrown");
                                  while (Poll(never) == 0) {
                                  }
                                })),
            "thrown");
}

TEST(FiberUseTest, FibersAreMadeOnlyWhenNeededAndThenReused) {
  // On a new thread, which has no fibers yet.
  std::thread([] {
    const emulator::Machine machine = {TestDevice()->description(), 1, 0, {}};
    const auto fibers_made_by = [&](auto kernel) {
      const uint64_t before = emulator::Fiber::CreatedCount();
      const backend::Launch launch = Grouped(Size(4096), Size(256), kernel, 64);
      EXPECT_EQ(emulator::KernelRun(launch, machine, 0).Run(), nullptr);
      return emulator::Fiber::CreatedCount() - before;
    };
    const int flag = 0;
    EXPECT_EQ(fibers_made_by([&flag] { Poll(flag); }), 0);
    EXPECT_EQ(fibers_made_by([] { Barrier(kSubGroup); }), 32);
    EXPECT_EQ(fibers_made_by([] { Barrier(kGroup); }), 255 - 32);
    EXPECT_EQ(fibers_made_by([] { Barrier(kGroup); }), 0);
  }).join();
}

std::vector<size_t> ItemOrder(std::string_view schedule) {
  std::vector<size_t> order;
  TestDevice({"SYCLEMU_THREADS=1", schedule}).Run(Grouped(Size(6), Size(3), [&order] {
    order.push_back(GlobalId(0));
    Barrier(kGroup);
    order.push_back(GlobalId(0));
  }));
  return order;
}

TEST(ScheduleTest, OrdersItemsAndGroups) {
  EXPECT_THAT(ItemOrder("SYCLEMU_SCHEDULE=forward"),
              ElementsAre(0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5));
  EXPECT_THAT(ItemOrder("SYCLEMU_SCHEDULE=reverse"),
              ElementsAre(5, 4, 3, 5, 4, 3, 2, 1, 0, 2, 1, 0));
  std::set<std::vector<size_t>> orders;
  for (int seed = 0; seed < 8; ++seed) {
    const std::string schedule = "SYCLEMU_SCHEDULE=random:" + std::to_string(seed);
    EXPECT_EQ(ItemOrder(schedule), ItemOrder(schedule));
    orders.insert(ItemOrder(schedule));
  }
  EXPECT_GE(orders.size(), 7);
}

thread_local size_t private_global = 0;

// In a process of its own, since registering changes how every later switch is made.
TEST(PrivateGlobalDeathTest, EachItemKeepsItsOwn) {
  const auto run = [] {
    host::RegisterPrivateGlobal([]() -> void* { return &private_global; }, sizeof private_global);
    int kept = 0;
    TestDevice().Run(Grouped<Esimd>(Size(16), Size(8), [&kept] {
      private_global = GlobalId(0);
      Barrier(kGroup);
      if (private_global == GlobalId(0)) Increment(kept);
    }));
    _exit(kept);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run(), ::testing::ExitedWithCode(16), "");
}

}  // namespace
}  // namespace syclemu::testing
