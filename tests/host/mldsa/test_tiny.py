import hashlib
import itertools

import pytest
from dilithium_py.ml_dsa import ML_DSA_44, ML_DSA_87

from kplus.bench.mldsa.builds import tiny_calls
from kplus.simulators.target import Buffer, EarlGrey, TargetError
from kplus.toolchain.artefacts import HOST, ibex_objects, link_ibex

SEED, RANDOM, TEXT = bytes(range(32)), bytes(range(1, 33)), b"certificate"
PUBLIC, PRIVATE = ML_DSA_44.key_derive(SEED)
MU = hashlib.shake_256(PRIVATE[64:128] + bytes(2) + TEXT).digest(64)
HEDGED, DETERMINISTIC = (
    ML_DSA_44._sign_internal(PRIVATE, bytes(2) + TEXT, r) for r in (RANDOM, bytes(32))
)
CALLS = [
    ("pub_from_seed", (SEED,), PUBLIC),
    ("sign", (SEED, RANDOM, TEXT, len(TEXT)), HEDGED),
    ("sign_mu", (SEED, RANDOM, MU), HEDGED),
    ("sign_deterministic", (SEED, TEXT, len(TEXT)), DETERMINISTIC),
    ("sign_mu_deterministic", (SEED, MU), DETERMINISTIC),
]


VERIFICATIONS = [("verify", (TEXT, len(TEXT))), ("verify_mu", (MU,))]
each_call = pytest.mark.parametrize(
    ("name", "inputs", "expected"), CALLS, ids=[call[0] for call in CALLS]
)


def tiny_with(define):
    tiny = {"mldsa/tiny.c": HOST / "mldsa/tiny.c"}
    return link_ibex(ibex_objects(replace=tiny, defines=[define]))


def boot_app(target, code_bytes=4128):
    """Its code, all of DMEM, and which words of both memories are written."""
    memory = target.otbn_memory()
    return memory.imem[:code_bytes], bytes(memory)[8192:]


@each_call
@pytest.mark.parametrize("instruction", [0xC1FA387B, 0xC14FB87B], ids=["unpatched", "patched"])
def test_results_and_the_boot_app(native, name, inputs, expected, instruction):
    native.load_boot_app()
    native.call("kplus_port_write32", 0x4113_4888, instruction)
    before, out = boot_app(native), native.allocate(len(expected))
    native.call(f"mldsa44_tiny_{name}", out, *inputs)
    assert (native.read(out), boot_app(native)) == (expected, before)


def every_call(target, level):
    """All seven against dilithium-py, beside the boot app. Yields after each."""
    oracle, prefix = {44: ML_DSA_44, 87: ML_DSA_87}[level], f"mldsa{level}_tiny_"
    public, private = oracle.key_derive(SEED)
    mu = hashlib.shake_256(private[64:128] + bytes(2) + TEXT).digest(64)
    hedged, deterministic = (
        oracle._sign_internal(private, bytes(2) + TEXT, r) for r in (RANDOM, bytes(32))
    )
    target.load_boot_app()
    before = boot_app(target)
    for name, inputs, expected in (
        ("pub_from_seed", (SEED,), public),
        ("sign", (SEED, RANDOM, TEXT, len(TEXT)), hedged),
        ("sign_mu", (SEED, RANDOM, mu), hedged),
        ("sign_deterministic", (SEED, TEXT, len(TEXT)), deterministic),
        ("sign_mu_deterministic", (SEED, mu), deterministic),
    ):
        out = target.allocate(len(expected))
        target.call(prefix + name, out, *inputs)
        assert (target.read(out), boot_app(target)) == (expected, before)
        yield
    for name, message in (("verify", (TEXT, len(TEXT))), ("verify_mu", (mu,))):
        assert target.call(prefix + name, public, hedged, *message).bit_count() >= 4
        assert target.call(prefix + name, public, b"\0\0" + hedged[2:], *message) == 0
        assert boot_app(target) == before
        yield


def test_level_87(native):
    assert len(list(every_call(native, 87))) == 7


@pytest.mark.parametrize(
    ("level", "profile", "flag"),
    [
        (44, "ibex", "-Os"),
        *(
            pytest.param(*case, marks=pytest.mark.full)
            for case in itertools.product((44, 87), ("ibex", "ibex-clang"), ("-O2", "-Os", "-Oz"))
            if case != (44, "ibex", "-Os")
        ),
    ],
)
def test_each_build_fits_the_stack_that_dice_grants_and_links_one_image(level, profile, flag):
    objects = ibex_objects(profile=profile, flags=[flag])
    with EarlGrey(link_ibex(objects, tiny_calls(level))) as ibex:
        assert max(ibex["stack_bytes"] for _ in every_call(ibex, level)) <= 32 * 1024
        images = {name for name in ibex.program.symbols if name.endswith("_program")}
    assert images == {"mldsa_program" if flag == "-O2" else "mldsa_compact_program"}


