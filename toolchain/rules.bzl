"""Rules that run kplus's own build code, with the Python in KPLUS_PYTHON.

Each target is a folder of toolchain/cache.py entries. Whatever depends on it finds that folder in
KPLUS_PREBUILT, and so does not build the same thing again.
"""

PrebuiltInfo = provider("Cache folders, with those of the dependencies.", fields = ["folders"])

# Makes the current directory importable as `kplus`.
_PRELUDE = """set -eu
package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
ln -s "$PWD" "$package/kplus"
export PYTHONPATH=$package PYTHONDONTWRITEBYTECODE=1
"""

def _prebuilt(ctx):
    return depset(transitive = [dep[PrebuiltInfo].folders for dep in ctx.attr.deps])

def _search_path(paths):
    return "export KPLUS_PREBUILT=" + ":".join(['"$PWD/%s"' % path for path in paths]) + "\n"

def _kplus_build_impl(ctx):
    cache = ctx.actions.declare_directory(ctx.label.name + ".cache")
    outputs = [ctx.actions.declare_file(name) for name in ctx.attr.files]
    outputs += [ctx.actions.declare_directory(name) for name in ctx.attr.folders]
    prebuilt = _prebuilt(ctx)
    ctx.actions.run_shell(
        inputs = depset(ctx.files.srcs, transitive = [prebuilt]),
        outputs = [cache] + outputs,
        arguments = ctx.attr.action + [output.path for output in outputs],
        command = _PRELUDE + _search_path([folder.path for folder in prebuilt.to_list()]) +
                  'KPLUS_CACHE=%s "$KPLUS_PYTHON" -P -m kplus.toolchain.actions "$@"' % cache.path,
        use_default_shell_env = True,
        mnemonic = "Kplus",
        progress_message = "Building %s" % ctx.label,
    )
    return [
        DefaultInfo(files = depset(outputs or [cache])),
        PrebuiltInfo(folders = depset([cache], transitive = [prebuilt])),
    ]

kplus_build = rule(
    doc = "Runs one action of toolchain/actions.py, with the outputs as its last arguments.",
    implementation = _kplus_build_impl,
    attrs = {
        "action": attr.string_list(mandatory = True),
        "deps": attr.label_list(providers = [PrebuiltInfo]),
        "files": attr.string_list(),
        "folders": attr.string_list(),
        "srcs": attr.label_list(allow_files = True),
    },
)

def otbn_tables(name, image, srcs):
    """Derives an image's tables and bounds in gen/, and expands its macros."""
    kplus_build(name = name, action = ["tables", image], srcs = srcs)

def otbn_image(name, tables, srcs):
    """Assembles and links NAME.elf, and keeps the plain assembly as NAME.s."""
    kplus_build(
        name = name,
        action = ["image", name],
        files = [name + ".elf", name + ".s"],
        deps = [tables],
        srcs = srcs,
    )

def _python_test_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    prebuilt = _prebuilt(ctx)
    ctx.actions.write(
        script,
        "#!/bin/sh\n" + _PRELUDE + _search_path([folder.short_path for folder in prebuilt.to_list()]) +
        'export KPLUS_CACHE="$TEST_TMPDIR/cache" HOME="$TEST_TMPDIR"\n' +
        '"$KPLUS_PYTHON" -P -m %s "$@"\n' % ctx.attr.command,
        is_executable = True,
    )
    runfiles = ctx.runfiles(ctx.files.srcs, transitive_files = prebuilt)
    return DefaultInfo(executable = script, runfiles = runfiles)

python_test = rule(
    doc = "Runs `python -m COMMAND`.",
    implementation = _python_test_impl,
    attrs = {
        "command": attr.string(mandatory = True),
        "deps": attr.label_list(providers = [PrebuiltInfo]),
        "srcs": attr.label_list(allow_files = True),
    },
    test = True,
)

def otbnsim_test(name, path, srcs, deps):
    """Runs the pytest suite at `path` on the built images and simulators."""
    python_test(
        name = name,
        command = 'pytest -q -m "not outside" --junitxml="$XML_OUTPUT_FILE" ' + path,
        srcs = srcs,
        deps = deps,
        timeout = "eternal",
    )
