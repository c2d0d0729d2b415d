package(default_visibility = ["//visibility:public"])

# The routines of one shape, with the macros of the steps.
[filegroup(
    name = shape,
    srcs = glob([
        "*.inc",
        shape + "/*",
    ]),
) for shape in ("strided", "t8", "t32")]
