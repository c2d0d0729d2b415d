import hashlib

import pytest

from kplus.toolchain.api import FirmwareError, Message, Mldsa, size
from kplus.toolchain.compiler import build_ibex, build_native
from kplus.toolchain.target import SRAM_END, Buffer, EarlGrey, Target

SEED, RANDOM = hashlib.sha256(b"seed").digest(), hashlib.sha256(b"random").digest()
MESSAGE = Message(b"message")
# Every bit of ERR_BITS. From 16 up they lock OTBN.
ERRORS = [*range(8), *range(16, 24), "miscounted_run", "endless_run"]


def inject(target, error, run):
    """Returns the status that the call must end with."""
    if isinstance(error, str):
        target[error] = target["runs"] + run
        return "Timeout" if error == "endless_run" else "BadInstructionCount"
    target["error_run"], target["error_bits"] = target["runs"] + run, 1 << error
    return "Locked" if error >= 16 else "OtbnError"


@pytest.mark.parametrize(
    "error",
    [
        e if e in (3, 17, "miscounted_run") else pytest.param(e, marks=pytest.mark.full)
        for e in ERRORS
    ],
)
def test_an_error_at_every_run_of_a_signature(error):
    with Target(build_native()) as target:
        scheme = Mldsa(target, 44)
        public, _ = scheme.keygen(SEED)
        before = target["runs"]
        expected = scheme.sign(SEED, MESSAGE, RANDOM, public)
        runs = target["runs"] - before
        for run in range(1, runs + 1):
            status = inject(target, error, run)
            with pytest.raises(FirmwareError, match=status):
                scheme.sign(SEED, MESSAGE, RANDOM, public)
            assert not any(target.read(scheme.outputs[0]))
            assert not any(target.read(scheme.workspace)[: -16 * 1024])  # The rest is the matrix.
            assert status == "Timeout" or not any(target.otbn_memory().dmem_valid)
            if status in ("Locked", "Timeout"):
                target.request("occupy", 0, 0, 0)  # A reset.
            assert scheme.sign(SEED, MESSAGE, RANDOM) == expected


def test_an_error_at_every_run_of_keygen_and_verification(native):
    scheme = Mldsa(native, 44)
    public, private = scheme.keygen(SEED)
    signature = scheme.sign(private, MESSAGE)
    for runs, operation in (
        (8, lambda: scheme.keygen(SEED)),
        (14, lambda: scheme.verify(public, MESSAGE, signature)),
    ):
        for run in range(1, runs + 1):
            with pytest.raises(FirmwareError, match=inject(native, 0, run)):
                operation()
            assert runs == 14 or not any(b"".join(map(native.read, scheme.outputs)))
        assert operation()


@pytest.mark.parametrize("stream", [1, 2, 7, 23, 24])
def test_kmac_that_never_answers(native, stream):
    scheme = Mldsa(native, 44)
    _, private = scheme.keygen(SEED)
    native["stuck_stream"] = native["streams"] + stream
    with pytest.raises(FirmwareError, match="KmacError"):
        scheme.sign(private, MESSAGE)
    assert not any(native.read(scheme.outputs[0]))
    assert not any(native.otbn_memory().dmem_valid)


def leftovers(scheme, private):
    """What the last call left of the secrets, by place."""
    ibex, level = scheme.target, scheme.level
    k, l = divmod(level, 10)
    expanded = hashlib.shake_256(SEED + bytes([k, l])).digest(128)[32:]
    mu = hashlib.shake_256(private[64:128] + bytes(2) + MESSAGE.data).digest(64)
    mask_seed = hashlib.shake_256(private[32:64] + RANDOM + mu).digest(64)
    words = {x[i : i + 4] for x in (SEED, RANDOM, expanded, mask_seed) for i in range(0, len(x), 4)}
    stack = ibex.read(Buffer(SRAM_END - ibex["stack_bytes"], ibex["stack_bytes"]))
    found = {
        "stack": any(word in stack for word in words),
        # Below the frames of the call and of the wipe itself, nothing at all may remain.
        "deep stack": any(stack[:-192]),
        "workspace": any(
            ibex.read(scheme.workspace)[: size(level, "FAST_WORKSPACE") - k * l * 1024]
        ),
        "DMEM": any(ibex.otbn_memory().dmem_valid),
    }
    return {place for place, dirty in found.items() if dirty}


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize(
    "level",
    [44, pytest.param(65, marks=pytest.mark.full), pytest.param(87, marks=pytest.mark.full)],
)
def test_no_secret_is_left_on_ibex(ibex, level, backend):
    scheme = Mldsa(ibex, level, backend)
    public, private = scheme.keygen(SEED)
    assert leftovers(scheme, private) == set()
    scheme.sign(SEED, MESSAGE, RANDOM, public)
    assert leftovers(scheme, private) == set()
    if backend == "otbn":
        with pytest.raises(FirmwareError, match=inject(ibex, 0, 10)):
            scheme.sign(private, MESSAGE, RANDOM)
        assert leftovers(scheme, private) == set()


@pytest.mark.parametrize(
    ("plant", "places"),
    [
        (("mldsa/keygen.c", "kplus_wipe_stack();", ""), {"stack", "deep stack"}),
        (
            (
                "mldsa/session.c",
                "kplus_wipe(mldsa->workspace, session->secret_bytes);",
                "(void)mldsa;",
            ),
            {"workspace"},
        ),
        (("mldsa/backend_otbn.c", "kplus_otbn_wipe(session->otbn)", "kKplusOk"), {"DMEM"}),
    ],
)
def test_the_scan_sees_a_missing_wipe(planted, plant, places):
    with EarlGrey(build_ibex([planted(*plant)])) as ibex:
        scheme = Mldsa(ibex, 44)
        assert leftovers(scheme, scheme.keygen(SEED)[1]) == places
