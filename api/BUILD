package(default_visibility = ["//visibility:public"])

filegroup(
    name = "api",
    srcs = glob(["**/*.py"]) + ["//simulators"],
)
