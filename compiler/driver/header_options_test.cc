#include "compiler/driver/header_options.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include "compiler/support/files.h"

namespace syclemu::compiler {
namespace {

TEST(HeaderOptionsTest, KeepsWhatCouldChangeTheHeaders) {
  const Arguments options = {"-std=c++20",
                             "-O2",
                             "-O0",
                             "-g3",
                             "-march=native",
                             "-DNDEBUG",
                             "-Wp,-DX",
                             "-D",
                             "_GLIBCXX_DEBUG",
                             "-Wno-deprecated"};
  EXPECT_EQ(HeaderOptions(options, false), options);
}

TEST(HeaderOptionsTest, DropsWhatCouldNot) {
  const Arguments options = {"-O0",      "-g", "-Wall", "-Werror",
                             "-DSIZE=4", "-U", "MINE",  "-Imissing"};
  EXPECT_EQ(HeaderOptions(options, false), HeaderOptions({}, false));
  EXPECT_EQ(HeaderOptions(options, true), Arguments());
}

TEST(HeaderOptionsTest, KeepsADirectoryThatCouldHideAHeader) {
  Scratch scratch;
  for (const std::string name : {"my_kernels.h", "Makefile", "math.h", "cstdint", "gtest"}) {
    const std::filesystem::path file = scratch.NewPath(name);
    WriteFile(file, "");
    const bool kept = !HeaderOptions({"-isystem", file.parent_path()}, true).empty();
    EXPECT_EQ(kept, name != "my_kernels.h" && name != "Makefile") << name;
  }
}

}  // namespace
}  // namespace syclemu::compiler
