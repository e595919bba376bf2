#include "runtime/level_zero/transfer_plan.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <random>

namespace syclemu::level_zero {
namespace {

using Bytes = std::vector<std::byte>;

class TransferPlanTest : public ::testing::Test {
 protected:
  size_t Below(size_t limit) { return random_() % limit; }

  Bytes RandomBytes(size_t count) {
    Bytes bytes(count);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random_());
    return bytes;
  }

  backend::Pitches RandomPitches(const backend::Extent& size) {
    const size_t row = size[0] + Below(2);
    return {row, row * size[1] + Below(2)};
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(TransferPlanTest, CopiesAgreeWithALoop) {
  for (int round = 0; round < 2000; ++round) {
    const backend::Extent size = {{1 + Below(5), 1 + Below(3), 1 + Below(3)}};
    const backend::Pitches to = RandomPitches(size);
    const backend::Pitches from = RandomPitches(size);
    const Bytes source = RandomBytes(64);
    Bytes actual = RandomBytes(64);
    Bytes expected = actual;
    for (size_t i = 0; i < size.Product(); ++i) {
      const size_t x = i % size[0];
      const size_t y = i / size[0] % size[1];
      const size_t z = i / size[0] / size[1];
      expected[x + y * to.row + z * to.slice] = source[x + y * from.row + z * from.slice];
    }
    RunOnHost(Plan(backend::Copy{actual.data(), source.data(), size, to, from}));
    ASSERT_EQ(actual, expected) << "round " << round;
  }
}

TEST_F(TransferPlanTest, FillsAgreeWithALoop) {
  for (int round = 0; round < 200; ++round) {
    const Bytes pattern = RandomBytes(1 + Below(round % 10 == 0 ? 20000 : 40));
    const size_t width = pattern.size() * (1 + Below(round % 10 == 1 ? 5000 : 4));
    const size_t height = 1 + Below(6);
    const size_t pitch = width + Below(2);
    Bytes actual(pitch * height + 1);
    Bytes expected = actual;
    for (size_t i = 0; i < width * height; ++i) {
      expected[i / width * pitch + i % width] = pattern[i % pattern.size()];
    }
    RunOnHost(Plan(backend::Fill{actual.data(), pattern, width, height, pitch}, 0));
    ASSERT_TRUE(actual == expected) << "round " << round;
  }
}

TEST_F(TransferPlanTest, TheDeviceFillsOnlyAlignedPowersOfTwo) {
  alignas(64) std::array<std::byte, 256> memory{};
  const auto device_pattern = [&](size_t offset, size_t pattern) {
    const backend::Fill fill{&memory[offset], Bytes(pattern), pattern * 3};
    return Plan(fill, 16).transfers.at(0).pattern_bytes;
  };
  EXPECT_EQ(device_pattern(16, 16), 16);
  EXPECT_EQ(device_pattern(8, 16), 0);
  EXPECT_EQ(device_pattern(0, 12), 0);
  EXPECT_EQ(device_pattern(0, 32), 0);
}

TEST_F(TransferPlanTest, RegionsStayWithin32Bits) {
  constexpr size_t kPitch = size_t{3} << 29;
  void* space = mmap(nullptr, 5 * kPitch, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(space, MAP_FAILED);
  const TransferPlan plan = Plan(backend::Copy{space, "abcde", {{1, 5, 1}}, {kPitch, 0}, {1, 0}});
  ASSERT_EQ(plan.transfers.size(), 3);
  EXPECT_EQ(plan.transfers[1].height, 2);
  EXPECT_EQ(plan.transfers[2].height, 1);
  EXPECT_EQ(plan.transfers[2].to, static_cast<std::byte*>(space) + 4 * kPitch);
  EXPECT_EQ(*plan.transfers[2].from, std::byte{'e'});
  munmap(space, 5 * kPitch);
}

}  // namespace
}  // namespace syclemu::level_zero
