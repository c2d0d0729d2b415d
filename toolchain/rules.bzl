"""Rules that call kplus's build steps, with the Python in KPLUS_PYTHON.

A step is one Python function from input files to output files; step.py says how it is called.
Bazel's own cc_ and py_ rules would download their toolchains, so none is used.
"""

# The folder of this repository is named kplus, so Python imports it from the folder above.
_REPOSITORY = Label("//:WORKSPACE").workspace_root
_PYTHON = 'PYTHONDONTWRITEBYTECODE=1 "$KPLUS_PYTHON" -P'

def _path(file):
    return {"path": file if type(file) == "string" else file.path}

def _paths(files):
    return [_path(file) for file in files]

def _with_suffix(files, suffix):
    return [file for file in files if file.basename.endswith(suffix)]

def _call(ctx, step, inputs, outputs, **arguments):
    """Runs `step` in a sandbox that holds only `inputs` and the rule's `_code`."""
    if _REPOSITORY not in ("", "external/kplus"):
        fail('kplus must be a repository of WORKSPACE, with name = "kplus", and is ' + _REPOSITORY)
    ctx.actions.run_shell(
        inputs = inputs + ctx.files._code,
        outputs = outputs,
        command = 'PYTHONPATH=$(dirname "$PWD/%s") %s -m kplus.toolchain.step "$@"' %
                  (_REPOSITORY, _PYTHON),
        arguments = [step, json.encode(arguments)],
        use_default_shell_env = True,
        mnemonic = "Kplus",
        progress_message = "Building %{output}",
    )
    return DefaultInfo(files = depset(outputs))

def _files(**options):
    return attr.label_list(allow_files = True, **options)

def _file():
    return attr.label(allow_single_file = True, mandatory = True)

def _code(label):
    """The Python of a rule's step, with what that reads for every target."""
    return attr.label(default = label)

# OTBN

def _otbn_image(ctx):
    outputs = [ctx.actions.declare_file(ctx.label.name + suffix) for suffix in (".elf", ".s", ".json")]
    return _call(
        ctx,
        "toolchain.images:write_image",
        [ctx.file.src] + ctx.files.deps,
        outputs,
        out = _path(outputs[0]),
        source = _path(ctx.file.src),
        entry = ctx.attr.entry,
    )

otbn_image = rule(
    doc = "Gives NAME.elf, the plain assembly NAME.s, and the listing NAME.json.",
    implementation = _otbn_image,
    attrs = {
        "src": _file(),
        "deps": _files(doc = "What the entry file imports: by default, all of ours.", default = ["//otbn"]),
        "entry": attr.string(doc = "The entry of gen/registry.py whose ring and shape it gets."),
        "_code": _code("//toolchain:image_step"),
    },
)

def _ring(ctx):
    outputs = ctx.outputs.outs
    return _call(
        ctx,
        "toolchain.ring:write_named_ring",
        [],
        outputs,
        out = _path(outputs[0].dirname),
        name = ctx.label.name,
        options = json.decode(ctx.attr.options),
    )

_ring_files = rule(
    implementation = _ring,
    attrs = {
        "options": attr.string(),
        "outs": attr.output_list(),
        "_code": _code("//toolchain:ring_step"),
    },
)

def ring(name, **arguments):
    """Gives a ring's image, C source and header in the folder NAME, laid out as host/ is.

    Each file has a label of its own, such as :NAME/ring_NAME.c for the `srcs` of `c_objects`.

    With no description, the ring is the preset NAME. Otherwise n, q, modulus, a, b, a_l1, b_l1,
    a_squares and b_squares describe it, as on the command line. They travel as JSON, since an
    attribute's integers have only 32 bits. Any other argument is a common attribute of rules.
    """
    described = ("n", "q", "modulus", "a", "b", "a_l1", "b_l1", "a_squares", "b_squares")
    options = {key: arguments.pop(key) for key in described if key in arguments}
    files = ["ring_%s." + suffix for suffix in ("elf", "s", "json", "c")] + ["include/kplus/ring_%s.h"]
    outs = [name + "/" + file % name for file in files]
    _ring_files(name = name, options = json.encode(options), outs = outs, **arguments)

