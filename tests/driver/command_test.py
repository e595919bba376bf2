"""syclemu-c++ as a drop-in compiler command."""

import unittest

from tests.driver.fixture import COMPILER, DriverTest

# Quick to compile. NAME() gives SIZE only if the attribute was honoured.
SIZED = """
#include <sycl/detail/kernel_attributes.hpp>
int NAME() {
  auto kernel = []() [[sycl::reqd_sub_group_size(SIZE)]] {};
  return sycl::detail::AttributesOf<decltype(kernel)>::Get().sub_group_size;
}
"""
MAIN = SIZED.replace("NAME", "main").replace("SIZE", "16")

PROGRAM = """
#include <sycl/sycl.hpp>
#include "value.h"
int main() {
  sycl::queue queue;
  int* result = sycl::malloc_shared<int>(1, queue);
  queue.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1> item) ATTRIBUTE {
    *result = VALUE;
  }).wait();
  return *result;
}
"""


class CommandTest(DriverTest):
    def status_of(self, program: str = "./a.out") -> int:
        return self.execute(program)[0]

    def test_mixes_sources_objects_and_libraries(self) -> None:
        self.write("one two.cpp", SIZED.replace("NAME", "One").replace("SIZE", "1"))
        self.write("shared.cc", SIZED.replace("NAME", "Two").replace("SIZE", "2"))
        self.write("four.cxx", SIZED.replace("NAME", "Four").replace("SIZE", "4"))
        self.write("plain.txt", "int Eight(void) { int class = 8; return class; }")
        self.write(
            "main.cpp",
            'int One(), Two(), Four(); extern "C" int Eight();'
            "int main() { return One() + Two() + Four() + Eight(); }",
        )
        self.write("arguments", "'one two.cpp' -fsycl -Xs '-device pvc' -Wall -Werror")
        self.assertEqual(self.compile("-c", "@arguments", "-Xclang", "-w"), "")
        self.compile("-shared", "-fPIC", "shared.cc", "-o", "libtwo.so")
        self.compile(
            *("main.cpp", "one two.o", "four.cxx", "-x", "c", "plain.txt"),
            *("-L.", "-ltwo", "-Wl,-rpath,$ORIGIN"),
        )
        self.assertEqual(self.status_of(), 15)

    def test_reads_standard_input(self) -> None:
        self.compile("-x", "c++", "-", stdin=MAIN)
        self.assertEqual(self.status_of(), 16)

    def test_each_stage_continues_from_the_last(self) -> None:
        self.write("k.cpp", MAIN)
        self.compile("-E", "k.cpp", "-o", "k.ii")
        self.compile("-S", "k.ii")
        self.compile("k.s")
        self.assertEqual(self.status_of(), 16)

    def test_dependency_files_name_the_real_sources(self) -> None:
        self.write("kernel.h", MAIN)
        self.write("k.cpp", '#include "kernel.h"')
        self.compile("-MMD", "-c", "k.cpp", "-o", "out.o")
        self.assertEqual(self.read("out.d"), "out.o: k.cpp kernel.h\n")
        self.compile("-MMD", "-MP", "-MT", "goal", "-MF", "rule", "-c", "k.cpp")
        self.assertEqual(self.read("rule").split(), ["goal:", "k.cpp", "kernel.h", "kernel.h:"])

    def test_errors_name_the_line_of_the_source(self) -> None:
        self.write("k.cpp", MAIN + "int x = missing;")
        self.assertIn("k.cpp:7:9: error", self.refuse("-c", "k.cpp"))

    def test_an_attribute_is_never_ignored(self) -> None:
        self.write(
            "k.cpp",
            MAIN.replace("sycl::reqd_sub", "CAT(sy, cl)::CAT(re, qd_sub").replace(
                "size(", "size)("
            ),
        )
        self.assertIn("sycl_test", self.refuse("-c", "-DCAT(a,b)=a##b", "k.cpp"))
        self.write(
            "outside.cpp",
            MAIN + "struct F { void operator()() const; };"
            "[[sycl::reqd_sub_group_size(8)]] void F::operator()() const {}",
        )
        self.assertIn("in its class", self.refuse("-c", "outside.cpp"))
        self.write(
            "differs.cpp",
            MAIN + "struct F { [[sycl::reqd_sub_group_size(8)]] void operator()(int) const; };"
            "[[sycl::reqd_sub_group_size(16)]] void F::operator()(int) const {}",
        )
        self.assertIn("in its class", self.refuse("-c", "differs.cpp"))
        self.write(
            "inherited.cpp",
            MAIN + "struct B { [[sycl::reqd_sub_group_size(8)]] void operator()(int) const {} };"
            "struct D : B { using B::operator(); void operator()(long) const {} };"
            "sycl::detail::AttributesOf<D, int> attributes;",
        )
        self.assertIn("different attributes", self.refuse("-c", "inherited.cpp"))

    def test_defaults_yield_to_the_command_line(self) -> None:
        macros = self.compile("-dM", "-E", "-x", "c++", "/dev/null")
        self.assertIn("SYCL_LANGUAGE_VERSION 202012L", macros)
        self.assertIn("__NO_MATH_ERRNO__", macros)
        macros = self.compile("-dM", "-E", "-x", "c++", "/dev/null", "-fmath-errno")
        self.assertNotIn("__NO_MATH_ERRNO__", macros)

    def test_explains_itself_and_a_bad_compiler(self) -> None:
        self.assertIn("--level-zero", self.compile("--help"))
        self.assertIn("syclemu-c++", self.compile("--version"))
        self.env["SYCLEMU_CXX"] = "no such compiler"
        self.assertIn("cannot run no such compiler", self.refuse("k.cpp"))
        self.env["SYCLEMU_CXX"] = COMPILER
        self.assertIn("leads back", self.refuse("k.cpp"))

    def test_names_a_mistyped_variable(self) -> None:
        self.env["SYCLEMU_CXXX"] = "clang++"
        self.assertIn("Did you mean SYCLEMU_CXX?", self.refuse("k.cpp"))

    def test_precompiled_header_follows_changes(self) -> None:
        # The headers are precompiled with the user's include path, so this file is in the result.
        (self.directory / "include").mkdir()
        wrapper = "#include_next <cstdint>\n#define INNER {}\n"
        self.write("include/cstdint", wrapper.format(1))
        self.write("value.h", "#define VALUE INNER + item.get_sub_group().get_max_local_range()[0]")
        self.write("k.cpp", PROGRAM.replace("ATTRIBUTE", "[[sycl::reqd_sub_group_size(16)]]"))
        arguments = ("-v", "-MMD", "-Iinclude", "k.cpp", "-o", "k")
        self.assertIn("-emit-pch", self.compile(*arguments))
        self.assertNotIn("-emit-pch", self.compile(*arguments))
        self.assertEqual(self.status_of("./k"), 17)
        self.assertIn("value.h", self.read("k.d"))
        self.assertNotIn("cache", self.read("k.d"))
        self.write("include/cstdint", wrapper.format(2))
        self.compile(*arguments)
        self.assertEqual(self.status_of("./k"), 18)

    def test_one_precompiled_header_serves_a_project(self) -> None:
        self.write("value.h", "#define VALUE SIZE")
        self.write("plain.cpp", PROGRAM.replace("ATTRIBUTE", ""))
        self.write("sized.cpp", PROGRAM.replace("ATTRIBUTE", "[[sycl::reqd_sub_group_size(3)]]"))
        self.assertIn("-emit-pch", self.compile("-v", "-g", "-DSIZE=1", "-c", "plain.cpp"))
        shared = ("-v", "-O0", "-Wall", "-Werror=invalid-pch", "-Imine", "-DSIZE=5")
        self.assertNotIn("-emit-pch", self.compile(*shared, "plain.cpp"))
        self.assertEqual(self.status_of(), 5)
        self.compile(*shared, "sized.cpp")  # Rewritten text has a precompiled header of its own.
        self.assertNotIn("-emit-pch", self.compile(*shared, "-DOTHER", "sized.cpp"))
        self.assertIn("sub-groups of 3", self.execute("./a.out")[1])
        self.write("second.cpp", "#include <sycl/sycl.hpp>\nsycl::range<1> unused(SIZE);")
        self.write("third.cpp", SIZED.replace("NAME", "Third").replace("SIZE", "16"))
        log = self.compile(*shared, "-MMD", "-c", "plain.cpp", "second.cpp", "third.cpp")
        self.assertIn("headers.hpp", log)
        self.assertNotIn("-emit-pch", log)
        self.assertEqual(self.read("plain.d"), "plain.o: plain.cpp value.h\n")
        self.assertEqual(self.read("third.d"), "third.o: third.cpp\n")
        self.compile("plain.o", "second.o", "third.o")
        self.assertEqual(self.status_of(), 5)

    def test_works_without_a_cache(self) -> None:
        self.write("cache", "a file where the directory should be")
        self.write("value.h", "#define VALUE 3")
        self.write("k.cpp", PROGRAM.replace("ATTRIBUTE", ""))
        self.assertEqual(self.compile("k.cpp"), "")
        self.assertEqual(self.status_of(), 3)


if __name__ == "__main__":
    unittest.main()
