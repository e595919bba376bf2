#include "emulator/poisoning.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "emulator/executor/support/poison.h"
#include "emulator/transfer.h"

namespace syclemu::emulator {
namespace {

constexpr size_t kBytes = size_t{64} << 10;
using Bytes = std::vector<std::byte>;

template <class Command>
void Execute(const Command& command) {
  const PoisonSettled settled(command);
  Transfer(command, 1);
}

void RunKernel() { const PoisonSettled settled(backend::Launch{}); }

TEST(Poisoning, CommandsSeeWhatEagerPoisonWouldGive) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Bytes memory(kBytes);
    Bytes eager(kBytes);
    PoisonBeforeUse(memory.data(), kBytes);
    Poison(eager.data(), kBytes);
    for (size_t begin = 0, fills = random() % 4; fills != 0; --fills) {
      if (random() % 4 == 0) begin = random() % 1000;
      const size_t width = 1 + random() % 5000;
      const size_t height = 1 + random() % 2;
      const size_t pitch = width + random() % 2;
      Execute(backend::Fill{&memory[begin], {std::byte{7}}, width, height, pitch});
      Transfer(backend::Fill{&eager[begin], {std::byte{7}}, width, height, pitch}, 1);
      begin += width * height;
    }
    Bytes seen(kBytes);
    if (round % 2 == 0) {
      Execute(backend::Copy{seen.data(), memory.data(), {{kBytes, 1, 1}}});
    } else {
      RunKernel();
      seen = memory;
    }
    ASSERT_TRUE(seen == eager) << round;
  }
}

TEST(Poisoning, MemoryForARunningKernelDoesNotWait) {
  const PoisonSettled running(backend::Launch{});
  Bytes memory(kBytes);
  PoisonBeforeUse(memory.data(), kBytes);
  EXPECT_TRUE(HoldsPoison(memory.data(), kBytes));
}

TEST(Poisoning, SparesWhatWasFreedAndWhatTheHostWrote) {
  Bytes freed(kBytes);
  Bytes written(kBytes);
  PoisonBeforeUse(freed.data(), kBytes);
  PoisonBeforeUse(written.data(), kBytes);
  CancelPoison(freed.data(), kBytes);
  std::ranges::fill(written, std::byte{1});
  RunKernel();
  EXPECT_EQ(freed.back(), std::byte{0});
  EXPECT_EQ(written.back(), std::byte{1});
}

}  // namespace
}  // namespace syclemu::emulator
