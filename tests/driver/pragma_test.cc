// Pragmas that name macros, in a source that is preprocessed before it is compiled.
#include <gtest/gtest.h>

#include <sycl/sycl.hpp>

// g++ expands no macro in these pragmas, whether or not the source is rewritten.
#ifdef __clang__

#define ONE 1
#define TWICE(x) (2 * (x))
#define PASTE(a, b) a##b
#define PACKING_2 2
#define PRAGMA(text) _Pragma(#text)
#define UNROLLED PRAGMA(unroll TWICE(ONE))

namespace {

#pragma pack(push, PASTE(PACKING_, 2))
struct Packed {
  char tag;
  int value;
};
#pragma pack(pop)

TEST(PragmaTest, MacrosKeepTheirMeaning) {
  sycl::queue queue;
  size_t* const sum = sycl::malloc_shared<size_t>(1, queue);
  queue.single_task([=]() [[sycl::reqd_work_group_size(1)]] {
    *sum = sizeof(Packed);
    UNROLLED for (size_t i = 0; i < 4; ++i) { *sum += 10; }
#pragma clang loop unroll_count(TWICE(TWICE(ONE)))
    for (size_t i = 0; i < 4; ++i) *sum += 100;
  });
  queue.wait();
  EXPECT_EQ(*sum, 446);
  sycl::free(sum, queue);
}

#undef ONE
constexpr int ONE = 5;  // NOLINT(readability-identifier-naming)
static_assert(ONE == 5, "a macro is defined only for its pragma");

}  // namespace

#endif
