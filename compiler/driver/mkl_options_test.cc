#include "compiler/driver/mkl_options.h"

#include <gtest/gtest.h>

namespace syclemu::compiler {
namespace {

// Gives "mkl" first if the words ask for it, and then the words that are left.
Arguments After(const Arguments& words) {
  CommandLine line = CommandLine::Parse(words);
  Arguments left = TakeMklOptions(line) ? Arguments{"mkl"} : Arguments();
  for (const Item& item : line.items) left += item.words;
  return left;
}

TEST(MklOptions, EachSpellingAsksForTheLibrary) {
  for (const char* word : {"-qmkl", "-qmkl=parallel", "-qmkl-ilp64", "-lmkl_sycl_blas", "-lonemkl",
                           "-lonemath_blas_netlib", "-l:libmkl_sycl.so.4", "/lib/libmkl_sycl.a"}) {
    EXPECT_EQ(After({"a.o", word, "-lm"}), (Arguments{"mkl", "a.o", "-lm"})) << word;
  }
}

TEST(MklOptions, HostLibrariesGoOnlyWithTheSyclOnes) {
  EXPECT_EQ(After({"-l", "mkl_sycl", "-lmkl_core", "x/libmkl_tbb_thread.a"}), Arguments{"mkl"});
  const Arguments untouched = {"-lmkl_rt", "libmkl_sycl_helpers.o", "-o", "libonemkl.so"};
  EXPECT_EQ(After(untouched), untouched);
}

}  // namespace
}  // namespace syclemu::compiler
