load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "otbn",
    deps = [
        "//checks",
        "//otbn:entry_files",
        "//simulators:otbn",
    ],
)