def test_a_fault_at_level_87_wipes_the_whole_output_and_traps(ibex):
    ibex.load_boot_app()
    out = ibex.allocate(4627)
    ibex["miscounted_run"] = 20
    with pytest.raises(TargetError, match="breakpoint"):
        ibex.call("mldsa87_tiny_sign", out, SEED, RANDOM, TEXT, len(TEXT))
    assert not any(ibex.read(out))


@each_call
def test_a_fault_wipes_and_traps(ibex, fatal, name, inputs, expected):
    ibex.load_boot_app()
    before, out = boot_app(ibex), ibex.allocate(len(expected))
    ibex["software_errors_fatal"], ibex["error_run"], ibex["error_bits"] = int(fatal), 6, 1
    with pytest.raises(TargetError, match="breakpoint"):
        ibex.call(f"mldsa44_tiny_{name}", out, *inputs)
    assert not any(ibex.read(out))
    assert not any(ibex.otbn_memory().dmem_valid) if fatal else boot_app(ibex) == before
    stack = ibex.read(Buffer(ibex.sram_end - ibex["stack_bytes"], ibex["stack_bytes"]))
    secrets = SEED + hashlib.shake_256(SEED + b"\4\4").digest(128)[32:] + before[1][:224]
    assert [i for i in range(0, len(secrets), 4) if secrets[i : i + 4] in stack] == []


@pytest.mark.parametrize("null", range(4))
def test_a_null_pointer_traps(ibex, null):
    ibex.load_boot_app()
    arguments = [ibex.allocate(2420), SEED, RANDOM, TEXT]
    arguments[null] = None
    with pytest.raises(TargetError, match="breakpoint"):
        ibex.call("mldsa44_tiny_sign", *arguments, len(TEXT))


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        *(call[:2] for call in CALLS),
        *((name, (HEDGED, *message)) for name, message in VERIFICATIONS),
    ],
    ids=[call[0] for call in (*CALLS, *VERIFICATIONS)],
)
def test_an_unknown_app_traps_before_anything_is_written(ibex, name, inputs):
    ibex.load_boot_app(5016)
    before, first = bytes(ibex.otbn_memory()), ibex.allocate(PUBLIC.ljust(2420))
    with pytest.raises(TargetError, match="breakpoint"):
        ibex.call(f"mldsa44_tiny_{name}", first, *inputs)
    assert (bytes(ibex.otbn_memory()), ibex.read(first)) == (before, PUBLIC.ljust(2420))


def test_other_extents_need_no_probe():
    firmware = tiny_with("-DKPLUS_BOOT_APP_IMEM_BYTES=5016")
    with EarlGrey(firmware) as ibex:
        ibex.load_boot_app(5016)
        before, out = boot_app(ibex, 5016), ibex.allocate(len(PUBLIC))
        ibex.call("mldsa44_tiny_pub_from_seed", out, SEED)
        assert (ibex.read(out), boot_app(ibex, 5016)) == (PUBLIC, before)


@pytest.mark.parametrize(("trap", "cause"), [('__asm__("unimp")', "illegal"), ("", "breakpoint")])
def test_a_ports_own_trap_comes_first_and_cannot_return(trap, cause):
    with EarlGrey(tiny_with(f"-DKPLUS_PORT_TRAP()={trap}")) as ibex:
        ibex.load_boot_app(5016)
        with pytest.raises(TargetError, match=cause):
            ibex.call("mldsa44_tiny_pub_from_seed", ibex.allocate(len(PUBLIC)), SEED)


@pytest.mark.parametrize(("name", "message"), VERIFICATIONS)
def test_verification_gives_a_constant_or_exactly_zero(native, name, message):
    native.load_boot_app()
    before = boot_app(native)
    assert native.call(f"mldsa44_tiny_{name}", PUBLIC, HEDGED, *message).bit_count() >= 4
    assert native.call(f"mldsa44_tiny_{name}", PUBLIC, b"\0\0" + HEDGED[2:], *message) == 0
    native["miscounted_run"] = native["runs"] + 2
    assert native.call(f"mldsa44_tiny_{name}", PUBLIC, HEDGED, *message) == 0
    assert boot_app(native) == before
    native.request("occupy", 1, 10**12, 0)
    assert native.call(f"mldsa44_tiny_{name}", PUBLIC, HEDGED, *message) == 0
