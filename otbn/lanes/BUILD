package(default_visibility = ["//visibility:public"])

filegroup(
    name = "lanes",
    srcs = glob(["*.inc"]),
)
