// Which calls for static local memory get the same memory.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sycl/sycl.hpp>
#include <syclcompat/memory.hpp>

#include "tests/local_memory/results.h"

namespace {

using sycl::ext::oneapi::group_local_memory;
using sycl::ext::oneapi::experimental::work_group_static;
using ::testing::ElementsAre;

void WriteThenRead(int* first, int* second, int* out) {
  *first = 1;
  *second = 2;
  out[0] = *first;
  out[1] = *second;
}

template <class Unused>
int* Tile(Unused /*unused*/) {
  return syclcompat::local_mem<int[4]>();
}

// Compilers print the type of this lambda alike for every N.
template <int N>
int* TileForALambda() {
  return Tile([] {});
}

TEST(LocalMemorySites, EachInstantiationHasItsOwn) {
  EXPECT_THAT(Results([](auto, int* out) { WriteThenRead(Tile([] {}), Tile([] {}), out); }),
              ElementsAre(1, 2));
  EXPECT_THAT(
      Results([](auto, int* out) { WriteThenRead(TileForALambda<1>(), TileForALambda<2>(), out); }),
      ElementsAre(1, 2));
}

#define FOUR(x) x x x x

// The kernels are arguments of a macro, so each is all on one line.
TEST(LocalMemorySites, CallsLateInALongMacroHaveTheirOwn) {
  EXPECT_THAT(Results([](sycl::group<1> group, int* out) {
                FOUR(FOUR(FOUR(FOUR(static_assert(sizeof(int) > 1);))))
                int* const first = group_local_memory<int>(group);
                int* const second = group_local_memory<int>(group);
                WriteThenRead(first, second, out);
              }),
              ElementsAre(1, 2));
  EXPECT_THAT(Results([](auto, int* out) {
                static work_group_static<int> first;
                static work_group_static<int> second;
                WriteThenRead(&first, &second, out);
              }),
              ElementsAre(1, 2));
}

}  // namespace
