"""Kernels are device code: what they see, what they may not do, and how they link."""

import os
import re
import unittest

from tests.driver.fixture import COMPILER, DriverTest

CCACHE = os.environ["TOOLS"] + "/ccache"

PROGRAM = """#include <sycl/sycl.hpp>
#include <cstdio>
{before}
int main() try {{
  sycl::queue q;
  int* p = sycl::malloc_shared<int>(16, q);
  p[0] = 2;
{body}
  q.wait();
  std::printf("%d", *p);
}} catch (const sycl::exception& error) {{
  std::puts(error.what());
}}
"""
SIDE = """{
#if defined(__SYCL_DEVICE_ONLY__) && defined(__SPIR__)
  return 1;
#else
  return 2;
#endif
}"""
HELPERS = """#include <typeinfo>
struct Shape { virtual int Area() const { return 1; } };
struct Square final : Shape { int Area() const override { return 4; } };
struct Counted { Counted() {} Counted(const Counted&) {} int value = 3; };
struct Promised : Counted {};
template <> struct sycl::is_device_copyable<Promised> : std::true_type {};
int Depth(int n) { return n < 2 ? 1 : Depth(n - 1) + Depth(n - 2); }
int Twice(int n) { return 2 * n; }
int Unknown(), counter;
const int kLate = std::rand(), kTable[] = {5, 6, 7};
"""


def task(code: str) -> str:
    return f"q.single_task([=] {{ {code} }}).wait();"


