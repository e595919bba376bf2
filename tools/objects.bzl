"""Compiles sources through syclemu-c++, as the C++ toolchain would have compiled them."""

_TOOLCHAIN_TYPE = "@bazel_tools//tools/cpp:toolchain_type"
_CXX_EXTENSIONS = ["cc", "cpp", "cxx", "c++", "C"]
_OTHER_SOURCE_EXTENSIONS = ["c", "s", "S"]
_LINKED_EXTENSIONS = ["a", "lo", "o", "so"]
_TOO_OLD = ["++98", "++03", "++0x", "++11", "++14"]
_PRECOMPILED_LEVELS = ["c++17", "c++20", "c++23", "gnu++17", "gnu++20", "gnu++23"]
_DRIVER = attr.label(default = "//compiler/driver:syclemu-c++", executable = True, cfg = "exec")
_DEVICE_TOOLS = attr.label(default = "//tools:device_tools")

def _language_flags(flags):
    """Raises the language level to SYCL's lowest. Bazel's own default is below it."""
    levels = [flag for flag in flags if flag.startswith("-std=")]
    if levels and levels[-1][-4:] in _TOO_OLD:
        return [levels[-1][:-2] + "17"]
    return []

def _copts(ctx):
    flags = []
    for option in ctx.attr.copts:
        located = ctx.expand_location(option, ctx.attr.additional_compiler_inputs)
        flags += ctx.tokenize(ctx.expand_make_variables("copts", located, {}))
    return flags

def _toolchain(ctx):
    """The C++ toolchain, and its features for this target."""
    toolchain = ctx.toolchains[_TOOLCHAIN_TYPE]
    toolchain = getattr(toolchain, "cc", toolchain)
    return toolchain, cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )

def _command(ctx, toolchain, features, context, source, output, copts, local_defines = []):
    """The arguments and the environment with which syclemu-c++ makes `output` from `source`."""
    variables = cc_common.create_compile_variables(
        feature_configuration = features,
        cc_toolchain = toolchain,
        source_file = source.path,
        output_file = output.path,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + copts,
        include_directories = context.includes,
        quote_include_directories = context.quote_includes,
        system_include_directories = depset(
            transitive = [context.system_includes, context.external_includes],
        ),
        preprocessor_defines = depset(local_defines, transitive = [context.defines]),
        use_pic = True,
    )
    action = dict(feature_configuration = features, action_name = "c++-compile")
    flags = cc_common.get_memory_inefficient_command_line(variables = variables, **action)
    env = dict(cc_common.get_environment_variables(variables = variables, **action))
    compiler = cc_common.get_tool_for_action(**action)

    # The toolchain links, and its linker may not read this compiler's intermediate code.
    flags = [flag for flag in flags if not flag.startswith("-flto")] + _language_flags(flags) + ["--no-tree"]
    if not ctx.files._device_tools:
        return flags, env | {"SYCLEMU_CXX": compiler}
    plugin, clang = ctx.files._device_tools[:2]
    env |= {"SYCLEMU_CXX": "", "SYCLEMU_DEVICE_TOOLS": clang.dirname.removesuffix("/bin")}

    # g++'s sanitizer library lacks this check of clang's.
    if any([flag.startswith("-fsanitize=") for flag in flags]):
        flags.append("-fno-sanitize=function")
    return flags + ["--plugin=" + plugin.path, "--system-compiler=" + compiler], env

def _matters_to_headers(flag):
    """A simpler form of the rule in header_options.cc."""
    if flag.startswith(("-D", "-U")):
        return flag[2:].startswith(("_", "NDEBUG", "SYCL", "PSTL")) or len(flag) == 2
    if flag.startswith("-W"):
        return flag.startswith("-Wp,") or flag.endswith("deprecated")
    return not flag.startswith(("-I", "-iquote", "-isystem", "-frandom-seed=", "-std="))

def _signature(flags):
    """Equal for commands that can share a precompiled header."""
    kept = [
        flag
        for before, flag in zip([""] + flags, flags)
        if before not in ["-c", "-o", "-I", "-iquote", "-isystem"] and _matters_to_headers(flag)
    ]
    return tuple(kept + [flag for flag in flags if flag.startswith("-std=")][-1:])

_PrecompiledInfo = provider(
    doc = "<sycl/sycl.hpp>, precompiled in several ways.",
    fields = {"by_signature": "For each, a header to include and its .gch files."},
)

def _precompiled_headers_impl(ctx):
    toolchain, features = _toolchain(ctx)
    context = ctx.attr.headers[CcInfo].compilation_context
    by_signature = {}
    for level in _PRECOMPILED_LEVELS:
        for check in [[], ["--check"]]:
            header = ctx.actions.declare_file("{}/{}/sycl.hpp".format(ctx.label.name, "".join([level] + check)))
            ctx.actions.write(header, "#include <sycl/sycl.hpp>\n")
            output = ctx.actions.declare_file("sycl.hpp.gch", sibling = header)
            outputs = [output]
            if ctx.files._device_tools:
                outputs.append(ctx.actions.declare_file("sycl.hpp.item.gch", sibling = header))
            copts = ["-std=" + level]
            flags, env = _command(ctx, toolchain, features, context, header, output, copts)
            ctx.actions.run(
                executable = ctx.executable._driver,
                arguments = flags + check,
                inputs = depset([header] + ctx.files._device_tools[1:], transitive = [context.headers, toolchain.all_files]),
                outputs = outputs,
                env = env | {"PWD": "/proc/self/cwd"},  # Clang would record the sandbox's path.
                use_default_shell_env = True,
                mnemonic = "SyclPrecompile",
                progress_message = "Precompiling <sycl/sycl.hpp> for " + " ".join(copts + check),
                toolchain = _TOOLCHAIN_TYPE,
            )
            by_signature[_signature(flags + check)] = [header] + outputs
    return [_PrecompiledInfo(by_signature = by_signature)]

