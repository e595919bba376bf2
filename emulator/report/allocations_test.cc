#include "emulator/report/allocations.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <thread>

namespace syclemu::emulator {
namespace {

TEST(RoomAt, FollowsBlocksThatComeAndGoOnAnyThread) {
  constexpr size_t kSlotBytes = 8;
  std::array<char, 6 * kSlotBytes> memory;
  std::array<size_t, 6> sizes = {};  // Of the block at the start of each slot.
  std::mt19937 random(1);
  for (int step = 0; step < 2000; ++step) {
    const size_t slot = random() % sizes.size();
    const auto toggle = [&] {
      const char* const start = &memory[slot * kSlotBytes];
      sizes[slot] = sizes[slot] == 0 ? 1 + random() % kSlotBytes : 0;
      if (sizes[slot] == 0) return RemoveBlock(start);
      AddBlock({reinterpret_cast<uintptr_t>(start), {backend::MemoryKind::kHost, sizes[slot], 1}});
    };
    step % 8 == 0 ? std::thread(toggle).join() : toggle();
    for (int probe = 0; probe < 4; ++probe) {
      const size_t at = random() % memory.size();
      const size_t size = sizes[at / kSlotBytes];
      ASSERT_EQ(RoomAt(&memory[at]), at % kSlotBytes < size ? size - at % kSlotBytes : SIZE_MAX);
    }
  }
}

}  // namespace
}  // namespace syclemu::emulator
