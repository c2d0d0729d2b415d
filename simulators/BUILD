package(default_visibility = ["//visibility:public"])

exports_files(["__init__.py"])

filegroup(
    name = "simulators",
    srcs = glob(["**/*.py"]) + [
        "//simulators/ibex:step",
        "//toolchain",
    ],
)

filegroup(
    name = "sources",
    srcs = [
        "//simulators/devices:headers",
        "//simulators/devices:sources",
        "//simulators/ibex:sources",
        "//simulators/native:sources",
    ],
)

# What Python needs to run the images, or templates of its own, on otbnsim and the native model.
filegroup(
    name = "otbn",
    srcs = [
        ":simulators",
        "//:images",
        "//otbn",
        "//simulators/devices:otbn.so",
    ],
)

# What it needs to run the C library too, on Ibex and natively.
filegroup(
    name = "system",
    srcs = [
        ":otbn",
        "//simulators/ibex:earlgrey",
        "//simulators/ibex:rom",
        "//simulators/native",
        "//toolchain:library",
    ],
)
