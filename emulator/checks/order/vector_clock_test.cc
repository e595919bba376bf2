#include "emulator/checks/order/vector_clock.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <vector>

namespace syclemu::emulator::checks {
namespace {

TEST(VectorClock, AgreesWithAMap) {
  std::mt19937_64 random(1);
  std::vector<uint64_t> keys(40);
  for (uint64_t& key : keys) key = random() >> (28 + random() % 36);
  std::array<VectorClock, 6> clocks;
  std::array<std::map<uint64_t, uint32_t>, 6> maps;
  for (uint32_t step = 1; step < 2000; ++step) {
    const size_t to = random() % clocks.size();
    const size_t from = random() % clocks.size();
    if (const uint64_t choice = random() % 10; choice < 6) {
      const uint64_t key = keys[random() % keys.size()];
      const uint32_t time = random() % step;
      clocks[to].Raise(key, time);
      maps[to][key] = std::max(maps[to][key], time);
    } else if (choice < 9) {
      clocks[to].Join(clocks[from]);
      for (const auto& [key, time] : maps[from]) maps[to][key] = std::max(maps[to][key], time);
    } else {
      clocks[to] = {};
      maps[to] = {};
    }
    for (const size_t i : {to, from}) {
      for (const uint64_t key : keys) ASSERT_EQ(clocks[i].At(key), maps[i][key]) << step;
    }
  }
}

TEST(VectorClock, AJoinSkipsWhatIsShared) {
  VectorClock large;
  for (uint64_t key = 0; key < 100'000; ++key) large.Raise(key, 1);
  VectorClock later = large;
  later.Raise(777, 2);
  EXPECT_LE(large.Join(later), 5);
  EXPECT_EQ(large.Join(later), 0);
}

}  // namespace
}  // namespace syclemu::emulator::checks
