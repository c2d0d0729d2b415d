load("//toolchain:rules.bzl", "bundle", "firmware", "otbn_image", "python_test")

package(default_visibility = ["//visibility:public"])

exports_files([
    "CHANGELOG.md",
    "README.md",
    "pyproject.toml",
])

# The images of gen/registry.py, each with its entry file and the folders that it imports from.
# The build of the generated C fails if the two lists differ.

KRONECKER_PLUS = [
    "//otbn/dilithium",
    "//otbn/kronecker_plus",
    "//otbn/lanes",
]

NTT = [
    "//otbn/dilithium",
    "//otbn/lanes",
]

IMAGES = {
    "dilithium": ("//otbn/dilithium:run_dilithium.s", KRONECKER_PLUS),
    "matvec": ("//otbn/dilithium:run_matvec.s", KRONECKER_PLUS),
    "polymul_ntt": ("//otbn/dilithium:run_polymul_ntt.s", NTT),
    "polymul_ntt_truncated": ("//otbn/dilithium:run_polymul_ntt_truncated.s", NTT),
    "polymul_t32": ("//otbn/dilithium:run_polymul_t32.s", KRONECKER_PLUS),
    "polymul_t8": ("//otbn/dilithium:run_polymul_t8.s", KRONECKER_PLUS),
    "rsa_baseline": ("//otbn/rsa_baseline:run_rsa_baseline.s", KRONECKER_PLUS + ["//otbn/rsa_baseline"]),
}

[otbn_image(
    name = name,
    src = src,
    entry = name,
    deps = deps,
) for name, (src, deps) in IMAGES.items()]

filegroup(
    name = "images",
    srcs = IMAGES.keys(),
)

firmware(
    name = "firmware",
    objects = [
        "//toolchain:ibex_library",
        "//toolchain:ibex_runtime",
    ],
)

bundle(
    name = "bundle",
    generated = ["//toolchain:generated"],
    images = [":images"],
)

# The linters work on the checkout itself, and keep their caches there.
python_test(
    name = "lint",
    timeout = "long",
    command = "kplus.cli.support.main lint",
    tags = ["local"],
    deps = [
        ".ci/run",
        ".clang-format",
        "kplus",
        "pyproject.toml",
        "//cli",
        "//examples",
        "//host",
        "//simulators:sources",
        "//tests:files",
        "//toolchain:interface.c",
        "//toolchain/firmware",
    ],
)
