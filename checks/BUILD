package(default_visibility = ["//visibility:public"])

filegroup(
    name = "checks",
    srcs = glob([
        "**/*.py",
        "kernels/inputs/*",
    ]) + [
        "survivors.toml",
        "//api",
    ],
)
