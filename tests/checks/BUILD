load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "checks",
    deps = [
        "//cli",
        "//otbn:entry_files",
        "//simulators:system",
    ],
)
