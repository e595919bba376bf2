"""syclemu-c++ --level-zero. It runs under the Level Zero test driver and on the emulator."""

import os
import struct
import unittest
from pathlib import Path

from tests.driver.fixture import DriverTest

ON_HARDWARE = os.environ["ONEAPI_DEVICE_SELECTOR"].startswith("level_zero")
PROGRAM = """
#include <sycl/sycl.hpp>
#include <cassert>
#include <cstdio>
{before}
int main() try {{
  sycl::queue queue([](sycl::exception_list errors) {{ std::rethrow_exception(*errors.begin()); }});
  int* out = sycl::malloc_shared<int>(1, queue);
  *out = 0;
  queue.single_task([=] {{ {kernel} }}).wait_and_throw();
  std::printf("%d", *out);
}} catch (const sycl::exception& error) {{
  std::puts(error.what());
}}
"""
MATRIX_KERNEL = """
#include <sycl/sycl.hpp>
using namespace sycl::ext::oneapi::experimental::matrix;
using Rows = int __attribute__((ext_vector_type(8)));
using Position = int __attribute__((ext_vector_type(2)));
extern "C" SYCL_EXTERNAL Rows __builtin_IB_subgroup_block_read_flat_transform_u16_k16(
    long, int, int, int, Position);
void F(sycl::queue& q, sycl::half* in, float* out) {
  q.parallel_for(sycl::nd_range<1>(16, 16), [=](auto item) [[sycl::reqd_sub_group_size(16)]] {
    joint_matrix<sycl::sub_group, sycl::half, use::a, 8, 16, layout::row_major> a;
    joint_matrix<sycl::sub_group, sycl::half, use::b, 16, 16, layout::row_major> b;
    joint_matrix<sycl::sub_group, float, use::accumulator, 8, 16> c;
    const sycl::sub_group group = item.get_sub_group();
    joint_matrix_load(group, a, sycl::global_ptr<sycl::half>(in), 16);
    joint_matrix_load(group, b, sycl::global_ptr<sycl::half>(in), 16);
    joint_matrix_mad(group, c, a, b, c);
    joint_matrix_store(group, c, sycl::global_ptr<float>(out), 16, layout::row_major);
    out[128 + item.get_local_id(0)] = __builtin_IB_subgroup_block_read_flat_transform_u16_k16(
        reinterpret_cast<long>(in), 63, 15, 63, Position{})[3];
  });
}
"""