precompiled_headers = rule(
    doc = "The precompiled headers that all sycl_objects share. Each is built only if it is used.",
    implementation = _precompiled_headers_impl,
    attrs = {"headers": attr.label(providers = [CcInfo]), "_device_tools": _DEVICE_TOOLS, "_driver": _DRIVER},
    fragments = ["cpp"],
    toolchains = [_TOOLCHAIN_TYPE],
)

def _compile(ctx, toolchain, features, context, source, inputs):
    stem = "_objs/{}/{}".format(ctx.label.name, source.short_path.replace("../", "external/"))
    output = ctx.actions.declare_file(stem + ".pic.o")
    notes = [ctx.actions.declare_file(stem + ".pic.gcno")] if ctx.coverage_instrumented() else []
    flags, env = _command(ctx, toolchain, features, context, source, output, _copts(ctx), ctx.attr.local_defines)
    if notes:
        flags += ["--coverage", "-fprofile-update=atomic"]  # Kernels run on many threads.
        env["PWD"] = "/proc/self/cwd"  # Bazel looks for the counts under this, not the sandbox.
    sanitized = any([flag.startswith("-fsanitize=") for flag in flags])
    if ctx.attr.check and not sanitized and not ctx.configuration.coverage_enabled:
        flags.append("--check")
    precompiled = ctx.attr._precompiled[_PrecompiledInfo].by_signature.get(_signature(flags), [])
    if precompiled and "--no-pch" not in flags:
        flags.append("--pch=" + precompiled[0].path)
    else:
        precompiled = []
    if ctx.attr.level_zero:
        if not ctx.files._device_tools:
            fail("level_zero needs a device pass, which --//tools:library_route turns off")
        flags.append("--level-zero")
    ctx.actions.run(
        executable = ctx.executable._driver,
        arguments = flags,
        inputs = depset([source] + precompiled, transitive = [inputs]),
        outputs = [output] + notes,
        env = env,
        use_default_shell_env = True,
        mnemonic = "SyclCompile",
        progress_message = "Compiling {} as SYCL".format(source.short_path),
        toolchain = _TOOLCHAIN_TYPE,
    )
    return output, notes

def _sycl_objects_impl(ctx):
    toolchain, features = _toolchain(ctx)
    compiled = _CXX_EXTENSIONS + _OTHER_SOURCE_EXTENSIONS + _LINKED_EXTENSIONS

    # This compiles what is not C++, and gives the include paths for what is.
    context, others = cc_common.compile(
        name = ctx.label.name,
        actions = ctx.actions,
        feature_configuration = features,
        cc_toolchain = toolchain,
        srcs = [file for file in ctx.files.srcs if file.extension in _OTHER_SOURCE_EXTENSIONS],
        private_hdrs = [file for file in ctx.files.srcs if file.extension not in compiled],
        compilation_contexts = [dep[CcInfo].compilation_context for dep in ctx.attr.deps],
        local_defines = ctx.attr.local_defines,
        user_compile_flags = _copts(ctx),
        disallow_nopic_outputs = True,
    )
    inputs = depset(
        ctx.files.additional_compiler_inputs + ctx.files._device_tools,
        transitive = [context.headers, toolchain.all_files],
    )
    objects = others.pic_objects + [f for f in ctx.files.srcs if f.extension in _LINKED_EXTENSIONS]
    coverage_notes = []
    for source in ctx.files.srcs:
        if source.extension in _CXX_EXTENSIONS:
            output, notes = _compile(ctx, toolchain, features, context, source, inputs)
            objects.append(output)
            coverage_notes += notes
    if coverage_notes:
        objects += [file for file in ctx.files._libraries if file.extension == "a"]
    flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + ctx.attr.copts
    if any([flag in ["-fopenmp", "-fiopenmp", "-qopenmp"] for flag in flags]):
        objects += [file for file in ctx.files._libraries if file.basename == "libomp.so"]
    return [
        DefaultInfo(files = depset(objects)),
        CcInfo(),  # Lets it stand in `deps`: a cc_ rule takes no coverage files from `srcs`.
        coverage_common.instrumented_files_info(
            ctx,
            source_attributes = ["srcs"],
            metadata_files = coverage_notes,
        ),
    ]

sycl_objects = rule(
    doc = "Object files for the `srcs` of a cc_ rule.",
    implementation = _sycl_objects_impl,
    attrs = {
        "additional_compiler_inputs": attr.label_list(allow_files = True),
        "check": attr.bool(),
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "level_zero": attr.bool(),
        "local_defines": attr.string_list(),
        "srcs": attr.label_list(allow_files = True),
        "_device_tools": _DEVICE_TOOLS,
        "_driver": _DRIVER,
        "_libraries": attr.label(default = "//tools:clang_libraries"),
        "_precompiled": attr.label(default = "//tools:precompiled_headers"),
    },
    fragments = ["cpp"],
    toolchains = [_TOOLCHAIN_TYPE],
)

bool_flag = rule(
    doc = "A flag for Bazel's command line.",
    implementation = lambda ctx: [],
    build_setting = config.bool(flag = True),
)

def _choice_flag_impl(ctx):
    if ctx.build_setting_value not in ctx.attr.choices:
        fail("--{} must be one of {}".format(ctx.label, ", ".join(ctx.attr.choices)))
    return []

choice_flag = rule(
    doc = "A flag for Bazel's command line that takes one of `choices`.",
    implementation = _choice_flag_impl,
    attrs = {"choices": attr.string_list()},
    build_setting = config.string(flag = True),
)
