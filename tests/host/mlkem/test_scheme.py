import hashlib
import random

import pytest
from cryptography.hazmat.primitives.asymmetric import mlkem as theirs

from kplus.api.calls import KEM_LEVELS, FirmwareError, Kem, checked, size, status_of
from kplus.bench.mlkem.rows import level_firmware
from kplus.checks import reference_kem as oracle
from kplus.toolchain.artefacts import build_image, ibex_objects, link_ibex
from kplus.toolchain.elf import read_elf

SEED, RANDOM = bytes(range(64)), bytes(range(64, 96))
PUBLIC, PRIVATE = oracle.keygen(768, SEED)
CIPHERTEXT, SECRET = oracle.encaps(768, PUBLIC, RANDOM)

on_both = pytest.mark.parametrize("backend", ["otbn", "ibex"])
at_each_level = pytest.mark.parametrize("level", KEM_LEVELS)


def changed(data, place):
    return bytes(x ^ (i == place % len(data)) for i, x in enumerate(data))


def exchange(kem, rng):
    seed, message = rng.randbytes(64), rng.randbytes(32)
    public, private = kem.keygen(seed)
    assert (public, private) == oracle.keygen(kem.level, seed)
    ciphertext, secret = kem.encaps(public, message)
    assert (ciphertext, secret) == oracle.encaps(kem.level, public, message)
    assert kem.decaps(private, ciphertext) == kem.decaps(seed, ciphertext) == secret


@on_both
@at_each_level
def test_against_kyber_py(native, ibex, level, backend):
    """On Ibex's RTL the sampler is interrupted at other places than in the native build."""
    rng = random.Random(level)
    for target in (native, native, native, ibex):
        exchange(Kem(target, level, backend), rng)


@at_each_level
def test_with_otbn_on_otbnsim(ibex, level):
    ibex.use_otbnsim()
    exchange(Kem(ibex, level), random.Random(0))
    assert ibex.otbnsim_runs == ibex["runs"] > 20


@on_both
@pytest.mark.parametrize("level", [768, 1024])
def test_with_cryptography_both_ways(native, level, backend):
    kem, key = Kem(native, level, backend), getattr(theirs, f"MLKEM{level}PrivateKey").generate()
    secret, ciphertext = key.public_key().encapsulate()
    assert kem.decaps(key.private_bytes_raw(), ciphertext) == secret, key.private_bytes_raw().hex()
    ciphertext, secret = kem.encaps(key.public_key().public_bytes_raw(), RANDOM)
    assert key.decapsulate(ciphertext) == secret


@on_both
def test_every_public_vector(kplus, test_data, backend):
    prompts = sorted(test_data.glob("vectors/split/ML-KEM*/prompt.json"))
    files = sorted(test_data.glob("vectors/mlkem/*/*.json")) + prompts
    answers = [prompt.with_name("expectedResults.json") for prompt in prompts]
    status, out, _ = kplus("vectors", "--backend", backend, *files, *answers)
    count = sum(file.read_text().count('"tcId"') for file in files)
    assert (status, out) == (0, f"{count} passed, 0 failed\n")


@on_both
@pytest.mark.parametrize("offset", [1, 2, 3])
def test_buffers_off_a_word_boundary(native, offset, backend):
    def shifted(data):
        buffer = native.allocate(bytes(offset) + data)
        return buffer._replace(address=buffer.address + offset, size=len(data))

    mlkem = Kem(native, 768, backend).begin()
    seed, message = shifted(SEED), shifted(RANDOM)
    outputs = [
        shifted(bytes(len(x))) for x in (PUBLIC, PRIVATE, CIPHERTEXT, SECRET, SECRET, SECRET)
    ]
    public, private, ciphertext, *secrets = outputs
    checked(native, "kplus_mlkem_keygen", mlkem, seed, public, private)
    checked(
        native, "kplus_mlkem_encaps", mlkem, public, public.size, message, ciphertext, secrets[0]
    )
    for key, secret in zip((private, seed), secrets[1:], strict=True):
        inputs = key, key.size, ciphertext, ciphertext.size
        checked(native, "kplus_mlkem_decaps", mlkem, *inputs, secret)
        checked(
            native, "kplus_mlkem_check_pair", mlkem, public, public.size, key, key.size, message
        )
    assert list(map(native.read, outputs)) == [PUBLIC, PRIVATE, CIPHERTEXT, *[SECRET] * 3]


