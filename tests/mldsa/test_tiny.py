import hashlib

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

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


def boot_app(target):
    memory = target.otbn_memory()
    return memory.imem[:5016], bytes(memory)[8192:]


@pytest.mark.parametrize(("name", "inputs", "expected"), CALLS, ids=[call[0] for call in CALLS])
def test_results_faults_and_the_boot_app(native, name, inputs, expected):
    native.load_boot_app()
    before, out = boot_app(native), native.allocate(len(expected))
    native.call(f"mldsa44_tiny_{name}", out, *inputs)
    assert (native.read(out), boot_app(native)) == (expected, before)
    native["miscounted_run"] = native["runs"] + 5
    native.call(f"mldsa44_tiny_{name}", out, *inputs)
    assert (native.read(out), boot_app(native)) == (bytes(len(expected)), before)


@pytest.mark.parametrize(("name", "message"), [("verify", (TEXT, len(TEXT))), ("verify_mu", (MU,))])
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
