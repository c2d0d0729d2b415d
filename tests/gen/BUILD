load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "gen",
    deps = [
        "//api",
        "//gen",
    ],
)