@unittest.skipUnless(ON_HARDWARE, "the emulator runs no SPIR-V")
class DevicePassTest(DriverTest):
    def setUp(self) -> None:
        super().setUp()
        clang = Path(os.environ["DEVICE_PROGRAMS"].split()[0]).absolute()
        self.env["SYCLEMU_DEVICE_TOOLS"] = str(clang.parent.parent)

    def write_kernel(self, kernel: str, before: str = "") -> None:
        self.write("k.cpp", PROGRAM.format(kernel=kernel, before=before))

    def refusal_of(self, kernel: str, before: str = "") -> str:
        self.write_kernel(kernel, before)
        return self.refuse("--level-zero", "-c", "k.cpp")

    def test_links_device_functions_of_several_sources(self) -> None:
        self.write_kernel("*out = Pass();", "SYCL_EXTERNAL int Pass();")
        self.write(
            "f.cpp",
            "#include <sycl/detail/kernel_attributes.hpp>\nSYCL_EXTERNAL int Pass() {\n"
            "#ifdef __SYCL_DEVICE_ONLY__\nreturn 2;\n#else\nreturn 1;\n#endif\n}",
        )
        self.compile("--level-zero", "-MMD", "-c", "k.cpp", "f.cpp")
        self.assertEqual(self.read("k.d"), "k.o: k.cpp\n")
        self.compile("k.o", "f.o")
        self.assertEqual(self.succeed("./a.out"), "2")
        self.compile("k.o", "f.cpp")
        self.assertIn("Pass(), which no source compiled with --level-zero", self.succeed("./a.out"))

    def test_libraries_share_only_the_device_globals_that_they_export(self) -> None:
        head = "using namespace sycl::ext::oneapi::experimental;\nSYCL_EXTERNAL int Add();\n"
        self.write(
            "f.cpp",
            "#include <sycl/sycl.hpp>\n" + head + "SYCL_EXTERNAL device_global<int> shared(1);\n"
            "static device_global<int> own(20);\nint Add() { return ++shared + own; }",
        )
        self.write_kernel(
            "shared = 3; *out = Add() + own; *out += 1000 * shared;",
            head + "SYCL_EXTERNAL extern device_global<int> shared;\n"
            "static device_global<int> own(300);",
        )
        self.compile("--level-zero", "-shared", "-fPIC", "f.cpp", "-o", "libf.so")
        self.compile("--level-zero", "k.cpp", "./libf.so")
        self.assertEqual(self.succeed("./a.out"), "4324")

    def test_a_kernel_needs_the_aspects_of_the_functions_that_it_calls(self) -> None:
        self.write(
            "f.cpp",
            "#include <sycl/aspects.hpp>\n#include <sycl/detail/kernel_attributes.hpp>\n"
            "[[sycl::device_has(sycl::aspect::cpu)]] SYCL_EXTERNAL int OnCpu() { return 1; }\n"
            "SYCL_EXTERNAL int Anywhere() { return 2; }",
        )
        self.write_kernel(
            '*out = Anywhere(); }).wait(); std::printf("%d ", *out);'
            "queue.single_task([=] { if (*out == 7) OnCpu();",
            "SYCL_EXTERNAL int OnCpu();\nSYCL_EXTERNAL int Anywhere();",
        )
        self.compile("--level-zero", "k.cpp", "f.cpp")
        self.assertRegex(self.succeed("./a.out"), "^2 kernel .* needs aspect::cpu")

    def test_a_program_may_exit_with_a_kernel_in_flight(self) -> None:
        self.write_kernel(
            "}); queue.single_task([=] { *out = 1; }); return 0; queue.single_task([] {"
        )
        self.compile("--level-zero", "k.cpp")
        self.succeed("./a.out")

    def test_a_failed_assertion_is_an_error_of_the_launch(self) -> None:
        self.write_kernel("assert(*out == 5);")
        self.compile("--level-zero", "k.cpp")
        output = self.succeed("./a.out")
        self.assertIn("*out == 5", output)
        self.assertIn("k.cpp:10", output)

    def test_external_functions_take_and_return_pointers(self) -> None:
        head = "#include <sycl/detail/kernel_attributes.hpp>\nSYCL_EXTERNAL int* Next(int* p)"
        self.write("f.cpp", head + " { *p = 7; return p + 1; }")
        self.write_kernel("Next(out)[-1] *= 6;", head + ";")
        self.compile("--level-zero", "k.cpp", "f.cpp")
        self.assertEqual(self.succeed("./a.out"), "42")

    def test_neither_an_unused_double_nor_a_printed_float_needs_fp64(self) -> None:
        self.write_kernel(
            "*out = 1; }).wait(); Options options{0, 1.5f}; queue.single_task([=] { *out += 1;"
            'sycl::ext::oneapi::experimental::printf("%.1f ", options.scale);',
            "struct Options { double tolerance; float scale; };",
        )
        self.compile("--level-zero", "-c", "k.cpp")
        # The instruction OpCapability, with Kernel and with Float64.
        image = (self.directory / "k.o").read_bytes()
        self.assertIn(struct.pack("<HHI", 17, 2, 6), image)
        self.assertNotIn(struct.pack("<HHI", 17, 2, 10), image)
        self.compile("k.o")
        self.assertEqual(self.succeed("./a.out"), "1.5 2")

    def test_refuses_what_only_spirv_cannot_express(self) -> None:
        output = self.refusal_of("*out = std::rand();", "#include <cstdlib>")
        self.assertRegex(output, r"calls rand, which has no definition.*\n.* at .*k.cpp:10")

    def test_refuses_by_name_what_portable_esimd_cannot_do(self) -> None:
        before = "#include <sycl/ext/intel/esimd/memory.hpp>\nusing namespace sycl::ext::intel;"
        self.assertIn("slm_init with a size", self.refusal_of("esimd::slm_init(*out);", before))
        self.assertIn("a named barrier", self.refusal_of("esimd::named_barrier_wait(1);", before))

    def disassembly_for_pvc(self, *options: str) -> str:
        """What Intel's compiler makes of the one SPIR-V module in k.cpp."""
        self.compile("--level-zero", *options, "-c", "k.cpp")
        self.succeed("objcopy", "--dump-section", "syclemu_spirv=k.spv", "k.o")
        # ocloc looks for its disassembler by a name that only a development package has.
        (library,) = Path("/usr/lib").glob("*/libiga64.so.?")
        (self.directory / "libiga64.so").symlink_to(library)
        self.env["LD_LIBRARY_PATH"] = "."
        self.succeed("ocloc", "-spirv_input", "-file", "k.spv", "-device", "pvc", "-output", "k")
        (binary,) = self.directory.glob("k_*.bin")
        self.succeed("ocloc", "disasm", "-file", binary.name, "-device", "pvc", "-dump", "dump")
        return "".join(file.read_text() for file in self.directory.glob("dump/**/*.asm"))

    def test_joint_matrix_and_built_ins_reach_the_hardware(self) -> None:
        self.write("k.cpp", MATRIX_KERNEL)
        code = self.disassembly_for_pvc("-fsycl-targets=intel_gpu_pvc")
        self.assertIn("dpas.8x8", code)
        self.assertIn("load_block2d", code)

    def test_refuses_visa_by_its_text(self) -> None:
        statement = 'asm("mov (16) %0(0,0)<1> 7:d" : "=rw"(*out));'
        kernel = f"(void)out;\n#ifdef __SYCL_DEVICE_ONLY__\n{statement}\n#endif\n"
        self.assertIn('uses the inline assembly "mov (16)', self.refusal_of(kernel))

    def test_refuses_spin_waits_in_esimd_kernels_only(self) -> None:
        def write(body: str, attribute: str = "SYCL_ESIMD_KERNEL") -> None:
            before = (
                "#include <sycl/ext/intel/esimd.hpp>\nusing namespace sycl::ext::intel::esimd;\n"
                "using V = simd<unsigned, 1>;\n"
                "inline unsigned Load(unsigned* p) {\n"
                "  return atomic_update<atomic_op::load, unsigned, 1>(p, V(0))[0]; }\n"
                "inline unsigned Swap(unsigned* p, unsigned from, unsigned to) {\n"
                "  return atomic_update<atomic_op::cmpxchg>(p, V(0), V(to), V(from))[0]; }\n"
                "void F(sycl::queue& q, unsigned* p) {\n"
                f"  q.parallel_for(8, [=](sycl::id<1>) {attribute} {{ {body} }}); }}"
            )
            self.write_kernel("", before)

        for spin in [
            "for (unsigned i = 0; i < p[9]; ++i) { while (Load(p) != i) {} p[1] += i; }",
            "while (Swap(p, 0, 1) != 0) {}",
        ]:
            write(spin)
            self.assertIn("has a spin-wait", self.refuse("--level-zero", "-c", "k.cpp"))

        write(
            "for (unsigned i = 0; i < p[9] && Load(p) == 0; ++i) {}"
            "for (unsigned old = Load(p); Swap(p, old, old * 3) != old;) old = Load(p);"
            "unsigned seen; do { seen = Load(p); } while (Swap(p, seen, seen * 5) != seen);"
            "while (atomic_update<atomic_op::inc, unsigned, 1>(p, V(0))[0] < 100) {}"
        )
        self.compile("--level-zero", "-c", "k.cpp")
        write("while (*static_cast<volatile unsigned*>(p) == 0) {}", attribute="")
        self.compile("--level-zero", "-c", "k.cpp")


if __name__ == "__main__":
    unittest.main()
