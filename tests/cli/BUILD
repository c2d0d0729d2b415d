load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "cli",
    deps = [
        "//cli",
        "//examples",
        "//simulators:system",
    ],
)
