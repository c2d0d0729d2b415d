"""The bundle's target `mldsa44_tiny`, linked as its BUILD file says, beside a rival library."""

import itertools

import pytest

from kplus.api import export
from kplus.bench.mldsa.builds import tiny_calls
from kplus.checks import reference
from kplus.simulators.target import EarlGrey
from kplus.toolchain.elf import read_elf
from kplus.toolchain.tools import cross_tool, run_tool

GCC = ["-march=rv32imc", "-mabi=ilp32", "-ffreestanding", "-ffunction-sections", "-fdata-sections"]
CALLS = [name.removeprefix("mldsa44_tiny_") for name in tiny_calls(44)]
SOURCES = {
    # It stands in for embedpqc, and does nothing.
    "rival.c": "int rival;\n"
    + "".join(f"void mldsa44_tiny_{call}(void) {{ ++rival; }}\n" for call in CALLS),
    # Like upstream's _with_stack wrappers, these name the calls without any header.
    "wrappers.S": "".join(
        f".globl wrapped_{call}\nwrapped_{call}: tail mldsa44_tiny_{call}\n" for call in CALLS
    ),
    "user.c": """
#include "third_party/embedpqc/mldsa44_tiny.h"
_Static_assert(K_MU_BYTES == 64, "");
void wrapped_pub_from_seed(uint8_t *, const uint8_t *);
void user(uint8_t *out, const uint8_t *seed) { wrapped_pub_from_seed(out, seed); }
int direct(const uint8_t *x) { return mldsa44_tiny_verify_mu(x, x, x); }
""",
}


def cc_libraries(bundle):
    """Each one's attributes. The BUILD file keeps to what Starlark and Python have in common."""
    libraries = {}

    def glob(patterns, exclude=()):
        files = {file.relative_to(bundle) for pattern in patterns for file in bundle.glob(pattern)}
        folders = [pattern.removesuffix("/**") for pattern in exclude]
        return sorted(str(f) for f in files if not any(map(f.is_relative_to, folders)))

    ignored = dict.fromkeys(
        ["load", "package", "otbn_library", "otbn_binary"], lambda *_, **__: None
    )
    rules = {"glob": glob, "cc_library": lambda name, **rest: libraries.update({name: rest})}
    exec((bundle / "BUILD").read_text(), ignored | rules)
    return libraries


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    export(folder)
    return folder


@pytest.mark.parametrize(("suffix", "image"), [("", "mldsa"), ("_small", "mldsa_compact")])
def test_kplus_wins_in_every_link_order(bundle, suffix, image):
    libraries = cc_libraries(bundle)
    target = libraries[f"mldsa44_tiny{suffix}"]
    assert (target["deps"], target["alwayslink"]) == ([f":kplus{suffix}"], True)
    includes = [f"-I{folder}" for library in libraries.values() for folder in library["includes"]]

    def gcc(*arguments):
        run_tool([cross_tool("gcc"), *GCC, *includes, *arguments], cwd=bundle)

    def archive(name, srcs, copts=(), local_defines=(), **_):
        sources = [source for source in srcs if not source.endswith(".h")]
        objects = [f"{source.replace('/', '-')}.o" for source in sources]
        for source, out in zip(sources, objects, strict=True):
            gcc("-c", *copts, *(f"-D{define}" for define in local_defines), source, "-o", out)
        run_tool([cross_tool("ar"), "rcs", f"{name}.a", *objects], cwd=bundle)
        return [f"{name}.a"]

    for name, text in SOURCES.items():
        (bundle / name).write_text(text)
    gcc("-c", "user.c", "sim/runtime.c")
    rival, wrappers = archive("rival", ["rival.c"]), archive("wrappers", ["wrappers.S"])
    ours = ["-Wl,--whole-archive", *archive("ours", **target), "-Wl,--no-whole-archive"]
    ours += archive("kplus", **libraries[f"kplus{suffix}"])

    def link(name, order, options):
        script = ["-nostdlib", "-Tsim/earlgrey.ld", "-Wl,--gc-sections,-euser,-udirect"]
        gcc(*script, "user.o", *itertools.chain(*order), "runtime.o", *options, "-o", name)
        return read_elf(bundle / name)

    assert "rival" in link("plain.elf", [wrappers, rival, ["kplus.a"]], []).symbols
    for order in itertools.permutations([rival, wrappers, ours]):
        symbols = link("firmware.elf", order, target["linkopts"]).symbols
        assert "rival" not in symbols
        assert f"{image}_program" in symbols

    with EarlGrey(bundle / "firmware.elf") as ibex:
        ibex.load_boot_app()
        out = ibex.allocate(1312)
        ibex.call("user", out, bytes(32))
        assert ibex.read(out) == reference.public_key(44, bytes(32))
