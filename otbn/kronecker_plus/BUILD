package(default_visibility = ["//visibility:public"])

filegroup(
    name = "kronecker_plus",
    srcs = glob([
        "**/*.inc",
        "**/*.s",
    ]),
)
