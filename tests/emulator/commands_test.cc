// Memory, copies and fills, and when and where commands run.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>
#include <set>
#include <thread>
#include <vector>

#include "tests/emulator/test_device.h"

namespace syclemu::testing {
namespace {

using backend::Allocation;
using backend::MemoryKind;
using ::testing::Each;
using ::testing::ElementsAre;

std::vector<std::byte> RandomBytes(size_t count, std::mt19937& random) {
  std::vector<std::byte> bytes(count);
  const uint32_t seed = random();
  std::byte* data = bytes.data();
  for (size_t i = 0; i < count; ++i)
    data[i] = static_cast<std::byte>((i + seed) * 2654435761 >> 13);
  return bytes;
}

void AwaitWithoutHelping(const EventPtr& event) {
  while (!event->complete()) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

TEST(MemoryTest, DeviceMemoryIsAlignedPoison) {
  const TestDevice device;
  for (const Allocation request :
       {Allocation{MemoryKind::kDevice, 12, 64}, Allocation{MemoryKind::kDevice, 5000, 8192},
        Allocation{MemoryKind::kDevice, (100 << 20) + 4, 1 << 24}}) {
    auto* memory = static_cast<float*>(device->Allocate(request));
    ASSERT_NE(memory, nullptr);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % request.alignment, 0);
    EXPECT_TRUE(std::isnan(memory[0]) && std::isnan(memory[request.bytes / 4 - 1]));
    device->Free(memory, request);
  }
}

TEST(MemoryTest, AHugeAllocationCommitsOnlyWhatIsTouched) {
  const auto resident_pages = [] {
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages;
  };
  const TestDevice device;
  const size_t before = resident_pages();
  const Allocation request = {MemoryKind::kDevice, size_t{1} << 30, 64};
  auto* memory = static_cast<float*>(device->Allocate(request));
  ASSERT_NE(memory, nullptr);
  memory[0] = 1;
  EXPECT_TRUE(std::isnan(memory[1 << 21]));  // The same place in the next view of the poison.
  EXPECT_LT(resident_pages(), before + (32 << 20) / getpagesize());
  device->Free(memory, request);
}

TEST(MemoryTest, RunsOutAtTheProfilesLimit) {
  const std::string path = ::testing::TempDir() + "small.json";
  std::ofstream(path) << R"({"format": 1, "base": "pvc", "global_memory_bytes": 1000})";
  const TestDevice device({"SYCLEMU_DEVICE=" + path});
  const Allocation shared = {MemoryKind::kShared, 600, 64};
  const Allocation host = {MemoryKind::kHost, 6000, 64};
  void* first = device->Allocate(shared);
  EXPECT_EQ(device->Allocate(shared), nullptr);
  device->Free(first, shared);
  for (const Allocation& request : {shared, host}) {
    void* memory = device->Allocate(request);
    EXPECT_NE(memory, nullptr);
    device->Free(memory, request);
  }
  EXPECT_EQ(device->Allocate({MemoryKind::kHost, SIZE_MAX - 1, 64}), nullptr);
}

// The last rounds are large enough to be threaded.
TEST(TransferTest, CopiesMatchAPlainLoop) {
  TestDevice device({"SYCLEMU_THREADS=3"});
  std::mt19937 random(1);
  for (int round = 0; round < 103; ++round) {
    const Extent size = round < 100 ? Size(random() % 40 + 1, random() % 5 + 1, random() % 3 + 1)
                                    : Size(120001, 5, 3);
    const auto pitches = [&] {
      const size_t row = size[0] + random() % 2 * 7;
      return backend::Pitches{row, row * size[1] + random() % 2 * 11};
    };
    const backend::Pitches to = pitches();
    const backend::Pitches from = pitches();
    const std::vector<std::byte> source = RandomBytes(from.slice * size[2], random);
    std::vector<std::byte> actual = RandomBytes(to.slice * size[2], random);
    std::vector<std::byte> expected = actual;
    for (size_t z = 0; z < size[2]; ++z) {
      for (size_t y = 0; y < size[1]; ++y) {
        std::copy_n(&source[z * from.slice + y * from.row], size[0],
                    &expected[z * to.slice + y * to.row]);
      }
    }
    device.Run(backend::Copy{actual.data(), source.data(), size, to, from});
    EXPECT_TRUE(actual == expected) << round;
  }
}

TEST(TransferTest, FillsMatchAPlainLoop) {
  TestDevice device({"SYCLEMU_THREADS=3"});
  std::mt19937 random(2);
  for (int round = 0; round < 104; ++round) {
    const std::vector<std::byte> pattern =
        RandomBytes(round % 4 == 0 ? 1 : random() % 37 + 1, random);
    const size_t width =
        pattern.size() * (round < 100 ? random() % 400 + 1 : 600000 / pattern.size());
    const size_t height = round < 100 ? random() % 4 + 1 : 3;
    const size_t pitch = width + random() % 2 * 5;
    std::vector<std::byte> actual = RandomBytes(pitch * height, random);
    std::vector<std::byte> expected = actual;
    for (size_t y = 0; y < height; ++y) {
      for (size_t x = 0; x < width; x += pattern.size()) {
        std::ranges::copy(pattern, &expected[y * pitch + x]);
      }
    }
    device.Run(backend::Fill{actual.data(), pattern, width, height, pitch});
    EXPECT_TRUE(actual == expected) << round;
  }
}

TEST(DispatchTest, WorkProceedsWithoutAWaitAlsoAfterAPause) {
  for (const char* schedule : {"SYCLEMU_SCHEDULE=forward", "SYCLEMU_SCHEDULE=reverse"}) {
    TestDevice device({schedule});
    int count = 0;
    for (int round = 1; round <= 2; ++round) {
      EventPtr last = device.Submit(backend::Marker{});
      for (int i = 0; i < 100; ++i) last = device.Submit(Single([&count] { ++count; }), {last});
      AwaitWithoutHelping(last);
      EXPECT_EQ(count, 100 * round);
      EXPECT_TRUE(last->times().submitted <= last->times().started &&
                  last->times().started <= last->times().ended);
      std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
  }
}

TEST(DispatchTest, AWaiterRunsItsOwnWorkAndNoOther) {
  TestDevice device;
  int release = 0;
  const EventPtr unrelated = device.Submit(Single([&release] {
    while (Poll(release) == 0) {
    }
  }));
  int ran_here = 0;
  for (int i = 0; i < 100; ++i) {
    device.Run(Single([&, me = std::this_thread::get_id()] {
      ran_here += me == std::this_thread::get_id() ? 1 : 0;
    }));
  }
  EXPECT_GT(ran_here, 0);
  Increment(release);
  unrelated->Wait();
}

TEST(DispatchTest, KernelsThatWaitForEachOtherAllStart) {
  TestDevice device({"SYCLEMU_THREADS=1"});
  int arrived = 0;
  std::vector<EventPtr> events;
  events.reserve(3);
  for (int i = 0; i < 3; ++i) {
    events.push_back(device.Submit(Single([&arrived] {
      Increment(arrived);
      while (Poll(arrived) != 3) {
      }
    })));
  }
  for (const EventPtr& event : events) event->Wait();
  EXPECT_EQ(arrived, 3);
}

TEST(DispatchTest, RandomGraphsFromManyThreadsKeepTheirDependencies) {
  TestDevice device;
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (int seed = 0; seed < 8; ++seed) {
    threads.emplace_back([&device, seed] {
      std::mt19937 random(seed);
      constexpr size_t kCount = 300;
      std::vector<size_t> actual(kCount, 1);
      std::vector<size_t> expected(kCount, 1);
      std::vector<EventPtr> events = {device.Submit(backend::Marker{})};
      for (size_t i = 1; i < kCount; ++i) {
        const size_t a = random() % i;
        const size_t b = random() % i;
        expected[i] = expected[a] * 3 + expected[b];
        events.push_back(device.Submit(Single([=, v = actual.data()] { v[i] = v[a] * 3 + v[b]; }),
                                       {events[a], events[b]}));
        if (random() % 16 == 0) events[random() % i]->Wait();
      }
      for (const EventPtr& event : events) event->Wait();
      EXPECT_EQ(actual, expected);
    });
  }
}

TEST(DispatchTest, TheScheduleOrdersIndependentCommands) {
  const auto order_under = [](const std::string& schedule) {
    TestDevice device({"SYCLEMU_THREADS=1", "SYCLEMU_SCHEDULE=" + schedule});
    std::vector<int> order;
    const auto submit = [&](int i) {
      return device.Submit(Single([&, i] { order.push_back(i); }));
    };
    device.Submit(backend::Marker{}, {submit(0), submit(1), submit(2), submit(3)})->Wait();
    return order;
  };
  EXPECT_THAT(order_under("reverse"), ElementsAre(3, 2, 1, 0));
  std::set<std::vector<int>> orders;
  for (const char* schedule : {"random:1", "random:2", "random:3", "random:4"}) {
    EXPECT_EQ(order_under(schedule), order_under(schedule));
    orders.insert(order_under(schedule));
  }
  EXPECT_GT(orders.size(), 1);
}

TEST(DispatchTest, ASeedReplaysWhateverTheTiming) {
  const auto order_with = [](std::chrono::milliseconds pause) {
    TestDevice device({"SYCLEMU_THREADS=1", "SYCLEMU_SCHEDULE=random:7"});
    std::vector<int> order;
    std::vector<EventPtr> events;
    for (int i = 0; i < 8; ++i) {
      if (i == 3) std::this_thread::sleep_for(pause);
      events.push_back(device.Submit(Single([&order, i] { order.push_back(i); })));
    }
    for (const EventPtr& event : events) event->Wait();
    return order;
  };
  EXPECT_EQ(order_with(std::chrono::milliseconds(0)), order_with(std::chrono::milliseconds(200)));
}

TEST(DispatchTest, ALongKernelUsesSeveralThreads) {
  TestDevice device({"SYCLEMU_THREADS=2"});
  std::vector<std::thread::id> runners(64);
  device.Run(Grouped(Size(64), Size(1), [runners = runners.data()] {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    runners[intrinsics::GroupId(0)] = std::this_thread::get_id();
  }));
  EXPECT_EQ(std::set(runners.begin(), runners.end()).size(), 2);
}

TEST(DispatchTest, TheLargestGroupsOnManyThreadsStayInsideTheMappingLimit) {
  TestDevice device({"SYCLEMU_THREADS=64"});
  std::vector<int> sums(128);
  EXPECT_EQ(device.Run(Grouped(Size(128 * 1024), Size(1024),
                               [sums = sums.data()] {
                                 using namespace intrinsics;
                                 sums[GroupId(0)] = Reduce(Members::WorkGroup(), 1, std::plus());
                               })),
            "");
  EXPECT_THAT(sums, Each(1024));
}

TEST(DispatchDeathTest, AForkedChildGetsThreadsOfItsOwn) {
  TestDevice device;
  AwaitWithoutHelping(device.Submit(backend::Marker{}));
  const auto in_child = [&device] {
    int status = 0;
    AwaitWithoutHelping(device.Submit(Single([&status] { status = 7; })));
    _exit(status);
  };
  EXPECT_EXIT(in_child(), ::testing::ExitedWithCode(7), "");
}

}  // namespace
}  // namespace syclemu::testing
