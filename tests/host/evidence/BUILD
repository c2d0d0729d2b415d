load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "evidence",
    deps = [
        "//bench",
        "//simulators:system",
    ],
)
