load("//toolchain:rules.bzl", "measured_figures", "python_program")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "bench",
    srcs = glob([
        "**/*.py",
        "firmware/**",
    ]) + ["//checks"],
)

python_program(
    name = "runner",
    command = "kplus.toolchain.step",
    deps = [
        ":bench",
        "//simulators:system",
    ],
)

config_setting(
    name = "full",
    define_values = {"full": "1"},
)

# The budgets' test and the docs' test both read these, so neither runs a benchmark.
measured_figures(
    name = "figures",
    quick = select({
        ":full": False,
        "//conditions:default": True,
    }),
    runner = ":runner",
)
