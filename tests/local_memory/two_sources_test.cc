// On the emulator only: each SPIR-V module has local memory of its own.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/local_memory/results.h"
#include "tests/local_memory/shared_tiles.h"

namespace {

using ::testing::ElementsAre;

TEST(LocalMemorySites, AnInlineFunctionHasTheSameInEverySource) {
  EXPECT_THAT(Results([](sycl::group<1> group, int* out) {
                for (int which = 0; which < 2; ++which) *InlineTile(group, which) = 5 + which;
                for (int which = 0; which < 2; ++which) {
                  out[which] = *InlineTileOfOtherSource(group, which);
                }
              }),
              ElementsAre(5, 6));
}

}  // namespace
