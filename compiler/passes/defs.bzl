"""Rules for LLVM passes and their tests."""

load("//tools/build_defs:cc.bzl", "built_as_tool", "syclemu_cc_binary", "syclemu_cc_library")

_OPT = "@syclemu_llvm//:bin/opt-22"
_FILECHECK = "@syclemu_llvm//:libexec/llvm/FileCheck"

# LLVM's headers are slow to optimise, and must be compiled as its library was: without assertions.
LLVM_COPTS = ["-O1", "-DNDEBUG"]

def pass_library(name, deps = []):
    """The sources of a folder of passes, and a test for each IR file in its tests/ folder.

    test_plugin.cc names the passes to `opt`. An IR file gives those that it wants in a line
    `; PASSES: ...`, and FileCheck compares the output and any errors with its CHECK lines.

    Args:
      name: the library's name.
      deps: dependencies besides LLVM.
    """
    syclemu_cc_library(
        name = name,
        srcs = native.glob(["*.cc"], exclude = ["test_plugin.cc"]),
        hdrs = native.glob(["*.h"]),
        copts = LLVM_COPTS,
        # As a tool, each source would be compiled twice, for plugins and for programs. The
        # objects for programs serve both, since syclemu_cc_library passes -fPIC.
        features = select({
            "//compiler/passes:force_pic": [],
            "//conditions:default": ["-supports_pic"],
        }),
        tags = ["manual"],  # Or `//...` would build it a second time, and not as a tool.
        visibility = ["//compiler:__subpackages__"],
        deps = deps + ["@syclemu_llvm//:llvm"],
    )
    syclemu_cc_binary(
        name = "test_plugin.so",
        srcs = ["test_plugin.cc"],
        copts = LLVM_COPTS + ["-O0"],
        linkshared = True,
        tags = ["manual"],
        deps = [name],
    )
    built_as_tool(name = "test_plugin", actual = "test_plugin.so")
    for ir in native.glob(["tests/*.ll"]):
        inputs = [_OPT, _FILECHECK, ":test_plugin", ir]
        native.sh_test(
            name = ir.removeprefix("tests/").removesuffix(".ll") + "_test",
            size = "small",
            srcs = ["//compiler/passes:run_test.sh"],
            args = ["$(rootpath {})".format(file) for file in inputs],
            data = inputs + native.glob([ir + ".*"]),
        )
