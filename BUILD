load("//toolchain:rules.bzl", "bundle", "firmware", "otbn_image", "python_test")

package(default_visibility = ["//visibility:public"])

exports_files([
    "CHANGELOG.md",
    "README.md",
    "pyproject.toml",
])

# The images of gen/registry.py, each with its entry file's folder and the routines that it uses.
# The build of the generated C fails if these and the registry differ.
IMAGES = {
    "dilithium": ("dilithium", ["dilithium:challenge", "dilithium:ntt", "kronecker_plus:t32"]),
    "matvec": ("dilithium", ["dilithium:matvec", "kronecker_plus:t32"]),
    "mldsa": ("dilithium", ["dilithium:challenge", "dilithium:mldsa", "dilithium:ntt", "kronecker_plus:t32"]),
    "mldsa_compact": ("dilithium", ["dilithium:compact"]),
    "polymul_ntt": ("dilithium", ["dilithium:ntt"]),
    "polymul_ntt_truncated": ("dilithium", ["dilithium:ntt"]),
    "polymul_t32": ("dilithium", ["kronecker_plus:t32"]),
    "polymul_t32_strided": ("dilithium", ["kronecker_plus:strided", "kronecker_plus:t32"]),
    "polymul_t8": ("dilithium", ["kronecker_plus:t8"]),
    "rsa_baseline": ("rsa_baseline", ["rsa_baseline"]),
}

MLKEM_IMAGES = ["mlkem512", "mlkem768", "mlkem1024"]

[otbn_image(
    name = name,
    src = "//otbn/%s:run_%s.s" % (folder, name),
    entry = name,
    deps = ["//otbn/" + part for part in routines + ["dilithium:macros", "lanes"]],
) for name, (folder, routines) in IMAGES.items()]

[otbn_image(
    name = name,
    src = "//otbn/mlkem:run_mlkem.s",
    entry = name,
    deps = [
        "//otbn/lanes",
        "//otbn/mlkem",
    ],
) for name in MLKEM_IMAGES]

filegroup(
    name = "images",
    srcs = IMAGES.keys() + MLKEM_IMAGES,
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
