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
        "//host/mlkem:headers",
        "//host/ring:headers",
    ],
)

filegroup(
    name = "sources",
    srcs = glob(["*.c"]) + [
        "//host/mldsa:sources",
        "//host/mlkem:sources",
    ],
)

filegroup(
    name = "host",
    srcs = glob(["embedpqc/**"]) + [
        ":headers",
        ":sources",
    ],
)
