#include "emulator/report/suppressions.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "runtime/backend/error.h"

namespace syclemu::emulator {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

CallChain Chain() {
  return {{{"float lib::load<float>(float const*, int)", "/usr/include/lib/io.h", 7, "/x/libk.so"},
           {"app::Blur::row(int) const", "/src/blur.cc", 21},
           {"main::{lambda(int)#1}::operator()(int) const", "/src/main.cc", 40}}};
}

bool Accepts(const std::string& text, const CallChain& chain = Chain()) {
  return Suppressions::Parse(text, "file").Accept(ReportKind::kDataRace, chain);
}

TEST(Suppressions, MatchAFunctionFileLineOrLibraryOfAnyFrame) {
  for (const char* pattern :
       {"^load$", "lib::load", "Blur::*(int)", "^row$", "blur.cc", "blur.cc:21$",
        "^/usr/include/lib/", "libk.so", "{lambda(int)#1}", "*"}) {
    EXPECT_TRUE(Accepts(std::string("data-race:") + pattern)) << pattern;
  }
  for (const char* pattern : {"^loa$", "^blur.cc", "blur.cc:2$", "bl?r.cc", "[b]lur", "store"}) {
    EXPECT_FALSE(Accepts(std::string("data-race:") + pattern)) << pattern;
  }
  EXPECT_FALSE(Accepts("uninitialized:*"));
  EXPECT_TRUE(Accepts("all:blur.cc"));
}

TEST(Suppressions, AreReadAsEditorsSaveThem) {
  for (const char* text :
       {"\xEF\xBB\xBF"
        "data-race:^row$\r\n",
        "# why\n\n  data-race : ^row$  # why", "deadlock:x\rdata-race:^row$\r"}) {
    EXPECT_TRUE(Accepts(text)) << text;
  }
  EXPECT_FALSE(Accepts("  # data-race:^row$"));
}

TEST(Suppressions, AMistakeIsRefusedWithItsLine) {
  const auto refuses = [](const std::string& text, const char* words) {
    EXPECT_THAT([&] { Accepts(text); }, ThrowsMessage<backend::Error>(HasSubstr(words)));
  };
  refuses("\ndata-race blur.cc", "file:2: expected KIND:PATTERN");
  refuses("data_race:f", "data-race?");
  refuses("data-race:^$", "file:1: expected a pattern");
  refuses(std::string("d\0a\0", 4), "UTF-8");
  for (const auto& [path, words] :
       {std::pair{"/dev/zero", "1 MiB"}, {"/no/such/file", "No such file"}, {"/", "directory"}}) {
    const std::string file = path;
    EXPECT_THAT([&] { Suppressions::Read(file); }, ThrowsMessage<backend::Error>(HasSubstr(words)));
  }
}

TEST(Suppressions, TheSuggestedLineAcceptsItsReport) {
  CallChain chain = Chain();
  const auto suggests = [&](const char* line) {
    EXPECT_EQ(Suppressions::LineFor(ReportKind::kDataRace, chain), line);
    EXPECT_TRUE(Accepts(line, chain));
  };
  suggests("data-race:^row$");
  chain.frames.erase(chain.frames.begin() + 1);
  suggests("data-race:main.cc:40$");
  chain.frames.pop_back();
  suggests("data-race:^load$");
  chain.frames.clear();
  suggests("data-race:*");
}

TEST(Frame, NameIsTheSameInEachCompilersSpelling) {
  for (const auto& [function, name] :
       {std::pair{"(anonymous namespace)::f(int) [clone .isra.0]", "f"},
        {"T* n::f(T) [with T = std::pair<int, int>]", "f"},
        {"f<(lambda at a.cc:5:32)>", "f"},
        {"n::S<int>::my_operator() const &", "my_operator"},
        {"n::S::operator<<(int)", "operator<<"},
        {"auto main()::(anonymous class)::operator()(int) const", "operator()"},
        {"main()::<lambda(int)>", ""}}) {
    EXPECT_EQ((Frame{function, "a.cc"}).Name(), name) << function;
  }
}

}  // namespace
}  // namespace syclemu::emulator
