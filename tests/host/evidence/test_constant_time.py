import collections
import hashlib
import random
import re
import struct

import pytest

from kplus.api.calls import KEM_LEVELS, LEVELS, Kem, Message, Scheme, checked, open_otbn, size
from kplus.checks import reference, reference_kem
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


def exchange(kem):
    public, private = kem.keygen(SEED * 2)
    ciphertext, secret = kem.encaps(public, SEED)
    kem.check_pair(public, private, SEED)
    assert kem.decaps(private, ciphertext[::-1]) != secret
    return kem.decaps(private, ciphertext) == kem.decaps(SEED * 2, ciphertext) == secret


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
def test_memcheck_finds_none_in_mlkem(backend):
    with under_memcheck() as target:
        for level in KEM_LEVELS:
            assert exchange(Kem(target, level, backend, secret=True))


# The comparison of the ciphertexts stops at the first difference.
EARLY_EXIT = "mlkem/session.c", "; bit; --bit", "; bit && !difference; --bit"


def test_memcheck_sees_a_comparison_that_stops_early(planted):
    with (
        under_memcheck(planted(*EARLY_EXIT)) as target,
        pytest.raises(TargetError, match="status 9"),
    ):
        exchange(Kem(target, 512, secret=True))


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
    assert divisions(ibex_objects(profile="ibex-clang", flags=["-Oz"])) == []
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


def kem_traces(firmware, level, backend):
    """For each operation, how many different traces four sets of secrets give with one public key.

    A trace is the cycles spent at every address. Two of the ciphertexts are rejected.
    """
    public, private = reference_kem.keygen(level, SEED * 2)
    traces = collections.defaultdict(set)
    for number, message in enumerate((bytes(32), b"\xff" * 32, SEED, SEED[::-1])):
        rng = random.Random(number)
        ciphertext, _ = reference_kem.encaps(level, public, message)
        other = bytes([ciphertext[0] ^ 1]) + ciphertext[1:] if number == 2 else ciphertext
        s = rng.randbytes(len(public) - 32) if number == 3 else private[: len(public) - 32]
        key = s + public + hashlib.sha3_256(public).digest() + rng.randbytes(32)
        for name, arguments in {
            "keygen": [rng.randbytes(64)],
            "encaps": [public, message],
            "decaps": [key, other],
        }.items():
            with EarlGrey(firmware) as ibex:
                if name == "keygen":  # G's first half is rho, and its second follows from the seed.
                    ibex.request("force", 32, data=SEED)
                    ibex["forced_stream"] = 1
                ibex["profiling"] = 1
                result = getattr(Kem(ibex, level, backend), name)(*arguments)
                assert name == "keygen" or result == getattr(reference_kem, name)(level, *arguments)
                traces[name].add(frozenset(ibex.request("profile").items()))
    return {name: len(found) for name, found in traces.items()}


def kem_builds():
    for profile in ("ibex", "ibex-clang"):
        for flag in ("-O0", "-O1", "-O2", "-O3", "-Os", "-Oz"):
            for level in KEM_LEVELS:
                in_ci = flag == "-O2" or (level == 512 and flag in ("-O1", "-Os"))
                yield pytest.param(profile, flag, level, marks=[] if in_ci else pytest.mark.full)


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize(("profile", "flag", "level"), list(kem_builds()))
def test_mlkem_has_one_trace_for_all_secrets_and_ciphertexts(profile, flag, level, backend):
    flags = [] if (profile, flag) == ("ibex", "-O2") else [flag]
    built = link_ibex(ibex_objects(profile=profile, flags=flags))
    assert kem_traces(built, level, backend) == {"keygen": 1, "encaps": 1, "decaps": 1}


@pytest.mark.parametrize(
    ("plant", "varying_calls"),
    [
        (EARLY_EXIT, {"decaps"}),
        (
            (
                "mlkem/ibex_coding.c",
                "kplus_opaque(byte >> i & 1) * step",
                "(byte >> i & 1 ? step + 0 * kplus_port_read32(KPLUS_PORT_KMAC) : 0)",
            ),
            {"encaps", "decaps"},
        ),
    ],
    ids=["a comparison that stops early", "a branch on the message"],
)
def test_the_traces_show_a_planted_leak(planted, plant, varying_calls):
    counts = kem_traces(link_ibex(ibex_objects(replace=planted(*plant))), 512, "ibex")
    assert {name for name, count in counts.items() if count > 1} == varying_calls
