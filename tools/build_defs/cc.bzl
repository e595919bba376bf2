"""C++ rules that carry the flags of syclemu's own code. None of the flags reaches a dependent."""

def syclemu_copts(standard = "c++20"):
    """Returns the language and warning flags of syclemu's own sources.

    Args:
      standard: the value of -std.

    Returns:
      A list of flags. A new compiler's warning never breaks a consumer's build.
    """
    is_main_repository = native.repository_name() == "@"
    return ["-std=" + standard, "-Wall", "-Wextra"] + (["-Werror"] if is_main_repository else [])

def syclemu_cc_library(name, copts = [], deps = [], alwayslink = True, **kwargs):
    """A part of the product. It is optimised in every mode, since users debug only their own code.

    Args:
      name: the target's name.
      copts: further flags, which win over the defaults.
      deps: as for cc_library.
      alwayslink: true, so that libsyclemu.so keeps what only users' programs call.
      **kwargs: as for cc_library.
    """
    native.cc_library(
        name = name,
        copts = syclemu_copts() + ["-O2", "-fPIC", "-fno-semantic-interposition"] +
                ["-include", "runtime/backend/happens_before.h"] + copts,
        deps = deps + [Label("//runtime/backend:happens_before")],
        alwayslink = alwayslink,
        linkstatic = True,
        **kwargs
    )

def syclemu_cc_binary(name, copts = [], **kwargs):
    """An optimised program. The arguments are cc_binary's."""
    native.cc_binary(name = name, copts = syclemu_copts() + ["-O2"] + copts, **kwargs)

def syclemu_cc_test(name, srcs = None, copts = [], deps = [], size = "small", **kwargs):
    """A GoogleTest program, unoptimised unless the compilation mode or `copts` says otherwise.

    Args:
      name: the target's name.
      srcs: the sources, by default NAME.cc.
      copts: further flags, which win over the defaults.
      deps: dependencies besides GoogleTest, GoogleMock and their main().
      size: as for cc_test.
      **kwargs: as for cc_test.
    """
    native.cc_test(
        name = name,
        srcs = srcs or [name + ".cc"],
        copts = syclemu_copts() + copts,
        deps = deps + [Label("//third_party:gtest_main")],
        size = size,
        **kwargs
    )

def _cc_headers_impl(ctx):
    merged = cc_common.merge_cc_infos(direct_cc_infos = [dep[CcInfo] for dep in ctx.attr.deps])
    return [CcInfo(compilation_context = merged.compilation_context)]

cc_headers = rule(
    doc = "The headers of `deps` without their code, for users of libsyclemu.so, which holds it.",
    implementation = _cc_headers_impl,
    attrs = {"deps": attr.label_list(providers = [CcInfo])},
)

def _built_as_tool_impl(ctx):
    files = ctx.attr.actual[DefaultInfo].files
    return [DefaultInfo(files = files, runfiles = ctx.runfiles(transitive_files = files))]

built_as_tool = rule(
    doc = "The files of `actual` as the build's own actions use them, so that they are built once.",
    implementation = _built_as_tool_impl,
    attrs = {"actual": attr.label(cfg = "exec")},
)
