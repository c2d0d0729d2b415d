load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "host",
    deps = [
        "//cli",
        "//simulators:system",
    ],
)
