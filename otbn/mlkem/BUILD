package(default_visibility = ["//visibility:public"])

exports_files(["run_mlkem.s"])

filegroup(
    name = "mlkem",
    srcs = glob(
        [
            "*.inc",
            "*.s",
        ],
        exclude = ["run_mlkem.s"],
    ),
)
