import pytest
from cryptography.hazmat.primitives import serialization
from dilithium_py import ml_dsa

from kplus import api

SEED = bytes(range(32))


@pytest.mark.parametrize("backend", ["otbn", "ibex"])
@pytest.mark.parametrize("level", [44, 65, 87])
def test_it_agrees_with_another_implementation(level, backend):
    ours, theirs = api.MLDSA(level, backend, on="native"), getattr(ml_dsa, f"ML_DSA_{level}")
    public, expanded = theirs.key_derive(SEED)
    assert ours.keygen(SEED) == (public, SEED)
    assert ours.keygen(bytearray(SEED), expanded=True) == (public, expanded)
    signature = theirs.sign(expanded, b"text", b"use", deterministic=True)
    for key in (SEED, expanded):
        assert ours.sign(key, b"text", context=b"use", deterministic=True) == signature
    assert ours.verify(public, b"text", signature, context=b"use") is True
    assert ours.verify(public, b"text", signature) is False
    assert ours.cycles is None


def test_keys_are_fresh_and_signatures_hedged_by_default():
    scheme = api.MLDSA(on="native")
    (public, private), other = scheme.keygen(), scheme.keygen()
    assert private != other.private_key
    signatures = {scheme.sign(private, b"") for _ in range(2)}
    assert [ml_dsa.ML_DSA_44.verify(public, b"", x) for x in signatures] == [True, True]


def test_the_system_simulation_counts_each_calls_cycles():
    scheme = api.MLDSA(44)
    public, _ = scheme.keygen(SEED)
    assert scheme.steps == {"key generation": scheme.cycles}
    signature = ml_dsa.ML_DSA_44.sign(ml_dsa.ML_DSA_44.key_derive(SEED)[1], b"text")
    assert scheme.verify(public, b"text", signature)
    assert list(scheme.steps) == ["hashing", "verification"]
    assert 0 < scheme.steps["hashing"] < scheme.steps["verification"] < scheme.cycles
    for wrong in (b"", signature[:-1], signature + b"\0", signature + bytes(2**20)):
        assert scheme.verify(public, b"text", wrong) is False


@pytest.mark.parametrize("expanded", [False, True])
@pytest.mark.parametrize("length", [2**20, 2**20 + 1])
def test_a_long_message_is_the_same_as_bytes_and_as_a_file(tmp_path, length, expanded):
    scheme, message = api.MLDSA(on="native"), b"m" * length
    public, private = scheme.keygen(SEED, expanded=expanded)
    (tmp_path / "message").write_bytes(message)
    signature = scheme.sign(private, tmp_path / "message", context=b"use")
    assert ml_dsa.ML_DSA_44.verify(public, message, signature, b"use")
    assert scheme.verify(public, message, signature, context=b"use")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: api.MLDSA(512), "level must be one of 44, 65, 87"),
        (lambda _: api.MLDSA("44"), "level must be one of"),
        (lambda _: api.MLDSA(44.0), "level must be one of"),
        (lambda _: api.MLDSA(backend="gpu"), "backend must be one of"),
        (lambda s: s.keygen(b""), "seed has 0 bytes, and needs 32"),
        (lambda s: s.keygen(32), "seed is of type int"),
        (lambda s: s.keygen(SEED.hex()), "seed is of type str"),
        (lambda s: s.sign(SEED[1:], b""), "private_key has 31 bytes, and needs 32 or 2,560"),
        (lambda s: s.sign(bytes(2560), b""), "kKplusBadKey"),
        (lambda s: s.sign(SEED, "text"), "message is of type str"),
        (lambda s: s.sign(SEED, b"", context=bytes(256)), "the limit is 255"),
        (lambda s: s.sign(SEED, b"", context="use"), "context is of type str"),
        (lambda s: s.sign(SEED, b"", deterministic="no"), "True or False"),
        (lambda s: s.verify(bytes(1952), b"", b""), "public_key has 1,952 bytes, and needs 1,312"),
        (lambda s: s.verify(bytes(1312), b"", None), "signature is of type NoneType"),
    ],
    ids=range(15),
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(api.KplusError, match=message):
        call(api.MLDSA(on="native"))


def test_key_files_round_trip_and_keep_the_seed_private(tmp_path):
    private, public = tmp_path / "key.pem", tmp_path / "key.pub"
    api.write_keys(65, SEED, private, public)
    key = api.read_private_key(private)
    assert key == api.Key(65, ml_dsa.ML_DSA_65.key_derive(SEED)[0], SEED)
    assert api.read_public_key(str(public)) == api.Key(65, key.public_key)
    assert (
        serialization.load_pem_private_key(private.read_bytes(), None).private_bytes_raw() == SEED
    )
    assert private.stat().st_mode & 0o777 == 0o600
    assert repr(SEED) not in repr(key) + repr(api.KeyPair(key.public_key, SEED))
    with pytest.raises(api.KplusError, match="never overwritten"):
        api.write_keys(65, bytes(32), private, public)
    assert api.read_private_key(private) == key
