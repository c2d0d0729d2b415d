package(default_visibility = ["//visibility:public"])

filegroup(
    name = "ring",
    srcs = glob([
        "*.inc",
        "*.s",
    ]),
)