def _generated_c(ctx):
    names = ["images.c", "include/kplus/constants.h", "include/kplus/images.h"]
    outputs = [ctx.actions.declare_file(ctx.label.name + "/" + name) for name in names]
    return _call(
        ctx,
        "toolchain.embed:write_generated",
        ctx.files.images,
        outputs,
        out = _path(outputs[0].dirname),
        images = _paths(_with_suffix(ctx.files.images, ".elf")),
    )

generated_c = rule(
    doc = "Gives the images as C, and the library's generated headers, in the folder NAME.",
    implementation = _generated_c,
    attrs = {"images": _files(), "_code": _code("//toolchain:embed_step")},
)

# C

_COMPILE_ATTRIBUTES = {
    "hdrs": _files(doc = "What the sources include."),
    "includes": attr.string_list(doc = "Folders to search, by their paths in the target's repository or in kplus."),
    "profile": attr.string(doc = "One of compiler.py's.", default = "ibex"),
}

def _includes(ctx):
    """Each folder among the sources, and among the generated files."""
    return _paths([
        "/".join([part for part in (root, repository, folder) if part])
        for folder in ctx.attr.includes
        for repository in depset([ctx.label.workspace_root, _REPOSITORY]).to_list()
        for root in ("", ctx.bin_dir.path)
    ])

def _c_objects(ctx):
    objects = []
    sources = [file for file in ctx.files.srcs if file.extension != "h"]
    for source in sorted(sources, key = lambda file: file.short_path):
        name = "%s/%s.o" % (ctx.label.name, source.short_path.removeprefix("../"))
        objects.append(ctx.actions.declare_file(name))
        _call(
            ctx,
            "toolchain.compiler:compile_object",
            [source] + _with_suffix(ctx.files.hdrs, ".h"),
            objects[-1:],
            out = _path(objects[-1]),
            source = _path(source),
            profile = ctx.attr.profile,
            includes = _includes(ctx),
            flags = ctx.attr.flags,
        )
    return DefaultInfo(files = depset(objects))

c_objects = rule(
    doc = "Compiles each source, at PATH in the workspace, to NAME/PATH.o.",
    implementation = _c_objects,
    attrs = _COMPILE_ATTRIBUTES | {
        "srcs": _files(),
        "flags": attr.string_list(),
        "_code": _code("//toolchain:compiler_step"),
    },
)

def _c_interface(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".elf")
    return _call(
        ctx,
        "toolchain.interface:write_interface",
        [ctx.file.src] + _with_suffix(ctx.files.hdrs, ".h"),
        [out],
        out = _path(out),
        source = _path(ctx.file.src),
        profile = ctx.attr.profile,
        includes = _includes(ctx),
    )

c_interface = rule(
    doc = "Gives NAME.elf, whose DWARF has the types and constants that `src` sees.",
    implementation = _c_interface,
    attrs = _COMPILE_ATTRIBUTES | {"src": _file(), "_code": _code("//toolchain:interface_step")},
)

def _firmware(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".elf")
    return _call(
        ctx,
        "toolchain.compiler:link_firmware",
        ctx.files.objects + [ctx.file._script],
        [out],
        out = _path(out),
        objects = _paths(ctx.files.objects),
        script = _path(ctx.file._script),
        keep = ctx.attr.keep,
    )

firmware = rule(
    doc = "Links NAME.elf for the simulated Earl Grey.",
    implementation = _firmware,
    attrs = {
        "objects": _files(),
        "keep": attr.string_list(doc = "Link only what these need. The first is the entry point."),
        "_script": attr.label(allow_single_file = True, default = "//toolchain/firmware:earlgrey.ld"),
        "_code": _code("//toolchain:compiler_step"),
    },
)

def _native_binary(ctx):
    out = ctx.actions.declare_file(ctx.label.name)
    return _call(
        ctx,
        "toolchain.compiler:link_native",
        ctx.files.objects,
        [out],
        out = _path(out),
        objects = _paths(ctx.files.objects),
        profile = ctx.attr.profile,
        shared = ctx.label.name.endswith(".so"),
    )

native_binary = rule(
    doc = "Links a program for this machine, or a shared library if NAME ends in .so.",
    implementation = _native_binary,
    attrs = {
        "objects": _files(),
        "profile": attr.string(default = "fast"),
        "_code": _code("//toolchain:compiler_step"),
    },
)

