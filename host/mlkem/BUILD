package(default_visibility = ["//visibility:public"])

filegroup(
    name = "headers",
    srcs = glob(["*.h"]),
)

filegroup(
    name = "sources",
    srcs = glob(["*.c"]),
)
