"""A rule that lays out an installation."""

def _header_destination(ctx, header):
    repository = header.owner.workspace_name
    path = header.short_path.removeprefix("../{}/".format(repository))
    if repository != ctx.label.workspace_name:
        path = "third_party/" + path.removeprefix("include/")
    return "include/syclemu/" + path

def _installation_tree_impl(ctx):
    sources = {
        _header_destination(ctx, header): header
        for header in ctx.attr.headers[CcInfo].compilation_context.headers.to_list()
    }
    for target, destination in ctx.attr.files.items():
        for file in target.files.to_list():
            is_folder = destination.endswith("/")
            sources[destination + file.basename if is_folder else destination] = file
    for target in ctx.attr.shared_libraries:
        for linker_input in target[CcInfo].linking_context.linker_inputs.to_list():
            for library in linker_input.libraries:
                sources["lib/syclemu/" + library.dynamic_library.basename] = library.dynamic_library

    tree = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run_shell(
        inputs = sources.values(),
        outputs = [tree],
        command = """
            set -e
            while (($# > 0)); do install -D "$1" "$TREE/$2"; shift 2; done
        """,
        arguments = [word for path, file in sources.items() for word in (file.path, path)],
        env = {"TREE": tree.path},
        use_default_shell_env = True,
        mnemonic = "InstallationTree",
    )
    return [DefaultInfo(files = depset([tree]), runfiles = ctx.runfiles([tree]))]

installation_tree = rule(
    doc = "One directory with bin/, include/, lib/ and share/.",
    implementation = _installation_tree_impl,
    attrs = {
        "files": attr.label_keyed_string_dict(
            doc = "Each target's path in the tree, or its files' folder with a closing slash.",
            allow_files = True,
        ),
        "headers": attr.label(
            doc = "Goes to include/syclemu/, with other projects' headers under third_party/.",
            providers = [CcInfo],
        ),
        "shared_libraries": attr.label_list(
            doc = "Prebuilt libraries. They go to lib/syclemu/, where they hide nobody's own.",
            providers = [CcInfo],
        ),
    },
)
