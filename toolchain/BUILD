load("//toolchain:rules.bzl", "c_interface", "c_objects", "generated_c")

package(default_visibility = ["//visibility:public"])

exports_files([
    "interface.c",
    "rules.bazelrc",
    "rules.bzl",
])

filegroup(
    name = "toolchain",
    srcs = glob([
        "*.jinja",
        "*.py",
    ]) + [
        "bundle.BUILD",
        "otbn.ld",
        "//gen",
    ],
)

# What each step needs, besides the files that its rule is given.

filegroup(
    name = "step",
    srcs = [
        "__init__.py",
        "step.py",
        "tools.py",
        "//gen:errors",
    ],
)

filegroup(
    name = "image_step",
    srcs = [
        "assembler.py",
        "elf.py",
        "images.py",
        "includes.py",
        "inputs.py",
        "listing.py",
        "memory.py",
        "otbn.ld",
        "registers.py",
        "sources.py",
        "template.py",
        ":step",
        "//gen",
    ],
)

filegroup(
    name = "embed_step",
    srcs = [
        "embed.py",
        "encoding.py",
        "taint.py",
        ":image_step",
    ],
)

filegroup(
    name = "ring_step",
    srcs = glob(["ring.*"]) + [
        ":embed_step",
        "//otbn/kronecker_plus:t32",
        "//otbn/lanes",
        "//otbn/ring",
    ],
)

filegroup(
    name = "compiler_step",
    srcs = [
        "compiler.py",
        ":step",
    ],
)

filegroup(
    name = "interface_step",
    srcs = [
        "interface.py",
        ":compiler_step",
    ],
)

filegroup(
    name = "bundle_step",
    srcs = [
        "bundle.BUILD",
        "bundle.py",
        "version.py",
        ":step",
        "//examples",
        "//host",
        "//toolchain/firmware",
    ],
)

# The C library: its generated part, its objects for Ibex, and its interface.

generated_c(
    name = "generated",
    images = ["//:images"],
)

filegroup(
    name = "library_sources",
    srcs = [
        "//host:sources",
        ":generated",
    ],
)

filegroup(
    name = "library_headers",
    srcs = [
        "//host:headers",
        ":generated",
    ],
)

INCLUDES = [
    "host/include",
    "toolchain/generated/include",
]

c_objects(
    name = "ibex_library",
    srcs = [":library_sources"],
    hdrs = [":library_headers"],
    includes = INCLUDES,
)

c_objects(
    name = "ibex_runtime",
    srcs = ["//toolchain/firmware:runtime.c"],
    hdrs = ["//toolchain/firmware:sim.h"],
)

[c_interface(
    name = profile + "_interface",
    src = "interface.c",
    hdrs = [
        ":generated",
        "//host:public_headers",
        "//toolchain/firmware:sim.h",
    ],
    includes = INCLUDES + ["toolchain/firmware"],
    profile = profile,
) for profile in ("fast", "ibex")]

# For Python that runs the library, or links variants of it.
filegroup(
    name = "library",
    srcs = [
        ":fast_interface",
        ":generated",
        ":ibex_interface",
        ":ibex_library",
        "//:firmware",
        "//host",
        "//toolchain/firmware",
    ],
)
