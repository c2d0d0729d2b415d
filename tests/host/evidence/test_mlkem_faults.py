"""Whatever fails in a call of ML-KEM, its outputs are zero and no secret stays."""

import pytest

from kplus.api.calls import KEM_LEVELS, FirmwareError, Kem
from kplus.api.fields import unpacked
from kplus.checks import reference_kem as oracle
from kplus.simulators.artefacts import link_with_devices, native_firmware
from kplus.simulators.target import Target

SEED, RANDOM = bytes(range(64)), bytes(range(64, 96))
FAULTS = {
    "error_run": "OtbnError",
    "miscounted_run": "BadInstructionCount",
    "endless_run": "Timeout",
}


def operations(kem):
    """Each returns its outputs."""
    public, private = oracle.keygen(kem.level, SEED)
    ciphertext, _ = oracle.encaps(kem.level, public, RANDOM)

    def check_pair():
        kem.outputs = []
        kem.check_pair(public, SEED, RANDOM)

    return [
        lambda: kem.keygen(SEED),
        lambda: kem.encaps(public, RANDOM),
        lambda: kem.decaps(private, ciphertext),
        lambda: kem.decaps(SEED, ciphertext),
        lambda: kem.decaps(private, bytes(len(ciphertext))),
        check_pair,
    ]


def leftovers(kem, failed=False):
    """Where the last call left more than the matrix, and after success a ciphertext."""
    workspace, k = kem.target.read(kem.workspace), kem.level // 256
    key_room, ciphertext_room = 768 * k + 96, {2: 768, 3: 1088, 4: 1568}[k]
    rooms, rest = (
        workspace[: key_room + failed * ciphertext_room],
        workspace[key_room + ciphertext_room :],
    )
    if kem.backend == "otbn":
        noise = (2 * k + 1) * (192 if k == 2 else 128)
        matrix = unpacked(rest[noise:], 16)
        assert ((matrix < 3329) | (matrix == 0xA5A5)).all()
        rest = rest[:noise]
    found = {
        "workspace": not set(rooms + rest) <= {0, 0xA5},
        "DMEM": any(kem.target.otbn_memory().dmem_valid),
    }
    return {place for place, dirty in found.items() if dirty}


def fails(kem, operation, status):
    with pytest.raises(FirmwareError, match=status):
        operation()
    assert not any(b"".join(map(kem.target.read, kem.outputs)))
    # OTBN cannot wipe DMEM while it runs.
    assert leftovers(kem, failed=True) <= ({"DMEM"} if status == "Timeout" else set())


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", KEM_LEVELS)
def test_nothing_is_left_after_success_or_rejection(native, level, backend):
    kem = Kem(native, level, backend)
    for operation in operations(kem):
        operation()
        assert leftovers(kem) == set()


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("level", [512, 1024])
def test_a_fault_at_every_run(fatal, level, fault):
    status = "Locked" if fatal and fault == "error_run" else FAULTS[fault]
    with Target(native_firmware()) as target:
        target["software_errors_fatal"], target["error_bits"] = int(fatal), 1
        kem = Kem(target, level)
        for operation in operations(kem):
            before = target["runs"]
            expected = operation()
            for run in range(1, target["runs"] - before + 1):
                target[fault] = target["runs"] + run
                fails(kem, operation, status)
                if status in ("Locked", "Timeout"):
                    target.request("occupy", 0, 0, 0)  # A reset.
                assert operation() == expected


def test_a_damaged_load_of_the_image(native):
    kem = Kem(native, 768)
    for operation in operations(kem):
        native["corrupt_load"] = native["loads"] + 100
        fails(kem, operation, "BadChecksum")


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("which", range(4))
def test_kmac_that_never_answers_at_any_stream(backend, which):
    with Target(native_firmware()) as target:
        operations(Kem(target, 512, backend))[which]()
        streams = target["streams"]
    for stream in range(1, streams + 1):
        with Target(native_firmware()) as target:
            kem = Kem(target, 512, backend)
            target["stuck_stream"] = stream
            fails(kem, operations(kem)[which], "KmacError")


@pytest.mark.parametrize(
    ("plant", "place"),
    [
        (("mlkem/session.c", "kplus_wipe(session->memory,", "kplus_wipe(NULL,"), "workspace"),
        (("mlkem/session.c", "kplus_wipe(session->key_room,", "kplus_wipe(NULL,"), "workspace"),
        (("mlkem/backend_otbn.c", "kplus_otbn_wipe(session->otbn)", "kKplusOk"), "DMEM"),
    ],
)
def test_the_scan_sees_a_missing_wipe(planted, plant, place):
    with Target(link_with_devices("fast", replace=planted(*plant))) as target:
        kem = Kem(target, 512)
        kem.decaps(SEED, bytes(768))
        assert leftovers(kem) == {place}
