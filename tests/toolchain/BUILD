load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "toolchain",
    deps = [
        "//:bundle",
        "//cli",
        "//examples",
        "//otbn:entry_files",
        "//simulators:sources",
        "//simulators:system",
        "//toolchain:interface.c",
    ],
)