def _bundle(ctx):
    out = ctx.actions.declare_directory("kplus_" + ctx.label.name)
    return _call(
        ctx,
        "toolchain.bundle:write_bundle",
        ctx.files.images + ctx.files.generated + ctx.files.rings,
        [out],
        out = _path(out),
        images = _paths(_with_suffix(ctx.files.images, ".elf")),
        generated = _path(_with_suffix(ctx.files.generated, ".c")[0].dirname),
        rings = _paths([source.dirname for source in _with_suffix(ctx.files.rings, ".c")]),
    )

bundle = rule(
    doc = "Gives what `kplus export` writes, in the folder kplus_NAME.",
    implementation = _bundle,
    attrs = {
        "images": _files(),
        "generated": _files(),
        "rings": _files(doc = "Targets of the rule `ring`."),
        "_code": _code("//toolchain:bundle_step"),
    },
)

# The system simulation

def _verilated_simulator(ctx):
    out = ctx.actions.declare_file(ctx.label.name)
    return _call(
        ctx,
        "simulators.ibex.verilate:write_simulator",
        ctx.files.srcs + ctx.files.hdrs,
        [out],
        out = _path(out),
        sources = _paths(ctx.files.srcs),
        headers = _paths(ctx.files.hdrs),
    )

verilated_simulator = rule(
    doc = "Builds Ibex's RTL with these sources into a program.",
    implementation = _verilated_simulator,
    attrs = {"srcs": _files(), "hdrs": _files(), "_code": _code("//simulators/ibex:step")},
)

def _rom(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".elf")
    return _call(
        ctx,
        "simulators.ibex.verilate:write_rom",
        [ctx.file.src] + ctx.files.hdrs,
        [out],
        out = _path(out),
        source = _path(ctx.file.src),
    )

rom = rule(
    doc = "Gives NAME.elf, for the simulation's ROM.",
    implementation = _rom,
    attrs = {"src": _file(), "hdrs": _files(), "_code": _code("//simulators/ibex:step")},
)

# Python that finds its artefacts in its runfiles

_LAUNCHER = """#!/bin/sh
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PYTHONPATH="${TEST_SRCDIR:-$PWD/$0.runfiles}" HOME="$scratch" KPLUS_CACHE="$scratch/cache"
%s -m %s "$@"
"""

def _python_program(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, _LAUNCHER % (_PYTHON, ctx.attr.command), is_executable = True)
    return DefaultInfo(executable = script, runfiles = ctx.runfiles(ctx.files.deps))

_PROGRAM_ATTRIBUTES = {
    "command": attr.string(doc = "What follows `python -m`, for the shell.", mandatory = True),
    "deps": _files(doc = "Its Python, its data, and the artefacts that it runs."),
}

python_program = rule(_python_program, attrs = _PROGRAM_ATTRIBUTES, executable = True)

python_test = rule(_python_program, attrs = _PROGRAM_ATTRIBUTES, test = True)

def _measured_figures(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".json")
    arguments = {"out": _path(out), "quick": ctx.attr.quick}
    ctx.actions.run(
        executable = ctx.executable.runner,
        outputs = [out],
        arguments = ["bench.suite:write_figures", json.encode(arguments)],
        use_default_shell_env = True,
        mnemonic = "Kplus",
        progress_message = "Running the benchmarks",
    )
    return DefaultInfo(files = depset([out]))

measured_figures = rule(
    doc = "Runs the benchmarks into NAME.json. `runner` is step.py, with the simulators.",
    implementation = _measured_figures,
    attrs = {
        "quick": attr.bool(),
        "runner": attr.label(executable = True, cfg = "target", mandatory = True),
    },
)

def pytest_suite(name, deps):
    """Runs the tests in this folder. The filegroup `files` has them, and those of its folders."""
    own = native.glob(["**"], exclude = ["**/__pycache__/**"])
    below = native.subpackages(include = ["*"], allow_empty = True)
    folder = native.package_name()
    native.filegroup(
        name = "files",
        srcs = own + ["//%s/%s:files" % (folder, package) for package in below],
        visibility = ["//visibility:public"],
    )
    python_test(
        name = name,
        command = 'pytest -q --junitxml="$XML_OUTPUT_FILE" ' + folder,
        deps = own + deps + ["//tests:setup"],
        timeout = "eternal",
    )
