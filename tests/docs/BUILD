load("//toolchain:rules.bzl", "pytest_suite")

# Besides what the manual runs, these are the files that it names.
pytest_suite(
    name = "docs",
    deps = [
        "//bench:figures",
        "//cli",
        "//docs",
        "//examples",
        "//examples:BUILD",
        "//otbn:entry_files",
        "//simulators:sources",
        "//simulators:system",
        "//tests/checks:files",
        "//tests/gen:files",
        "//tests/host:files",
        "//tests/otbn:files",
        "//tests/rings:files",
        "//toolchain:interface.c",
        "//toolchain:rules.bazelrc",
        "//toolchain:rules.bzl",
    ],
)
