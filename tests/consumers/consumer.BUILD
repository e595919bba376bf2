load("@syclemu//tools:rules.bzl", "sycl_library", "sycl_test")

sycl_test(
    name = "sub_groups",
    srcs = ["sub_groups.cc"],
    copts = ["-Werror=invalid-pch"],
    devices = [
        "dg2",
        "pvc",
    ],
)

sycl_library(
    name = "main",
    srcs = ["sub_groups.cc"],
)

sycl_test(
    name = "without_sources",
    deps = [":main"],
)

sycl_library(
    name = "producer",
    srcs = ["producer.cc"],
    hdrs = ["libraries.h"],
)

cc_test(
    name = "plain",
    srcs = [
        "consumer.cc",
        "two_libraries.cc",
    ],
    copts = ["-std=c++17"],
    deps = [
        ":producer",
        "@syclemu//:sycl",
    ],
)

# One library is checked in a checked test, however deep it lies, and nowhere else.
sycl_library(
    name = "is_checked",
    srcs = ["is_checked.cc"],
)

cc_library(
    name = "between",
    deps = [":is_checked"],
)

sycl_test(
    name = "checked",
    args = ["yes"],
    deps = [":between"],
)

sycl_test(
    name = "unchecked",
    check = False,
    deps = [":between"],
)

cc_test(
    name = "never_checked",
    deps = [":between"],
)

sycl_test(
    name = "open_mp",
    srcs = ["open_mp.cc"],
    copts = [
        "-fopenmp",
        "-flto",
    ],
    linkopts = ["-fopenmp"],
)
