import collections
import re
import struct

import pytest

from kplus.api.calls import LEVELS, Message, Scheme, checked, open_otbn, size
from kplus.checks import reference
from kplus.checks.kernels import checked_images
from kplus.simulators.artefacts import link_with_devices
from kplus.simulators.target import EarlGrey, Target, TargetError
from kplus.toolchain.artefacts import (
    build_image,
    build_template,
    firmware,
    ibex_objects,
    link_ibex,
)
from kplus.toolchain.taint import Leak, only_path
from kplus.toolchain.tools import cross_tool, find_tool, run_tool

SEED = bytes(range(32))
CACHE_OFF = struct.pack("<2I", 0x7C00F073, 0x00008067)  # csrci cpuctrl, 1; ret


@pytest.mark.parametrize("name", checked_images())
def test_no_secret_steers_an_image(name):
    image = build_image(name)
    for mode in image.each_mode:
        assert image.listing[only_path(image, mode)[-1]].text == "ecall"


@pytest.mark.parametrize("source", ["lw x2, 0(x0)", "csrrs x2, FG0, x0", "addi x2, x9, 0"])
@pytest.mark.parametrize(
    ("sink", "use"),
    [
        ("beq x3, x0, end", "branched on"),
        ("loop x3, 1\nnop", "a loop count"),
        ("bn.lid x0, 0(x3)", "an address"),
        ("bn.movr x0, x3", "a register index"),
    ],
)
def test_the_analysis_sees_a_planted_leak(source, sink, use):
    image = build_template(
        "leak", f".section .text.start\n{source}\nandi x3, x2, 1\n{sink}\nend:\necall"
    )
    with pytest.raises(Leak, match=f"leak.s:4.*{use}"):
        only_path(image)


def under_memcheck(replace=None):
    options = ["-q", "--error-exitcode=9", "--exit-on-first-error=yes"]
    return Target(link_with_devices("memcheck", replace=replace), [find_tool("valgrind"), *options])


def generate_and_sign(scheme):
    public, private = scheme.keygen(SEED)
    if not scheme.fast:
        scheme.check_key(private)
    signature = scheme.sign(
        private if scheme.fast else SEED, Message(b"m"), bytes(range(1, 33)), public
    )
    return scheme.verify(public, Message(b"m"), signature)


@pytest.mark.parametrize("backend", ["otbn", "ibex", "compact_otbn"])
def test_memcheck_finds_no_secret_branch_or_address_in_mldsa(backend):
    with under_memcheck() as target:
        for level in LEVELS:
            for fast in (True, False):
                assert generate_and_sign(Scheme(target, level, backend, fast, secret=True))


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
def test_memcheck_finds_none_with_a_prepared_key(backend):
    with under_memcheck() as target:
        for fast in (True, False):
            assert generate_and_sign(Scheme(target, 44, backend, fast, secret=True, prepared=True))


@pytest.mark.parametrize("level", [44, 87])
def test_memcheck_finds_none_in_the_rolled_loops_of_the_drop_in(level):
    with under_memcheck() as target:
        target.load_boot_app()
        seed, out = target.allocate(SEED), target.allocate(size(level, "SIGNATURE"))
        target.request("secret", *seed)
        target.call(f"mldsa{level}_tiny_sign", out, seed, seed, b"m", 1)
        public = reference.public_key(level, SEED)
        assert reference.verifies(level, public, Message(b"m"), target.read(out))


def test_memcheck_finds_none_in_the_driver():
    with under_memcheck() as target:
        otbn, secret, out = open_otbn(target), target.allocate(bytes(2048)), target.allocate(2048)
        target.request("secret", *secret)
        for method in ("kplus_polymul_t32", "kplus_polymul_t32_strided"):
            checked(target, "kplus_poly_mul", otbn, method, secret, secret, out)
        checked(target, "kplus_matvec", otbn, 1, 1, secret, secret, target.allocate(2176), out)
        checked(target, "kplus_ntt", otbn, secret, out)
        checked(target, "kplus_mac", otbn, secret, out)
        checked(target, "kplus_sum", otbn, out)
        checked(target, "kplus_challenge_load", otbn, secret)
        for kind in range(4):
            checked(target, "kplus_challenge_mul", otbn, kind, secret, out)
        assert not any(target.read(out))


