load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "api",
    deps = [
        "//checks",
        "//examples",
        "//simulators:system",
    ],
)
