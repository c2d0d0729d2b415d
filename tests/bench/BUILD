load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "bench",
    deps = [
        "//bench:figures",
        "//cli",
        "//simulators:system",
    ],
)
