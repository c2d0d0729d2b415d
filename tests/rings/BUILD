load("//toolchain:rules.bzl", "pytest_suite")

pytest_suite(
    name = "rings",
    deps = [
        "//cli",
        "//examples",
        "//examples:own_ring_firmware",
        "//examples:prime653",
        "//simulators:system",
    ],
)
