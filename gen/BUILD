package(default_visibility = ["//visibility:public"])

filegroup(
    name = "gen",
    srcs = glob(["*.py"]) + [
        "//gen/dilithium",
        "//gen/mlkem",
        "//gen/rings",
    ],
)

filegroup(
    name = "errors",
    srcs = [
        "__init__.py",
        "errors.py",
    ],
)
