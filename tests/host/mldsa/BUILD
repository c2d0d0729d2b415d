load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "mldsa",
    deps = [
        "//cli",
        "//simulators:system",
    ],
)
