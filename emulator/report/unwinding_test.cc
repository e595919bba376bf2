#include "emulator/report/unwinding.h"

#include <execinfo.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <span>

namespace syclemu::emulator {
namespace {

// Takes one of two calls at each level, so that many paths end at one depth of the stack.
[[gnu::noinline]] void Descend(int levels, uint32_t path) {
  if (levels != 0) {
    if (path % 2 == 0) Descend(levels - 1, path / 2);
    if (path % 2 == 1) Descend(levels - 1, path / 2);
    return;
  }
  const Backtrace& ours = CaptureBacktrace();
  void* theirs[8];
  ASSERT_EQ(backtrace(theirs, 8), 8);
  // The first few are this function's own, and a sanitizer's.
  const auto caller = std::ranges::find(theirs, __builtin_return_address(0));
  size_t depth = 1;
  for (void* const address : std::span(caller, std::end(theirs))) {
    ASSERT_EQ(ours[depth++] + 1, reinterpret_cast<uintptr_t>(address));
  }
  EXPECT_GT(depth, 5);
}

TEST(CaptureBacktrace, AgreesWithTheCLibraryOnPathsThatRepeat) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) Descend(static_cast<int>(3 + random() % 3), random());
}

}  // namespace
}  // namespace syclemu::emulator
