load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "mlkem",
    deps = [
        "//cli",
        "//simulators:system",
    ],
)
