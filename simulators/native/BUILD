load("//toolchain:rules.bzl", "c_objects", "native_binary")

package(default_visibility = ["//visibility:public"])

PROFILES = [
    "fast",
    "sanitized",
]

filegroup(
    name = "sources",
    srcs = glob([
        "*.cc",
        "**/*.h",
    ]),
)

# This folder comes first, so that its port.h takes the place of the library's.
[c_objects(
    name = profile + "_library",
    srcs = ["//toolchain:library_sources"],
    hdrs = [
        "kplus/port.h",
        "//toolchain:library_headers",
    ],
    includes = [
        "simulators/native",
        "host/include",
        "toolchain/generated/include",
    ],
    profile = profile,
) for profile in PROFILES]

c_objects(
    name = "server",
    srcs = glob(["*.cc"]),
    hdrs = glob(["**/*.h"]) + ["//simulators/devices:headers"],
    includes = ["simulators/native"],
    profile = "model",
)

[native_binary(
    name = profile,
    objects = [
        profile + "_library",
        "//simulators/devices:objects",
        ":server",
    ],
    profile = profile,
) for profile in PROFILES]

# The programs, and what it takes to link variants of them.
filegroup(
    name = "native",
    srcs = PROFILES + [profile + "_library" for profile in PROFILES] + [
        ":sources",
        "//simulators/devices:headers",
        "//simulators/devices:objects",
        "//simulators/devices:sources",
    ],
)
