package(default_visibility = ["//visibility:public"])

filegroup(
    name = "dilithium",
    srcs = glob(["*.py"]),
)
