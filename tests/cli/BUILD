load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "cli",
    deps = [
        "//cli",
        "//examples",
        "//otbn:entry_files",
        "//simulators:system",
    ],
)
