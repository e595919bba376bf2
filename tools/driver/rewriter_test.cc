// tests/driver/attribute_forms_test.cc checks what a compiler makes of the rewritten code.
#include "tools/driver/rewriter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iterator>
#include <map>
#include <random>
#include <string>

#include "tools/driver/system.h"
#include "tools/driver/tokens.h"

namespace syclemu::driver {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

std::string WithoutSpace(std::string text) {
  std::erase(text, ' ');
  return text;
}

TEST(RewriterTest, LeavesOrdinaryCodeAlone) {
  const std::string text = R"x(
# 3 "a [[sycl::device_has(x)]].cc"
[[nodiscard]] int reqd_sub_group_size(int a[2]) __attribute__((pure));
auto s = "[[sycl::reqd_sub_group_size(8)]]";
auto r = R"y(" [[intel::max_concurrency(1)]] )" )y";
/* [[sycl::reqd_sub_group_size(8)]] */ int n = 1'000, c = '[';
void f() [[sycl::misspelt]] {}
)x";
  EXPECT_EQ(Rewrite(text), text);
}

TEST(RewriterTest, WrapsALambda) {
  EXPECT_EQ(
      WithoutSpace(Rewrite("f(a[0], [=](int i) __attribute__((sycl_explicit_simd)) { g(); })")),
      "f(a[0],::sycl::detail::WithAttributes<::sycl::detail::AttributeList<"
      "::sycl::detail::ExplicitSimd>>([=](inti){g();}))");
}

TEST(RewriterTest, DropsWhatConstrainsNoKernel) {
  EXPECT_EQ(WithoutSpace(Rewrite("[[intel::loop_coalesce(2), likely]] for (;;) {}")),
            "[[,likely]]for(;;){}");
  EXPECT_EQ(WithoutSpace(Rewrite("[[sycl::reqd_sub_group_size(8)]] void f() {}")), "voidf(){}");
}

TEST(RewriterTest, ChecksAspectsInTheDefinitionOfThatFunctionAlone) {
  const auto checks = [](const std::string& definition) {
    const std::string declarations =
        "namespace n { [[sycl::device_has(a)]] T f(const U<1>& u, unsigned n = 1);"
        "struct S : B { [[sycl::device_has(a)]] S(int); }; }";
    return Rewrite(declarations + definition).find("{ ::sycl::detail::RequireAspects<") !=
           std::string::npos;
  };
  EXPECT_TRUE(checks("T n::f(const U<1>&, unsigned count) {}"));
  EXPECT_TRUE(checks("namespace n { T f(const U<1>& v, unsigned) {} }"));
  EXPECT_TRUE(checks("n::S::S(int i) : B{i} {}"));
  EXPECT_TRUE(checks("int operator[](int) [[sycl::device_has(a)]] {}"));
  EXPECT_FALSE(checks("T f(const U<1>& u, unsigned n) {}"));
  EXPECT_FALSE(checks("T n::f(const U<2>& u, unsigned n) {}"));
  EXPECT_FALSE(checks("T n::f(const U<1>& u, unsigned long n) {}"));
  EXPECT_FALSE(checks("namespace n { void g() { if (f(u, 1)) {} } }"));
}

TEST(RewriterTest, MarksOnlyFunctionsAsExternal) {
  const auto marks = [](const std::string& declaration) {
    return Rewrite("__syclemu_external " + declaration).find("sycl_external") != std::string::npos;
  };
  EXPECT_TRUE(marks("device_global<int>& f();"));
  EXPECT_TRUE(marks("bool operator<(A, A) {}"));
  EXPECT_FALSE(marks("extern Alias g;"));
  EXPECT_FALSE(marks("device_global<int, decltype(p())> g(5);"));
}

TEST(RewriterTest, RegistersEachPrivateGlobal) {
  const std::string text = Rewrite("thread_local __syclemu_private_global simd<T, N> a, b[M];");
  EXPECT_THAT(text, HasSubstr("sizeof a)"));
  EXPECT_THAT(text, HasSubstr("sizeof b)"));
  EXPECT_THAT(text, Not(HasSubstr("sizeof T)")));
  EXPECT_THAT(Rewrite("extern thread_local __syclemu_private_global int a;"),
              Not(HasSubstr("sizeof")));
}

