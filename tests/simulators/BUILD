load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "simulators",
    deps = [
        "//cli",
        "//simulators:system",
    ],
)
