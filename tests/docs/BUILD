load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "docs",
    deps = [
        "//bench:figures",
        "//cli",
        "//docs",
        "//examples",
        "//otbn:entry_files",
        "//simulators:sources",
        "//simulators:system",
        "//tests/checks:files",
        "//tests/gen:files",
        "//tests/host:files",
        "//tests/otbn:files",
        "//toolchain:interface.c",
    ],
)
