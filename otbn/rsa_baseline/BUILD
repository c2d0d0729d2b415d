package(default_visibility = ["//visibility:public"])

exports_files(glob(["run_*.s"]))

filegroup(
    name = "entry_files",
    srcs = glob(["run_*.s"]),
)

filegroup(
    name = "rsa_baseline",
    srcs = glob(
        [
            "**/*.inc",
            "**/*.s",
        ],
        exclude = ["run_*.s"],
    ),
)
