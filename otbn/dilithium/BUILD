package(default_visibility = ["//visibility:public"])

exports_files(glob(["run_*.s"]))

filegroup(
    name = "entry_files",
    srcs = glob(["run_*.s"]),
)

# Fraction lanes, and SNEEZE's reduction.
filegroup(
    name = "macros",
    srcs = glob(["*.inc"]),
)

[filegroup(
    name = part,
    srcs = glob([part + "/*"]),
) for part in ("challenge", "compact", "matvec", "mldsa", "ntt")]
