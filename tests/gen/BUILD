load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "gen",
    deps = [
        "//:images",
        "//checks",
        "//gen",
        "//host/mldsa:sources",
        "//otbn",
        "//toolchain:generated",
    ],
)