TEST(RewriterTest, MakesAConstantStaticForGcc12OnlyWhereThatIsHarmless) {
  const auto is_static = [](const std::string& before, const std::string& captures = "=") {
    const std::string kernel =
        "g([" + captures + "] [[intel::sycl_explicit_simd]] { S<n + 1> s; });";
    return Rewrite(before + kernel + "}", true).find("static constexpr") != std::string::npos;
  };
  EXPECT_TRUE(is_static("void f() { constexpr int n = N; if constexpr (n) "));
  EXPECT_FALSE(is_static("void f() { constexpr int n = N;", "n"));
  EXPECT_FALSE(is_static("void f() { constexpr int unused = N;"));
  EXPECT_FALSE(is_static("void f() { constexpr static int n = N;"));
  EXPECT_FALSE(is_static("constexpr void f() { constexpr int n = N;"));
  EXPECT_FALSE(is_static("; constexpr int n = N; void f() {"));
}

TEST(RewriterTest, NamesTheLineOfAMalformedAttribute) {
  EXPECT_THAT([] { Rewrite("# 7 \"k.cc\"\n\n[]() [[sycl::reqd_sub_group_size]] {}"); },
              ThrowsMessage<Error>(HasSubstr("k.cc:8: reqd_sub_group_size needs arguments")));
}

TEST(RewriterTest, StopsAnUnfinishedRequiresClauseAtTheEndOfItsDeclaration) {
  const std::string head =
      "struct F { [[sycl::reqd_sub_group_size(8)]] void operator()() requires ";
  for (const char* clause : {"requires", "requires && [=]", "a & (b)"}) {
    EXPECT_TRUE(Tokens(Rewrite(head + clause + " }")).balanced()) << clause;
  }
}

// Mostly balanced text, dense in what the rewriter looks for. Each `probeN` is unique.
class RandomSource {
 public:
  explicit RandomSource(unsigned seed) : random_(seed) {}

  std::string Make(int depth) {
    // clang-format off
    static constexpr const char* kPieces[] = {
        "[[sycl::reqd_sub_group_size(8)]]", "[[using intel: a, sycl_explicit_simd]]", "[=]", "()",
        "[[sycl::reqd_work_group_size(1,\n2)]]", "__attribute__((sycl_explicit_simd))", "{}",
        "operator()", "operator()(int)", "template<", "<", ">", "::", ";", ",", "requires", "&&",
        "const", "public:", "void", "->", "\n", "\n# 40 \"b.h\" 3\n", "\n#pragma x (\n", "\"(\"",
        "__syclemu_private_global", "=", "extern", "__syclemu_external", "; constexpr int n =", "n", "/*\n*/",
        "[[sycl::device_has(a)]]", "struct D : B", "using B::operator()", "f(int)", ":"};
    // clang-format on
    std::string text;
    for (unsigned count = random_() % 12; count > 0; --count) {
      const unsigned choice = random_() % 12;
      if (choice < 3 && depth > 0) {
        text += "({["[choice];
        text += Make(depth - 1);
        text += ")}]"[choice];
      } else if (choice == 3) {
        text += "; probe" + std::to_string(probes_++) + "+";
      } else {
        text += kPieces[random_() % std::size(kPieces)];
      }
      text += ' ';
    }
    return text;
  }

  void Damage(std::string& text) {
    if (!text.empty()) text[random_() % text.size()] = static_cast<char>(random_());
  }

 private:
  std::mt19937 random_;
  int probes_ = 0;
};

// The place of the last copy of each probe.
std::map<std::string, std::string> ProbePlaces(const std::string& text) {
  const Tokens tokens(text);
  EXPECT_TRUE(tokens.balanced());
  std::map<std::string, std::string> places;
  for (int i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].starts_with("probe")) continue;
    const SourceLine line = tokens.Locate(i);
    places[std::string(tokens[i])] = std::string(line.quoted_file) + std::to_string(line.number) +
                                     (line.in_system_header ? " system" : "");
  }
  return places;
}

TEST(RewriterTest, RandomCodeKeepsItsLinesAndBrackets) {
  int changed = 0;
  for (unsigned seed = 0; seed < 5000; ++seed) {
    const std::string text = "# 1 \"a.cc\"\n" + RandomSource(seed).Make(3);
    try {
      const std::string rewritten = Rewrite(text, true);
      changed += rewritten != text;
      ASSERT_EQ(ProbePlaces(rewritten), ProbePlaces(text)) << text << "\nbecame\n" << rewritten;
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), HasSubstr("template parameters")) << text;
    }
  }
  EXPECT_GT(changed, 2500);
}

TEST(RewriterTest, DamagedCodeIsRewrittenOrRefusedByLine) {
  for (unsigned seed = 0; seed < 20000; ++seed) {
    RandomSource source(seed);
    std::string text = source.Make(2);
    source.Damage(text);
    try {
      ASSERT_GE(Rewrite(text, true).size(), text.size()) << text;
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), ::testing::ContainsRegex(":[0-9]+: ")) << text;
    }
  }
}

}  // namespace
}  // namespace syclemu::driver
