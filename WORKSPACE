workspace(name = "kplus")

# Every test rule names these, and `bazel query` would try to download them. No coverage is taken.
new_local_repository(
    name = "remote_coverage_tools",
    build_file_content = """[
    filegroup(name = name, visibility = ["//visibility:public"])
    for name in ("coverage_report_generator", "lcov_merger")
]""",
    path = ".ci",
)
