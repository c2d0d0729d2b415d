package(default_visibility = ["//visibility:public"])

# Every routine and macro. The only entry file among them is the rings', which is built on demand.
filegroup(
    name = "otbn",
    srcs = [
        "//otbn/dilithium:challenge",
        "//otbn/dilithium:compact",
        "//otbn/dilithium:macros",
        "//otbn/dilithium:matvec",
        "//otbn/dilithium:mldsa",
        "//otbn/dilithium:ntt",
        "//otbn/kronecker_plus:strided",
        "//otbn/kronecker_plus:t32",
        "//otbn/kronecker_plus:t8",
        "//otbn/lanes",
        "//otbn/mlkem",
        "//otbn/ring",
        "//otbn/rsa_baseline",
    ],
)

filegroup(
    name = "entry_files",
    srcs = [
        "//otbn/dilithium:entry_files",
        "//otbn/mlkem:run_mlkem.s",
        "//otbn/rsa_baseline:entry_files",
    ],
)
