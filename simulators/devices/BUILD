load("//toolchain:rules.bzl", "c_objects", "native_binary")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "headers",
    srcs = glob(["*.h"]),
)

filegroup(
    name = "sources",
    srcs = glob(["*.cc"]),
)

c_objects(
    name = "objects",
    srcs = [":sources"],
    hdrs = [":headers"],
    profile = "model",
)

c_objects(
    name = "relocatable_core",
    srcs = ["otbn_core.cc"],
    hdrs = [
        "otbn_core.h",
        "word.h",
    ],
    flags = ["-fPIC"],
    profile = "model",
)

native_binary(
    name = "otbn.so",
    objects = [":relocatable_core"],
)
