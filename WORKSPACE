workspace(name = "syclemu")

load("//third_party:builtin_rules.bzl", "builtin_rule_repositories")
load("//third_party:conda.bzl", "conda_repository")
load("//third_party:repositories.bzl", "syclemu_repositories")

builtin_rule_repositories()

syclemu_repositories()

# Programs that our tests drive.
conda_repository(
    name = "syclemu_test_tools",
    specs = [
        "catch2=3.16.0",
        "ccache=4.12.3",
        "cmake=4.4.4",
        "gdb=18.1",
        "ninja=1.13",
        "pkg-config=0.29.2",
    ],
)

conda_repository(
    name = "syclemu_pytest",
    specs = [
        "pytest=9.1.1",
        "python=3.13",
    ],
)
