package(default_visibility = ["//visibility:public"])

# Every routine and macro. The entry files are not among them.
filegroup(
    name = "otbn",
    srcs = [
        "//otbn/dilithium",
        "//otbn/kronecker_plus",
        "//otbn/lanes",
        "//otbn/rsa_baseline",
    ],
)

filegroup(
    name = "entry_files",
    srcs = [
        "//otbn/dilithium:entry_files",
        "//otbn/rsa_baseline:entry_files",
    ],
)