class DeviceCodeTest(DriverTest):
    def setUp(self) -> None:
        super().setUp()
        self.env["XDG_CACHE_HOME"] = os.environ["TEST_TMPDIR"]  # The cases share their headers.

    def write_program(self, body: str, before: str = "") -> None:
        self.write("k.cpp", PROGRAM.format(before=before, body=body))

    def output_of(self, *options: str) -> str:
        self.compile("k.cpp", *options)
        return self.succeed("./a.out")

    def expect_refusals(self, words_by_statement: dict[str, str], before: str) -> None:
        """Each statement has a line of its own, on which an error must say the words."""
        self.write_program("\n".join(words_by_statement), before)
        lines = self.read("k.cpp").splitlines()
        output = self.refuse("-c", "k.cpp")
        for statement, words in words_by_statement.items():
            place = f"k.cpp:{lines.index(statement) + 1}:"
            self.assertRegex(output, rf"{place}\d+: error: a kernel cannot .*{words}")
            self.assertRegex(output, rf"{place}\d+: note: to fix this")
        self.assertFalse((self.directory / "k.o").exists())

    def test_each_side_has_its_own_body_of_a_function(self) -> None:
        before = f"inline int Inline() {SIDE}\nint Plain() {SIDE}\n"
        before += f"template <class> int Extern() {SIDE}\ntemplate int Extern<int>();"
        digits = "100 * Inline() + 10 * Plain() + Extern<int>()"
        self.write_program(task(f"*p = {digits};") + f"*p += 1000 * ({digits});", before)
        for options in [["-O0"], ["-O2", "-flto"], ["-fopenmp", "--check"]]:
            self.assertEqual(self.output_of(*options), "222111")

    def test_a_lambda_of_one_pass_does_not_confuse_kernels(self) -> None:
        hidden = "#ifndef __SYCL_DEVICE_ONLY__\n[] {}();\n#endif\n"
        named = "#ifdef __SYCL_DEVICE_ONLY__\nq.single_task<class K>([=] { *p += 7; });\n#else\n"
        named += "q.single_task<class K>([=] { *p = 0; });\n#endif"
        self.write_program(hidden + task("*p *= 10;") + task("*p += 3;") + "\n" + named)
        self.assertEqual(self.output_of(), "30")

    def test_external_functions_link_across_objects_archives_and_libraries(self) -> None:
        self.write("shared.cpp", f"SYCL_EXTERNAL int Shared() {SIDE}")
        self.write(
            "archived.cpp",
            "SYCL_EXTERNAL int Shared();\nnamespace n { struct S { SYCL_EXTERNAL int F(); }; }\n"
            "int n::S::F() { return 10 + Shared(); }\n"
            "SYCL_EXTERNAL int Wide(int x) { return x * 0.75; }",
        )
        before = "namespace n { struct S { SYCL_EXTERNAL int F(); }; }\n"
        before += "extern SYCL_EXTERNAL int Wide(int);"
        self.write_program(task("*p = n::S().F();") + task("*p = Wide(*p);"), before)
        self.compile("-shared", "-fPIC", "-fvisibility=hidden", "shared.cpp", "-o", "libshared.so")
        self.write("host.cpp", "int Shared() { return 0; }")
        self.compile("-c", "archived.cpp")
        self.succeed("ar", "rc", "libarchived.a", "archived.o")
        self.assertEqual(self.output_of("libarchived.a", "host.cpp", "./libshared.so"), "8")
        self.env["SYCLEMU_DEVICE"] = "dg2"
        self.assertIn("needs aspect::fp64", self.succeed("./a.out"))

    def test_unrolling_for_a_gpu_gives_neither_huge_code_nor_warnings(self) -> None:
        loop = "for (int i = 0; i < 1000; ++i) *static_cast<volatile int*>(p) = i + 123000;"
        self.write_program(task(f'_Pragma("unroll") {loop}'))
        code = self.compile("-O2", "-Werror", "-S", "-emit-llvm", "k.cpp", "-o", "-")
        self.assertIn(code.count("store volatile i32"), range(1, 500))

    def test_an_attribute_may_be_for_the_device_pass_alone(self) -> None:
        before = "#ifdef __SYCL_DEVICE_ONLY__\n#define LANES(n) [[sycl::reqd_sub_group_size(n)]]\n"
        before += "#else\n#define LANES(n)\n#endif"
        launches = ""
        for name, lanes in [("", 16), ("<class Named>", 16), ("", 32)]:
            launches += (
                f"q.parallel_for{name}(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> i) "
                f"LANES({lanes}) {{ if (i.get_local_id(0) == 0) "
                "*p = *p * 100 + i.get_sub_group().get_local_range()[0]; }).wait();\n"
            )
        self.write_program(launches, before)
        self.assertEqual(self.output_of(), "2161632")

    def test_only_a_kernel_with_doubles_needs_fp64(self) -> None:
        self.env["SYCLEMU_DEVICE"] = "dg2"
        floats = "sycl::half h = 0.5; float x = 0.1;"
        floats += "*p = sycl::powr(x, +h * 1.F) + sycl::tgamma(x) + o.scale;"
        self.write_program(
            "struct { double tolerance; float scale; } o = {0, 3};"
            + task(floats)
            + 'std::printf("%d ", *p);'
            + task("*p = *p * 0.5;")
        )
        for level in ["-O0", "-O2"]:
            self.assertRegex(self.output_of(level), "^12 kernel .* needs aspect::fp64")

    def test_refuses_what_a_gpu_cannot_run(self) -> None:
        words_by_code = {
            "*p = reinterpret_cast<Shape*>(p)->Area();": "virtual call",
            "auto* f = Twice; *p = f(1);": "function pointer",
            "*p = *new int(1);": "heap",
            "std::vector<int> v(3);": "(heap|exceptions)",
            "throw 1;": "exceptions",
            "try { *p = 1; } catch (...) {}": "exceptions",
            "*p = typeid(int).name()[0];": "type information",
            "*p = counter;": "mutable global variable 'counter'",
            "static int calls; *p = ++calls;": "mutable",
            "*p = kLate;": "host code initialises",
            "*p = Unknown();": r"undefined function 'Unknown\(\)'",
            'std::printf("%d", 1);': "variadic",
            "int a[*p]; *p = a[0] = 1;": "variable length",
            'asm("nop");': "assembly",
            "int intel_sub_group_ballot(int); *p = intel_sub_group_ballot(1);": "GPU built-in",
        }
        self.expect_refusals({task(code): why for code, why in words_by_code.items()}, HELPERS)

    def test_a_refusal_gives_the_chain_of_calls(self) -> None:
        self.write_program(task("*p = Outer();"), HELPERS + "int Outer() { return Depth(3); }")
        self.assertRegex(
            self.refuse("-O2", "-c", "k.cpp"),
            r"k.cpp:9:\d+: error: .*'Depth\(int\)' recursively\n"
            r"k.cpp:13:\d+: note: 'Depth\(int\)' is called here\n"
            r"k.cpp:18:\d+: note: 'Outer\(\)' is called here\n"
            r"k.cpp:18:\d+: note: in this kernel\n.*to fix this, write a loop",
        )

    def test_refuses_captures_that_point_into_the_host(self) -> None:
        member = "struct S { int k; void F(sycl::queue& q, int* p) { %s } };"
        self.expect_refusals(
            {
                "q.single_task([&] { *p = 1; });": "'p' by reference",
                "std::vector<int> v;" + task("*p = v[0];"): "'v', as .* not device copyable",
                "Counted c;" + task("*p = c.value;"): "'c', as .* not device copyable",
                member % task("*p = k;"): "'this' implicitly",
            },
            HELPERS,
        )

    def test_accepts_what_dpcpp_accepts(self) -> None:
        member = "struct S { int k; void F(sycl::queue& q, int* p) {"
        member += "q.single_task([this, p] { *p += k; }).wait(); } };"
        kernel = (
            "Square s; constexpr decltype(&Twice) f[] = {Twice}; static const int t[] = {1, 2};"
        )
        kernel += "*p = s.Area() + f[0](kTable[*p]) + promised[1].value + t[1] + std::abs(-1);"
        self.write_program(
            f"Promised promised[2]; {task(kernel)} {member}"
            "(new (sycl::malloc_shared<S>(1, q)) S{100})->F(q, p);",
            HELPERS,
        )
        self.assertEqual(self.output_of(), "124")
        self.write_program(task("auto* f = Twice; *p = f(*p);"), HELPERS)
        self.assertEqual(self.output_of("-Xclang", "-fsycl-allow-func-ptr"), "4")

    def test_refuses_a_closure_that_differs_between_the_passes(self) -> None:
        kernel = "\n#ifdef __SYCL_DEVICE_ONLY__\n*p = a;\n#else\n*p = b;\n#endif\n"
        self.write_program("int a = 1, b = 2;" + task(kernel))
        output = self.refuse("-c", "k.cpp")
        self.assertRegex(output, r"k.cpp:8:\d+: error: this kernel's closure differs")
        self.assertEqual(re.findall(r"capturing p \(8\), (.)", output), ["b", "a"])

    def test_an_error_is_shown_once(self) -> None:
        self.write_program("missing();")
        self.assertEqual(self.refuse("-c", "k.cpp").count("undeclared identifier"), 1)

    def test_build_tools_see_what_only_the_device_includes(self) -> None:
        self.write("device.h", "#define VALUE 41")
        before = '#ifdef __SYCL_DEVICE_ONLY__\n#include "device.h"\n#else\n#define VALUE 0\n#endif'
        self.write_program(task("*p = VALUE;"), before)
        self.compile("-MMD", "-c", "k.cpp")
        self.assertEqual(self.read("k.d"), "k.o: k.cpp device.h\n")
        self.assertEqual(self.compile("-MM", "k.cpp"), "k.o: k.cpp device.h\n")
        self.compile("-E", "k.cpp", "-o", "k.ii")
        self.compile("k.ii")
        self.assertEqual(self.succeed("./a.out"), "41")

        for mode in [{}, {"CCACHE_NODIRECT": "1"}]:
            self.env |= {"CCACHE_DIR": os.environ["TEST_TMPDIR"] + "/ccache"} | mode
            for value in ["42", "43", "42"]:
                self.write("device.h", f"#define VALUE {value}")
                self.succeed(CCACHE, COMPILER, "-c", "k.cpp")
                self.compile("k.o")
                self.assertEqual(self.succeed("./a.out"), value)
        self.assertRegex(self.succeed(CCACHE, "--print-stats"), r"preprocessed_cache_hit\s+[1-9]")

    def test_the_library_route_warns_that_kernels_are_host_code(self) -> None:
        self.env["SYCLEMU_CXX"] = "g++"
        self.write_program(task("*p = Side();"), f"int Side() {SIDE}")
        self.assertIn("k.cpp:4: warning: __SYCL_DEVICE_ONLY__", self.compile("-MD", "k.cpp"))
        self.assertEqual(self.succeed("./a.out"), "2")

    def test_honours_a_default_sub_group_size(self) -> None:
        self.write_program(
            "q.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1> item) {"
            "*p = item.get_sub_group().get_max_local_range()[0]; });"
        )
        self.assertEqual(self.output_of("-fsycl-default-sub-group-size=16"), "16")

    def test_says_in_one_line_what_it_cannot_link(self) -> None:
        self.write_program("")
        self.assertRegex(self.refuse("-static", "k.cpp"), r"\A.*-static is not supported.*\n\Z")


if __name__ == "__main__":
    unittest.main()
