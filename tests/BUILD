package(default_visibility = ["//visibility:public"])

filegroup(
    name = "setup",
    srcs = [
        "conftest.py",
        "//:pyproject.toml",
    ],
)

# package/ has no target, since its tests start pip and Bazel. `kplus test` runs them apart.
filegroup(
    name = "files",
    srcs = glob(["**/*.py"]) + ["//tests/%s:files" % suite for suite in subpackages(include = ["*"])],
)
