load("//toolchain:rules.bzl", "c_objects", "firmware", "ring")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "examples",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
)

# own_ring/main.c, from its ring's description to firmware for `kplus run`.

ring(
    name = "prime653",
    b = 1,
    modulus = "x^n-x-1",
    n = 653,
    q = 4621,
)

c_objects(
    name = "own_ring_objects",
    srcs = [
        "own_ring/main.c",
        ":prime653/ring_prime653.c",
    ],
    hdrs = [
        ":prime653",
        "//host:headers",
        "//toolchain/firmware:sim.h",
    ],
    includes = [
        "examples/prime653/include",
        "host",
        "host/include",
        "toolchain/firmware",
    ],
)

firmware(
    name = "own_ring_firmware",
    keep = ["_start"],
    objects = [
        ":own_ring_objects",
        "//toolchain:ibex_library",
        "//toolchain:ibex_runtime",
    ],
)
