package(default_visibility = ["//visibility:public"])

filegroup(
    name = "public_headers",
    srcs = glob(["include/kplus/*.h"]),
)

filegroup(
    name = "headers",
    srcs = glob(["*.h"]) + [
        ":public_headers",
        "//host/mldsa:headers",
        "//host/ring:headers",
    ],
)

filegroup(
    name = "sources",
    srcs = glob(["*.c"]) + ["//host/mldsa:sources"],
)

filegroup(
    name = "host",
    srcs = glob(["embedpqc/**"]) + [
        ":headers",
        ":sources",
    ],
)