@pytest.mark.parametrize(
    ("backend", "plant"),
    [
        ("otbn", ("mldsa/sign.c", "kplus_declassified(inside))", "inside)")),
        (
            "ibex",
            ("mldsa/steps.c", "nonzero[i / 32] |=", "nonzero[word] |= bit;nonzero[i / 32] |="),
        ),
    ],
    ids=["a branch on OTBN's output", "an address from the challenge"],
)
def test_memcheck_sees_a_planted_leak(planted, backend, plant):
    with under_memcheck(planted(*plant)) as target, pytest.raises(TargetError, match="status 9"):
        generate_and_sign(Scheme(target, 44, backend, secret=True))


def divisions(objects):
    """The simulation's runtime divides, to print. It is no part of the library."""
    library = [file for file in objects if file.name != "runtime.c.o"]
    listing = run_tool([cross_tool("objdump"), "-dr", *library])
    return re.findall(r"\t(?:div|rem)u?\t.*|__u?(?:div|mod)\w+", listing)


def test_no_object_divides(planted):
    assert divisions(ibex_objects()) == divisions(ibex_objects(flags=["-Os"])) == []
    plant = planted("mldsa/steps.c", "product[n] += KPLUS_WIDE_OFFSET", "product[n] /= product[0]")
    assert divisions(ibex_objects(replace=plant))


def sign_on(backend):
    return lambda ibex, seed: Scheme(ibex, 44, backend).sign(seed, Message(b""))


def sign_with_the_drop_in(ibex, seed):
    ibex.load_boot_app()
    ibex.call("mldsa44_tiny_sign_deterministic", ibex.allocate(2420), seed, None, 0)


def own_cycles(ibex):
    """By function, less its first instruction, which a jump at the end of its neighbour decodes."""
    starts, cycles = {address for address, _ in ibex.program.functions}, collections.Counter()
    for address, count in ibex.request("profile").items():
        if int(address) not in starts:
            cycles[ibex.program.function_at(int(address))] += count
    return cycles


def profiles(native, firmware, sign):
    """Ibex's cycles by function, for two keys whose first attempt at signing is accepted."""
    found = {}
    for i in range(30):
        before = native["streams"]
        Scheme(native, 44, "ibex").sign(bytes([i]) * 32, Message(b""))
        found.setdefault(native["streams"] - before, []).append(bytes([i]) * 32)
    for seed in found[min(found)][:2]:
        with EarlGrey(firmware) as ibex:
            # What the cache evicts depends on the time, which the samplers shift.
            ibex.call(ibex.allocate(CACHE_OFF).address)
            ibex["profiling"] = 1
            sign(ibex, seed)
            yield own_cycles(ibex)


def varying(first, second):
    """The samplers vary by what they reject, and the hints are public."""
    public = (
        r"kplus_(sample_(uniform|challenge)|take_blocks|kmac_.*|pack_hints|otbn_(wait|status))"
        r"|sample_secret|wait_for"
    )
    return {
        name for name in first if first[name] != second[name] and not re.fullmatch(public, name)
    }


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
def test_the_risc_v_code_takes_the_same_cycles_for_two_keys(native, backend):
    assert varying(*profiles(native, firmware(), sign_on(backend))) == set()


@pytest.mark.parametrize(
    ("profile", "flags"),
    [
        ("ibex", []),
        ("ibex", ["-Os"]),
        *(
            pytest.param("ibex-clang", flags, marks=pytest.mark.full)
            for flags in ([], ["-Os"], ["-Oz"])
        ),
    ],
)
def test_so_does_the_drop_in(native, profile, flags):
    built = link_ibex(ibex_objects(profile=profile, flags=flags))
    assert varying(*profiles(native, built, sign_with_the_drop_in)) == set()


def test_the_comparison_sees_a_planted_branch(native, planted):
    step = "product[n] += KPLUS_WIDE_OFFSET;"
    branch = (
        "for (uint32_t turn = product[n] % 16; turn; --turn) kplus_port_read32(KPLUS_PORT_KMAC);"
    )
    built = link_ibex(
        ibex_objects(replace=planted("mldsa/steps.c", step, f"{{ {branch} {step} }}"))
    )
    assert varying(*profiles(native, built, sign_on("ibex"))) == {"kplus_step_hint"}
