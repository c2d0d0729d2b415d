package(default_visibility = ["//visibility:public"])

filegroup(
    name = "mlkem",
    srcs = glob(["*.py"]),
)
