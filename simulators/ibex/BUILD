load("//toolchain:rules.bzl", "rom", "verilated_simulator")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "step",
    srcs = glob(["*.py"]) + [
        "//simulators:__init__.py",
        "//toolchain:step",
    ],
)

filegroup(
    name = "sources",
    srcs = [
        "earlgrey.cc",
        "earlgrey.sv",
        "rom.S",
    ],
)

verilated_simulator(
    name = "earlgrey",
    srcs = [
        "//simulators/devices:sources",
        "earlgrey.cc",
        "earlgrey.sv",
    ],
    hdrs = [
        "//simulators/devices:headers",
        "//toolchain/firmware:sim.h",
    ],
)

rom(
    name = "rom",
    src = "rom.S",
    hdrs = ["//toolchain/firmware:sim.h"],
)
