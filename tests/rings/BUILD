load("//toolchain:rules.bzl", "bundle", "pytest_suite", "ring")

ring(name = "saber")

bundle(
    name = "bundle",
    generated = ["//toolchain:generated"],
    images = ["//:images"],
    rings = [":saber"],
)

pytest_suite(
    name = "rings",
    deps = [
        ":bundle",
        "//cli",
        "//examples",
        "//examples:own_ring_firmware",
        "//examples:prime653",
        "//simulators:system",
    ],
)
