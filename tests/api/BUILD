load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "api",
    deps = [
        "//api",
        "//examples",
        "//simulators:system",
    ],
)
