package(default_visibility = ["//visibility:public"])

filegroup(
    name = "cli",
    srcs = glob(["**/*.py"]) + ["//bench"],
)
