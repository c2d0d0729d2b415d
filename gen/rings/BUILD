package(default_visibility = ["//visibility:public"])

filegroup(
    name = "rings",
    srcs = glob(["*.py"]),
)