@on_both
def test_keygen_may_leave_out_either_key(native, backend):
    mlkem = Kem(native, 768, backend).begin()
    public, private = native.allocate(len(PUBLIC)), native.allocate(len(PRIVATE))
    for outputs in ((public, None), (None, private), (None, None)):
        checked(native, "kplus_mlkem_keygen", mlkem, SEED, *outputs)
    assert (native.read(public), native.read(private)) == (PUBLIC, PRIVATE)


# Each call's arguments after the first. A negative number is an output of that size.
CALLS = {
    "keygen": [SEED, -1184, -2400],
    "encaps": [PUBLIC, 1184, RANDOM, -1088, -32],
    "decaps": [PRIVATE, 2400, CIPHERTEXT, 1088, -32],
    "check_pair": [PUBLIC, 1184, PRIVATE, 2400, RANDOM],
    "self_test": [],
}
REFUSALS = [
    ("keygen", {0: None}, "BadArgument"),
    *(("encaps", {i: None}, "BadArgument") for i in (0, 2, 3, 4)),
    *(("encaps", {1: length}, "BadKey") for length in (0, 800, 1183, 1185)),
    ("encaps", {0: None, 1: 0}, "BadKey"),
    *(("decaps", {i: None}, "BadArgument") for i in (0, 2, 4)),
    *(("decaps", {1: length}, "BadKey") for length in (0, 32, 63, 65, 1632, 2399, 2401)),
    *(("decaps", {3: length}, "BadArgument") for length in (0, 768, 1087, 1089)),
    *(("check_pair", {i: None}, "BadArgument") for i in (0, 2, 4)),
    *(("check_pair", {i: 1000}, "BadKey") for i in (1, 3)),
]


def refused(target, mlkem, name, changes=None):
    """The status, and whether each output that was given is zero."""
    given = [(changes or {}).get(i, x) for i, x in enumerate(CALLS[name])]
    outputs = {i: target.allocate(-x) for i, x in enumerate(given) if isinstance(x, int) and x < 0}
    arguments = [outputs.get(i, x) for i, x in enumerate(given)]
    status = status_of(target, f"kplus_mlkem_{name}", mlkem, *arguments)
    assert target["loads"] == target["transfers"] == 0
    return status, [not any(target.read(output)) for output in outputs.values()]


def test_a_refusal_zeroes_the_outputs_and_leaves_otbn_alone(native):
    mlkem = Kem(native, 768).begin()
    for name, changes, expected in REFUSALS:
        status, zeroed = refused(native, mlkem, name, changes)
        assert (status, all(zeroed)) == (expected, True), (name, changes)


@pytest.mark.parametrize("name", CALLS)
def test_what_the_first_argument_must_hold(native, name):
    kem = Kem(native, 768)
    kem.begin()
    good = {
        "level": "kplus_mlkem768",
        "backend": "kplus_mlkem_on_otbn",
        "otbn": kem.otbn,
        "workspace": kem.workspace,
        "workspace_bytes": kem.workspace.size,
    }

    def attempt(**changes):
        return refused(native, native.structure("kplus_mlkem_t", **good | changes), name)

    outputs = {"keygen": 2, "encaps": 2, "decaps": 1}.get(name, 0)
    for member in ("backend", "otbn", "workspace"):
        assert attempt(**{member: None}) == ("BadArgument", [True] * outputs)
    assert attempt(workspace_bytes=kem.workspace.size - 1) == ("BadArgument", [True] * outputs)
    # Without a level, only a secret's size is known.
    known = {"keygen": [False, False], "encaps": [False, True], "decaps": [True]}.get(name, [])
    assert attempt(level=None) == refused(native, None, name) == ("BadArgument", known)
    checked(native, "kplus_otbn_close", kem.otbn)
    assert attempt() == ("BadSequence", [True] * outputs)


@on_both
def test_the_zeroed_key_of_a_failed_keygen_is_refused(native, backend):
    with pytest.raises(FirmwareError, match="BadKey"):
        Kem(native, 768, backend).decaps(bytes(len(PRIVATE)), CIPHERTEXT)


