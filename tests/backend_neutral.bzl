"""The tests that run on every backend."""

load("//tools:rules.bzl", "sycl_test")
load("//tools/build_defs:cc.bzl", "syclemu_copts")

# buildifier: disable=unnamed-macro
def backend_neutral_tests(deps = [], env_by_source = {}):
    """Makes each NAME_test.cc of the package the GoogleTest program NAME_test.

    Args:
      deps: dependencies besides GoogleTest and its main().
      env_by_source: the environment of each source that needs one.
    """
    for source in native.glob(["*_test.cc"]):
        sycl_test(
            name = source.removesuffix(".cc"),
            size = "small",
            srcs = [source] + native.glob(["*.h"]),
            copts = syclemu_copts(),
            env = env_by_source.get(source, {}),
            tags = ["backend_neutral"],
            deps = deps + ["//third_party:gtest_main"],
        )
