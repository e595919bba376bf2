#include "emulator/checks/shadow/shadow.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace syclemu::emulator::checks {
namespace {

constexpr uint32_t kGroupSize = 4;

// Items 0 and 1 of one group read a word, and so does an item of another. After a barrier, item 0
// writes it. Threads can interleave the reads in any way.
TEST(ShadowTest, KeepsAnotherGroupsReadInEveryInterleaving) {
  std::array<uint32_t, 3> readers = {0, 1, kGroupSize};
  do {
    Shadow shadow(64);
    for (const uint32_t item : readers) {
      shadow.Record(
          8, 4, {.command = 1, .item = item},
          [item](const AccessRecord& earlier) { return earlier.item == item; },
          [item](const AccessRecord& earlier) {
            return earlier.item / kGroupSize == item / kGroupSize;
          });
    }
    const AccessRecord race =
        shadow.FindRace(8, 4, {.command = 1, .item = 0, .writes = true},
                        [](const AccessRecord& earlier) { return earlier.item < kGroupSize; });
    EXPECT_EQ(race.item, kGroupSize) << testing::PrintToString(readers);
  } while (std::ranges::next_permutation(readers).found);
}

}  // namespace
}  // namespace syclemu::emulator::checks