@on_both
def test_the_pair_check(native, backend):
    kem = Kem(native, 768, backend)
    other_public, _ = oracle.keygen(768, bytes(64))
    unreduced = b"\xff\xff" + PUBLIC[2:]
    with_unreduced = PRIVATE[:1152] + unreduced + hashlib.sha3_256(unreduced).digest() + SEED[32:]
    for key in (SEED, PRIVATE, changed(PRIVATE, -1)):
        kem.check_pair(PUBLIC, key, RANDOM)
    for status, public, private in [
        ("CheckFailed", other_public, PRIVATE),
        ("CheckFailed", other_public, SEED),
        ("CheckFailed", changed(PUBLIC, -1), PRIVATE),
        ("CheckFailed", PUBLIC, changed(PRIVATE, 1)),
        ("BadKey", PUBLIC, changed(PRIVATE, -33)),
        ("BadKey", unreduced, with_unreduced),
    ]:
        with pytest.raises(FirmwareError, match=status):
            kem.check_pair(public, private, RANDOM)


@on_both
@at_each_level
def test_the_self_test_passes_and_sees_a_wrong_answer_in_any_stream(native, level, backend):
    kem = Kem(native, level, backend)
    kem.self_test()
    streams, failures = native["streams"], 0
    native.request("force", 4, data=b"oops")
    for stream in range(1, streams + 1, 1 if level == 512 else 9):
        native["forced_stream"] = native["streams"] + stream
        failures += status_of(native, "kplus_mlkem_self_test", kem.begin()) == "CheckFailed"
    assert failures >= len(range(1, streams + 1, 1 if level == 512 else 9)) * 0.7


def test_each_call_loads_only_its_part_of_the_image_and_a_longer_part_serves(native):
    image = build_image("mlkem768")
    ends = image.labels["end_of_keygen"], image.labels["end_of_encryption"], len(image.imem)
    mlkem, out = Kem(native, 768).begin(), native.allocate(len(PRIVATE))
    secret = native.allocate(32)
    calls = [
        ("keygen", SEED, None, out),
        ("encaps", PUBLIC, len(PUBLIC), RANDOM, out, secret),
        ("decaps", SEED, len(SEED), CIPHERTEXT, len(CIPHERTEXT), secret),
    ]

    def loaded(name, *arguments):
        before = native["loads"]
        checked(native, f"kplus_mlkem_{name}", mlkem, *arguments)
        return 4 * (native["loads"] - before)

    for i, end in enumerate(ends):
        assert [loaded(*call) for call in calls[i::-1]] == [end] + [0] * i
    assert native.read(secret) == SECRET


def test_one_handle_serves_the_products_and_every_level_in_turn(native):
    kem = Kem(native, 768)
    mlkem, poly, secret = kem.begin(), native.allocate(bytes(1024)), native.allocate(32)
    other = native.structure(
        "kplus_mlkem_t", "kplus_mlkem512", "kplus_mlkem_on_otbn", kem.otbn, *kem.workspace
    )
    for _ in range(2):
        checked(native, "kplus_mac", kem.otbn, poly, poly)
        checked(native, "kplus_mlkem_decaps", mlkem, SEED, 64, CIPHERTEXT, len(CIPHERTEXT), secret)
        assert native.read(secret) == SECRET
        assert status_of(native, "kplus_sum", kem.otbn, poly) == "BadSequence"
        checked(native, "kplus_mlkem_self_test", other)


@at_each_level
def test_the_sizes_are_the_standard_s(level):
    public, private = oracle.keygen(level, SEED)
    values = {"PUBLIC_KEY": public, "PRIVATE_KEY": private}
    values["CIPHERTEXT"], _ = oracle.encaps(level, public, RANDOM)
    assert {what: size(level, what) for what in values} == {k: len(v) for k, v in values.items()}


def test_only_the_named_level_and_backend_are_linked():
    def parts(firmware):
        names = ("kplus_mlkem512", "kplus_mlkem768", "mlkem512_program", "mlkem768_program")
        names += ("mlkem1024_program", "kplus_kem_ntt", "kplus_otbn_claim", "kplus_session_open")
        return set(names) & set(read_elf(firmware).symbols)

    on_otbn = {"kplus_mlkem768", "mlkem768_program", "kplus_otbn_claim"}
    keep = ["kplus_mlkem_decaps", "kplus_mlkem768", "kplus_mlkem_on_otbn"]
    assert parts(level_firmware(768, "otbn")) == parts(link_ibex(ibex_objects(), keep)) == on_otbn
    assert parts(level_firmware(768, "ibex")) == {"kplus_mlkem768", "kplus_kem_ntt"}
