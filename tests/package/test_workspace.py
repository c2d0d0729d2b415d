"""A user's own Bazel workspace, which knows kplus only as a local repository."""

import json
import re
import subprocess

import pytest

from kplus.api import Program, export
from kplus.cli.support.checkout import checkout
from kplus.toolchain.artefacts import build_image
from kplus.toolchain.images import read_image

TUTORIAL = (checkout() / "docs/tutorial.md").read_text()
FILES = {
    "own/macros.inc": "% macro stop()\n  ecall\n% endmacro\n",
    "own/template.s": '% from "macros.inc" import stop\n  li x2, {ring.n}\n  {stop()}\n',
    "own/plain.s": "/* {not a template} */\n  li x2, 256\n  ecall\n",
    "own/include/own.h": "#define STATUS 7\n",
    "own/main.c": '#include "kplus/poly.h"\n#include "own.h"\nint main(void) { return STATUS; }\n',
    "own/BUILD": """
load("@kplus//toolchain:rules.bzl", "c_objects", "firmware", "otbn_image", "ring")
otbn_image(name = "first", src = "template.s", deps = ["macros.inc", "@kplus//otbn"])
otbn_image(name = "second", src = "plain.s")
ring(name = "saber")
c_objects(
    name = "objects",
    srcs = ["main.c"],
    hdrs = ["include/own.h", "@kplus//toolchain:library_headers"],
    includes = ["own/include", "host/include", "toolchain/generated/include"],
)
firmware(name = "main", keep = ["_start"], objects = [":objects", "@kplus//toolchain:ibex_runtime"])
""",
}


def kplus(*arguments, cwd):
    return subprocess.run(
        [checkout() / "kplus", *arguments], cwd=cwd, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """With the tutorial's files and those above, all built from a folder within it."""
    top = tmp_path_factory.mktemp("workspace")
    saved = re.findall(r"Save this as\s+`(.+?)`.*?^```\w+\n(.*?)^```", TUTORIAL, re.S | re.M)
    for name, text in (dict(saved) | FILES).items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text.replace('"../kplus"', json.dumps(str(checkout()))))
    targets = ["//:square", ":all", "@kplus//:polymul_t32", "@kplus//:bundle"]
    done = kplus("bazel", "build", *targets, cwd=top / "own")
    try:
        assert done.returncode == 0, done.stderr
        yield top
    finally:
        kplus("bazel", "clean", "--expunge", cwd=top)


def contents(folder):
    return {x.relative_to(folder): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def test_our_targets_give_what_they_give_in_the_checkout(workspace, tmp_path):
    built = workspace / "bazel-bin/external/kplus"
    assert read_image(built / "polymul_t32.elf").imem == build_image("polymul_t32").imem
    export(tmp_path)
    assert contents(built / "kplus_bundle") == contents(tmp_path)


def test_the_tutorials_image_squares(workspace):
    simulation = Program(workspace / "bazel-bin/square.s").run({"poly": [1, 2, *[0] * 254]})
    assert simulation.read("square", 256) == [1, 4, 4, *[0] * 253]
    assert len(read_image(workspace / "bazel-bin/square.elf").imem) > 4096


def test_the_other_rules_take_the_users_files(workspace):
    built = workspace / "bazel-bin/own"
    assert read_image(built / "first.elf").imem == read_image(built / "second.elf").imem
    assert read_image(built / "saber/ring_saber.elf").imem == build_image("ring_saber").imem
    assert kplus("run", built / "main.elf", cwd=workspace).returncode == 7


def test_bazel_leaves_no_module_file(workspace):
    assert list(workspace.glob("MODULE*")) == []
