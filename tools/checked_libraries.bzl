"""Lets a checked program link the checked twins of the sycl_library targets that it depends on.

A transition would build all of its dependencies a second time, syclemu among them.
"""

_TwinInfo = provider(
    doc = "Marks a dependency of a sycl_library.",
    fields = {"inputs": "The linker inputs of that library's twin."},
)

_TwinsInfo = provider(
    doc = "The twins in and below a target.",
    fields = {"twins": "A depset of structs, each with a library's `label` and its twin's `inputs`."},
)

def _linker_inputs(info):
    return info.linking_context.linker_inputs.to_list()

def _checked_twin_impl(ctx):
    twin = ctx.attr.twin
    return [
        CcInfo(),
        _TwinInfo(inputs = tuple([i for i in _linker_inputs(twin[CcInfo]) if i.owner == twin.label])),
        coverage_common.instrumented_files_info(ctx),  # Or coverage would compile the twin.
    ]

checked_twin = rule(
    doc = "Stands in a library's `deps` and names its twin, which is built only if it is linked.",
    implementation = _checked_twin_impl,
    attrs = {"twin": attr.label(providers = [CcInfo])},
)

_EDGES = ["deps", "implementation_deps"]

def _find_twins_impl(target, ctx):
    edges = [getattr(ctx.rule.attr, name, None) for name in _EDGES]
    deps = [dep for edge in edges if type(edge) == "list" for dep in edge if type(dep) == "Target"]
    return [_TwinsInfo(twins = depset(
        [struct(label = target.label, inputs = d[_TwinInfo].inputs) for d in deps if _TwinInfo in d],
        transitive = [dep[_TwinsInfo].twins for dep in deps if _TwinsInfo in dep],
    ))]

_find_twins = aspect(implementation = _find_twins_impl, attr_aspects = _EDGES)

def _with_checked_libraries_impl(ctx):
    library = ctx.attr.deps[0]
    info = library[CcInfo]
    if ctx.attr.check and not ctx.configuration.coverage_enabled:
        twins = {twin.label: twin.inputs for twin in library[_TwinsInfo].twins.to_list()}
        inputs = [new for old in _linker_inputs(info) for new in twins.get(old.owner, [old])]
        info = CcInfo(
            compilation_context = info.compilation_context,
            linking_context = cc_common.create_linking_context(
                linker_inputs = depset(inputs, order = "topological"),
            ),
        )
    return [info, DefaultInfo(runfiles = library[DefaultInfo].default_runfiles)]

with_checked_libraries = rule(
    doc = "The one library in `deps`. With `check`, each twin is linked in its library's place.",
    implementation = _with_checked_libraries_impl,
    attrs = {
        "check": attr.bool(),
        "deps": attr.label_list(providers = [CcInfo], aspects = [_find_twins]),
    },
)
