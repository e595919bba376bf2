"""Rules for SYCL code. They take the arguments of the cc_ rule of the same name, `level_zero`
and `check`.

Sources are compiled by syclemu-c++, with the C++ toolchain's flags and C++ library, so that kernels
are device code. syclemu itself is always a dependency.
"""

load("//tools:checked_libraries.bzl", "checked_twin", "with_checked_libraries")
load("//tools:objects.bzl", "sycl_objects")

_FOR_HEADERS = [
    "defines",
    "deps",
    "hdrs",
    "include_prefix",
    "includes",
    "strip_include_prefix",
    "textual_hdrs",
]
_FOR_OBJECTS = ["additional_compiler_inputs", "copts", "local_defines", "srcs"]
_FOR_ALL = ["compatible_with", "features", "target_compatible_with", "testonly"]

def _take(arguments, names):
    return {name: arguments.pop(name) for name in names if name in arguments}

def _sycl_rule(cc_rule, name, level_zero, check, arguments, is_library = False):
    common = {key: arguments[key] for key in _FOR_ALL if key in arguments}
    common.update(tags = ["manual"], visibility = ["//visibility:private"])

    interface = _take(arguments, _FOR_HEADERS)
    interface["deps"] = interface.get("deps", []) + [Label("//tools:implicit_sycl")]
    interface.update(common)
    native.cc_library(name = name + ".headers", **interface)

    objects = _take(arguments, _FOR_OBJECTS)
    objects.update(common)
    objects["level_zero"] = level_zero or select({
        Label("//tools:level_zero_everywhere"): True,
        "//conditions:default": False,
    })
    objects["deps"] = [name + ".headers"] + arguments.get("implementation_deps", [])
    checked = select({
        Label("//tools:check_everywhere"): True,
        Label("//tools:check_nowhere"): False,
        "//conditions:default": bool(check),
    })
    sycl_objects(name = name + ".objects", check = checked, **objects)

    deps = [name + ".headers"]
    if is_library and check == None and objects.get("srcs"):
        sycl_objects(name = name + ".checked.objects", check = True, **objects)
        cc_rule(
            name = name + ".checked",
            srcs = [name + ".checked.objects"],
            deps = deps,
            **(arguments | common)
        )
        checked_twin(name = name + ".twin", twin = name + ".checked", **common)
        deps = deps + [name + ".twin"]
    elif not is_library and check and "dynamic_deps" not in arguments:
        with_checked_libraries(name = name + ".libraries", deps = deps, check = checked, **common)
        deps = [name + ".libraries"]
    cc_rule(
        name = name,
        srcs = [name + ".objects"] if objects.get("srcs") else [],
        deps = deps + [name + ".objects"],
        **arguments
    )

def sycl_library(name, level_zero = False, check = None, **kwargs):
    """A library of SYCL code.

    Args:
      name: the target's name.
      level_zero: whether to embed SPIR-V too. `--@syclemu//tools:level_zero` sets it everywhere.
      check: whether to compile with --check, unless a sanitizer or coverage is on. By default each
        sycl_test or sycl_binary that links the library gets it as its own `check` says.
        `--@syclemu//tools:check=on` or `=off` sets it everywhere.
      **kwargs: as for cc_library.
    """
    _sycl_rule(native.cc_library, name, level_zero, check, kwargs, is_library = True)

def sycl_binary(name, level_zero = False, check = False, **kwargs):
    """A SYCL program.

    Args:
      name: the target's name.
      level_zero: as for sycl_library.
      check: as for sycl_library, but off by default.
      **kwargs: as for cc_binary.
    """
    _sycl_rule(native.cc_binary, name, level_zero, check, kwargs)

def _test_on_each(devices, name, env = {}, **arguments):
    tests = {"{}_{}".format(name, device): device for device in devices}
    for test, device in tests.items():
        native.cc_test(name = test, env = env | {"SYCLEMU_DEVICE": device}, **arguments)
    native.test_suite(
        name = name,
        tests = tests.keys(),
        tags = [tag for tag in arguments.get("tags", []) if tag == "manual"],
        visibility = arguments.get("visibility"),
    )

def sycl_test(name, level_zero = False, check = True, devices = [], **kwargs):
    """A SYCL test.

    Args:
      name: the target's name.
      level_zero: as for sycl_library.
      check: as for sycl_library, but on by default.
      devices: names of profiles. Each gets a test NAME_PROFILE, and NAME is the suite of them all.
        The sources are compiled once.
      **kwargs: as for cc_test.
    """
    kwargs.setdefault("testonly", True)
    cc_rule = (lambda **arguments: _test_on_each(devices, **arguments)) if devices else native.cc_test
    _sycl_rule(cc_rule, name, level_zero, check, kwargs)
