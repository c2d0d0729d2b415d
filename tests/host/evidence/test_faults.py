import hashlib

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from kplus.api.calls import LEVELS, FirmwareError, Message, Scheme
from kplus.simulators.artefacts import link_with_devices, native_firmware
from kplus.simulators.target import Target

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
    return "Locked" if error >= 16 or target["software_errors_fatal"] else "OtbnError"


def counted(target, counter, operation):
    """The result of an operation with no fault, and how many runs or streams it takes."""
    before = target[counter]
    result = operation()
    assert target[counter] > before
    return result, target[counter] - before


def fail_at_every_run(scheme, error, operation, has_outputs=True):
    """Each failure leaves nothing behind, and the next call does as the manual's table says."""
    target = scheme.target
    expected, runs = counted(target, "runs", operation)
    for run in range(1, runs + 1):
        status = inject(target, error, run)
        with pytest.raises(FirmwareError, match=status):
            operation()
        assert not has_outputs or not any(b"".join(map(target.read, scheme.outputs)))
        assert is_wiped(scheme)
        assert status == "Timeout" or not any(target.otbn_memory().dmem_valid)
        if status in ("Locked", "Timeout"):
            with pytest.raises(FirmwareError, match="Busy" if status == "Timeout" else "Locked"):
                operation()
            target.request("occupy", 0, 0, 0)  # A reset.
        assert operation() == expected


def is_wiped(scheme):
    """Whether each word of the workspace is zero or was never written, but for the matrix."""
    k, l = divmod(scheme.level, 10)
    workspace = scheme.target.read(scheme.workspace)
    if scheme.fast and not scheme.prepared:
        workspace = workspace[: -k * l * 1024]
    return {workspace[i : i + 4] for i in range(0, len(workspace), 4)} <= {bytes(4), b"\xa5" * 4}


@pytest.mark.parametrize(
    "error",
    [
        e if e in (3, 17, "miscounted_run") else pytest.param(e, marks=pytest.mark.full)
        for e in ERRORS
    ],
)
def test_an_error_at_every_run_of_a_signature(fatal, error):
    with Target(native_firmware()) as target:
        target["software_errors_fatal"] = int(fatal)
        scheme = Scheme(target, 44)
        public, _ = scheme.keygen(SEED)
        fail_at_every_run(scheme, error, lambda: scheme.sign(SEED, MESSAGE, RANDOM, public))


def test_an_error_at_every_run_of_the_other_operations(native, fatal):
    native["software_errors_fatal"] = int(fatal)
    scheme = Scheme(native, 44)
    public, private = scheme.keygen(SEED)
    signature = scheme.sign(private, MESSAGE)
    fail_at_every_run(scheme, 0, lambda: scheme.keygen(SEED))
    fail_at_every_run(scheme, 0, lambda: scheme.check_key(private), has_outputs=False)
    fail_at_every_run(
        scheme, 0, lambda: scheme.verify(public, MESSAGE, signature), has_outputs=False
    )


@pytest.mark.parametrize("backend", ["otbn", "compact_otbn"])
def test_an_error_at_every_run_in_the_least_workspace(backend):
    with Target(native_firmware()) as target:
        scheme = Scheme(target, 44, backend, fast=False)
        public, _ = scheme.keygen(SEED)
        fail_at_every_run(scheme, 0, lambda: scheme.sign(SEED, MESSAGE, RANDOM, public))


def test_an_error_at_every_run_with_a_prepared_key():
    with Target(native_firmware()) as target:
        scheme = Scheme(target, 44, prepared=True)
        public, private = scheme.keygen(SEED)
        signature = scheme.sign(private, MESSAGE, RANDOM)
        fail_at_every_run(scheme, 0, lambda: scheme.sign(private, MESSAGE, RANDOM))
        fail_at_every_run(
            scheme, 0, lambda: scheme.verify(public, MESSAGE, signature), has_outputs=False
        )


@pytest.mark.parametrize("prepared", [False, True])
def test_kmac_that_never_answers_at_any_stream(prepared):
    key = SEED if prepared else ML_DSA_44.key_derive(SEED)[1]
    with Target(native_firmware()) as target:
        scheme = Scheme(target, 44, prepared=prepared)
        _, streams = counted(target, "streams", lambda: scheme.sign(key, MESSAGE))
    for stream in range(1, streams + 1):
        with Target(native_firmware()) as target:
            scheme = Scheme(target, 44, prepared=prepared)
            target["stuck_stream"] = stream
            with pytest.raises(FirmwareError, match="KmacError"):
                scheme.sign(key, MESSAGE)
            assert not any(target.read(scheme.outputs[0]))
            assert is_wiped(scheme)
            assert not any(target.otbn_memory().dmem_valid)


@pytest.mark.parametrize(("stream", "status"), [(4, "KmacError"), (5, "BadInstructionCount")])
def test_the_first_of_two_errors_is_reported(stream, status):
    """Key generation finishes its first run between its fourth stream and its fifth."""
    with Target(native_firmware()) as target:
        target["miscounted_run"], target["stuck_stream"] = 1, stream
        with pytest.raises(FirmwareError, match=status):
            Scheme(target, 44).keygen(SEED)
        assert (target["runs"], target["streams"]) == (1, stream)


def leftovers(scheme):
    """Where the last call left something. test_stack.py sees to the stack."""
    found = {"workspace": not is_wiped(scheme), "DMEM": any(scheme.target.otbn_memory().dmem_valid)}
    return {place for place, dirty in found.items() if dirty}


@pytest.mark.parametrize(("fast", "prepared"), [(True, False), (False, False), (True, True)])
@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", LEVELS)
def test_nothing_is_left_after_success_or_rejection(native, level, backend, fast, prepared):
    scheme = Scheme(native, level, backend, fast, prepared=prepared)
    public, private = scheme.keygen(SEED)
    assert leftovers(scheme) == set()
    scheme.check_key(private)
    assert leftovers(scheme) == set()
    for key in (SEED, private):
        signature = scheme.sign(key, MESSAGE, check_with=public)
        assert leftovers(scheme) == set()
    for message in (MESSAGE, Message(b"another")):
        assert scheme.verify(public, message, signature) == (message == MESSAGE)
        assert leftovers(scheme) == set()


@pytest.mark.parametrize(
    ("plant", "place"),
    [
        (("mldsa/session.c", "kplus_wipe(mldsa->workspace,", "kplus_wipe(NULL,"), "workspace"),
        (("mldsa/session.c", "kplus_wipe(slot,", "kplus_wipe(NULL,"), "workspace"),
        (("mldsa/session.c", "kplus_otbn_wipe(session->otbn)", "kKplusOk"), "DMEM"),
    ],
)
def test_the_scan_sees_a_missing_wipe(planted, plant, place):
    with Target(link_with_devices("fast", replace=planted(*plant))) as target:
        scheme = Scheme(target, 44)
        scheme.keygen(SEED)
        assert leftovers(scheme) == {place}
