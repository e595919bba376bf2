// tests/driver/attribute_forms_test.cc checks what a compiler makes of the rewritten code.
#include "compiler/rewriter/rewriter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iterator>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "compiler/rewriter/tokens.h"
#include "compiler/support/error.h"

namespace syclemu::compiler {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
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

TEST(RewriterTest, RefusesAnAttributeThatItCannotPlace) {
  for (const std::string code :
       {"@ auto kernel = [](int) {};", "struct @ Kernel {};", "void f() { @ for (;;) {} }",
        "void f() { @ queue.single_task(k); }", "void f(@ Kernel kernel);", "@ int x = f(1);",
        "struct K { @ void (operator())(int) const {} };", "using F = void(int) @;",
        "struct K { template <bool B = N < 4> ::T @ operator()(int) const {} };"}) {
    std::string text = "# 7 \"k.cc\"\n" + code;
    text.replace(text.find('@'), 1, "[[sycl::reqd_sub_group_size(8)]]");
    EXPECT_THAT([&] { Rewrite(text); }, ThrowsMessage<Error>(HasSubstr("k.cc:7: cannot"))) << code;
  }
}

TEST(RewriterTest, AcceptsAnAttributeOnAnOrdinaryFunction) {
  for (const std::string code :
       {"@ void f(int = 1);", "void f() @ {}", "template <> @ void f<1>() {}", "@ S::S() : x{1} {}",
        "template <class T = int, bool = N < 4> @ enable_if_t<B<T>{}> f(T) {}",
        "@ decltype(x) operator+(A, A);", "@ auto f() -> int;", "extern \"C\" @ void* f();"}) {
    const std::size_t at = code.find('@');
    const auto with = [&](const char* text) { return std::string(code).replace(at, 1, text); };
    EXPECT_EQ(WithoutSpace(Rewrite(with("[[intel::sycl_explicit_simd]]"))), WithoutSpace(with("")));
  }
}

TEST(RewriterTest, LeavesClassesAloneThatCannotHideAttributes) {
  const std::string others =
      "namespace std { template <class T> struct A : T { void operator()(); }; }"
      "struct B { template <class T> B(T t) : x(t) { operator()(1); } void operator()(int); };";
  EXPECT_THAT(Rewrite(others + "auto k = [] [[intel::sycl_explicit_simd]] {};"), HasSubstr(others));
}

// The preprocessor lines of the rewritten text, but for line markers.
std::vector<std::string> DirectivesOf(const std::string& text) {
  const std::string rewritten = Rewrite(text);
  const Tokens tokens(rewritten);
  return {tokens.directives().begin(), tokens.directives().end()};
}

TEST(RewriterTest, DefinesMacrosOnlyAroundThePragmasThatReachThem) {
  EXPECT_THAT(DirectivesOf("#define A 1\n#undef A\n#define A F(B)\n#define B 2\n#define C 3\n"
                           "#define F(x) x\n#pragma unroll A\n#undef B\n#pragma pack(B)\n"
                           "#pragma omp parallel num_threads(C)\n"),
              ElementsAre("#define A F(B)", "#define B 2", "#define F(x) x", "#pragma unroll A",
                          "#undef A", "#undef B", "#undef F", "#pragma pack(B)",
                          "#pragma omp parallel num_threads(C)"));
  EXPECT_THAT(DirectivesOf("#define CAT(a, b) a ## b\n#define N_4 4\n#pragma unroll CAT(N_, 4)"),
              Contains("#define N_4 4"));
  const std::string in_a_string = "auto s = R\"(\n#define A 1\n#pragma unroll A\n)\";";
  EXPECT_EQ(Rewrite(in_a_string), in_a_string);
}

TEST(RewriterTest, NamesOnlyCallsForOurLocalMemory) {
  const auto names = [](const std::string& code) {
    return Rewrite(code).find("LocalSite") != std::string::npos;
  };
  const std::string own = "namespace my { template <class T> T* local_mem(); }";
  EXPECT_TRUE(names("void f() { local_mem<A<1>[2]>(); }"));
  EXPECT_TRUE(names("void f() { g(*group_local_memory<int>(group, 1)); }"));
  EXPECT_TRUE(names(own + "namespace sc = ::syclcompat; void f() { sc::local_mem<int>(); }"));
  EXPECT_FALSE(names(own + "void f() { my::local_mem<int>(); }"));
  EXPECT_FALSE(names("void f() { pool.local_mem<int>(); g(local_mem < a, b > (c)); }"));
  EXPECT_FALSE(names("using T = decltype(*(local_mem<int>()));"));
}

TEST(RewriterTest, PassesTheSiteThroughAProgramsOwnLocalMem) {
  EXPECT_EQ(WithoutSpace(Rewrite("template <class T> [[gnu::always_inline]] T* local_mem() {"
                                 "return *group_local_memory<T>(g); } auto p = local_mem<int>();")),
            "template<classT>[[gnu::always_inline]]T*local_mem(::syclemu::intrinsics::"
            "LocalSitesyclemu_site){return*group_local_memory<T>(syclemu_site,g);}"
            "autop=local_mem<int>(::syclemu::intrinsics::LocalSite::Of([]{}));");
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
        "[[sycl::device_has(a)]]", "struct D : B", "using B::operator()", "f(int)", ":",
        "\n#define x y\n", "local_mem<T>()", "void f()"};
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
  for (unsigned seed = 0; seed < 20000; ++seed) {
    const std::string text = "# 1 \"a.cc\"\n" + RandomSource(seed).Make(3);
    try {
      const std::string rewritten = Rewrite(text, true);
      changed += rewritten != text;
      ASSERT_EQ(ProbePlaces(rewritten), ProbePlaces(text)) << text << "\nbecame\n" << rewritten;
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), HasSubstr(": cannot ")) << text;
    }
  }
  EXPECT_GT(changed, 2000);  // Most of the rest is refused, for an attribute on no function.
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
}  // namespace syclemu::compiler
