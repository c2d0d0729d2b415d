load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "mldsa",
    deps = [
        "//bench",
        "//simulators:system",
    ],
)
