#include "compiler/driver/command_line.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "compiler/driver/dependency_rule.h"
#include "compiler/driver/foreign_options.h"
#include "compiler/driver/source_scan.h"
#include "compiler/support/error.h"
#include "compiler/support/files.h"

namespace syclemu::compiler {
namespace {

using Kind = Item::Kind;

TEST(CommandLineTest, TellsInputsFromOptionValues) {
  const CommandLine line = CommandLine::Parse(
      {"-include", "x.cc", "a.cpp", "-o", "b.cc", "-xc", "c.cc", "-x", "none", "d.o", "-lm", "-c"});
  EXPECT_EQ(line.Words(Kind::kSource), Arguments{"a.cpp"});
  EXPECT_EQ(line.Words(Kind::kOtherSource), Arguments{"c.cc"});
  EXPECT_EQ(line.Words(Kind::kLinkerInput), Arguments{"d.o"});
  EXPECT_EQ(line.Words(Kind::kLinkOption), Arguments{"-lm"});
  EXPECT_EQ(line.stage, Stage::kCompile);
}

CommandLine Translated(const Arguments& arguments) {
  CommandLine line = CommandLine::Parse(arguments);
  TranslateDpcppOptions(line);
  return line;
}

TEST(CommandLineTest, DropsDpcppOptionsWithTheirValues) {
  const CommandLine line = Translated(
      {"-fsycl", "-fsycl-targets=spir64_gen", "-Xs", "-device pvc", "-Xsycl-target-backend=spir64",
       "-O3", "-Xsfoo", "-fno-sycl-rdc", "-fp-model=precise", "-lsycl",
       "--gcc-toolchain=", "-Xclang", "-fsycl-allow-func-ptr", "-Xspirv-translator",
       "-spirv-ext=+A", "-axCORE-AVX2", "-O1"});
  ASSERT_EQ(line.items.size(), 1);
  EXPECT_TRUE(line.Has("-O1"));
  EXPECT_TRUE(line.allow_function_pointers);
}

TEST(CommandLineTest, HonoursDpcppOptionsThatHaveAMeaningHere) {
  const CommandLine line =
      Translated({"-qopenmp", "-xHost", "-qtbb", "-fsycl-targets=intel_gpu_pvc", "a.cc"});
  EXPECT_EQ(line.Words(Kind::kCompileOption), (Arguments{"-fopenmp", "-march=native"}));
  EXPECT_EQ(line.Words(Kind::kLinkOption), Arguments{"-ltbb"});
  EXPECT_EQ(line.Words(Kind::kSource), Arguments{"a.cc"});
  EXPECT_EQ(line.device_options, Arguments{"-D__SYCL_TARGET_INTEL_GPU_PVC__=1"});
}

TEST(CommandLineTest, RefusesWhatItCannotHonour) {
  EXPECT_THROW(Translated({"-fsycl-device-only"}), Error);
  EXPECT_THROW(CommandLine::Parse({"a.cc", "-o"}), Error);
}

TEST(DependencyRuleTest, KeepsEscapesThroughReadingAndWriting) {
  const DependencyRule rule = DependencyRule::Parse("a\\ b.o: c:d.cc \\\n e\\ $$\\#.h\ne.h:\n");
  EXPECT_EQ(rule.prerequisites, (Arguments{"c:d.cc", "e $#.h"}));
  EXPECT_EQ(rule.Print(true), "a\\ b.o: c:d.cc e\\ $$\\#.h\ne\\ $$\\#.h:\n");
}

TEST(CommandLineTest, SplitsResponseFilesAsGccDoes) {
  EXPECT_EQ(SplitResponseFile("a\\ b 'c \"d'\n\"\" e\"f g\"\\\\"),
            (Arguments{"a b", "c \"d", "", "ef g\\"}));
}

class SourceScanTest : public ::testing::Test {
 protected:
  void Write(const std::string& name, const std::string& text) {
    WriteFile(directory_ / name, text);
  }
  CommandLine Line(const Arguments& options) const {
    return CommandLine::Parse(options + Arguments{"-I", directory_});
  }
  SourceFeatures Scan(const std::string& text, const Arguments& options = {}) {
    Write("main.cc", text);
    return ScanSource(directory_ / "main.cc", Line(options));
  }
  Arguments Leading(const std::string& text, const Arguments& options = {}) {
    Write("main.cc", text);
    return LeadingHeaders(directory_ / "main.cc", Line(options));
  }

  Scratch scratch_;
  std::filesystem::path directory_ = scratch_.NewPath("file").parent_path();
};

TEST_F(SourceScanTest, FindsAttributesWhereverTheyComeFrom) {
  Write("outer.h", "#include \"outer.h\"\n # include <inner.h>\n");
  Write("inner.h", "#define KERNEL [[ intel :: kernel_args_restrict]]");
  EXPECT_FALSE(Scan("#include <stdio.h>\n[[nodiscard]] int intel();").attributes);
  EXPECT_TRUE(Scan("#include \"outer.h\"").attributes);
  EXPECT_TRUE(Scan("#include CHOSEN_BY_MACRO").attributes);
  EXPECT_TRUE(Scan("", {"-include", "inner.h"}).attributes);
  EXPECT_TRUE(Scan("", {"-DK=SYCL_ESIMD_KERNEL"}).attributes);
  EXPECT_TRUE(Scan("local_mem<int>()").static_local_memory);
}

TEST_F(SourceScanTest, PrecompilesOnlyWhatNothingEarlierCanAffect) {
  const std::string sycl = "#include <sycl/sycl.hpp>\n";
  const Arguments just_sycl = {"sycl/sycl.hpp"};
  Write("guarded.h", "#ifndef GUARDED_H\n#define GUARDED_H\n" + sycl + "#endif\n");
  Write("settings.h", "#pragma once\n#define NDEBUG\n");
  EXPECT_EQ(Leading("// A comment.\n#include <vector>\n" + sycl + "#define X\n"), just_sycl);
  EXPECT_EQ(Leading("#include \"guarded.h\"\n"), just_sycl);
  EXPECT_EQ(Leading(sycl + "#include <gtest/gtest.h>\n"),
            (Arguments{"gtest/gtest.h", "sycl/sycl.hpp"}));
  for (const char* before : {"#define X\n", "#include \"settings.h\"\n", "#if 0\n", "int x;\n",
                             "#ifndef NDEBUG\n#define NDEBUG\n", "#pragma pack(1)\n", "/*\n"}) {
    EXPECT_EQ(Leading(before + sycl), Arguments{}) << before;
  }
  EXPECT_EQ(Leading("#include \"guarded.h\"\n", {"-DGUARDED_H"}), Arguments{});
  EXPECT_EQ(Leading(sycl, {"-include", "settings.h"}), Arguments{});
}

}  // namespace
}  // namespace syclemu::compiler
