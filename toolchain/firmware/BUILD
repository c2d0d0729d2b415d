package(default_visibility = ["//visibility:public"])

exports_files([
    "earlgrey.ld",
    "runtime.c",
    "sim.h",
])

filegroup(
    name = "firmware",
    srcs = [
        "earlgrey.ld",
        "runtime.c",
        "sim.h",
    ],
)
