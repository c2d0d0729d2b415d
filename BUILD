load("//:toolchain/rules.bzl", "kplus_build", "otbn_image", "otbn_tables", "otbnsim_test", "python_test")

package(default_visibility = ["//visibility:public"])

[filegroup(
    name = folder + "_files",
    srcs = glob(
        [folder + "/**"],
        exclude = ["**/__pycache__/**"],
    ),
) for folder in ["api", "bench", "checks", "cli", "docs", "examples", "gen", "host", "otbn", "simulators", "tests", "toolchain"]]

TOOLCHAIN = [":gen_files", ":simulators_files", ":toolchain_files"]

ASSEMBLY = TOOLCHAIN + [":otbn_files"]

FIRMWARE = ASSEMBLY + [":host_files"]

EVERYTHING = FIRMWARE + [
    ":api_files",
    ":bench_files",
    ":checks_files",
    ":cli_files",
    ":docs_files",
    ":examples_files",
    ":tests_files",
    "CHANGELOG.md",
    "README.md",
    "pyproject.toml",
]

IMAGES = [file.split("/run_")[1].removesuffix(".s") for file in glob(["otbn/*/run_*.s"])]

[otbn_tables(
    name = image + "_tables",
    srcs = ASSEMBLY,
    image = image,
) for image in IMAGES]

[otbn_image(
    name = image,
    srcs = ASSEMBLY,
    tables = image + "_tables",
) for image in IMAGES]

kplus_build(
    name = "generated_c",
    srcs = FIRMWARE,
    action = ["host"],
    deps = IMAGES,
)

[kplus_build(
    name = part,
    srcs = TOOLCHAIN,
    action = [part],
) for part in ["model", "simulator"]]

kplus_build(
    name = "firmware",
    srcs = FIRMWARE,
    action = ["firmware"],
    files = ["firmware.elf"],
    deps = [":generated_c"],
)

kplus_build(
    name = "native",
    srcs = FIRMWARE,
    action = ["native", "fast"],
    deps = [":generated_c"],
)

kplus_build(
    name = "sanitized",
    srcs = FIRMWARE,
    action = ["native", "sanitized"],
    deps = [":native"],
)

kplus_build(
    name = "bundle",
    srcs = FIRMWARE + [":examples_files"],
    action = ["bundle"],
    folders = ["kplus_bundle"],
    deps = [":generated_c"],
)

[otbnsim_test(
    name = suite.removeprefix("tests/") + "_test",
    srcs = EVERYTHING,
    path = suite,
    deps = [":firmware", ":model", ":sanitized", ":simulator"],
) for suite in glob(
    ["tests/*"],
    exclude = ["tests/*.py", "tests/__pycache__", "tests/package"],
    exclude_directories = 0,
)]

# The linters work on the checkout itself, and keep their caches there.
python_test(
    name = "lint",
    timeout = "long",
    srcs = EVERYTHING + [".ci/run", ".clang-format", "kplus"],
    command = "kplus.cli.support.main lint",
    tags = ["local"],
)

python_test(
    name = "budgets",
    timeout = "eternal",
    srcs = EVERYTHING,
    command = 'kplus.cli.support.main bench --check $([ -n "${KPLUS_FULL:-}" ] || echo --quick)',
    deps = [":firmware", ":simulator"],
)
