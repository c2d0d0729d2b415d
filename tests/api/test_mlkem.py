import pytest

from kplus.api import MLKEM, KplusError, read_private_key, read_public_key, write_keys
from kplus.checks import reference_kem as oracle

SEED, RANDOM = bytes(range(64)), bytes(range(32))
PUBLIC, EXPANDED = oracle.keygen(768, SEED)
CIPHERTEXT, SECRET = oracle.encaps(768, PUBLIC, RANDOM)


@pytest.mark.parametrize("on", ["system", "native"])
def test_the_three_calls_and_their_cycles(on):
    kem = MLKEM(on=on)
    assert kem.keygen(SEED) == (PUBLIC, SEED)
    assert kem.keygen(bytearray(SEED), expanded=True).private_key == EXPANDED
    assert kem.encaps(PUBLIC, random=RANDOM) == (SECRET, CIPHERTEXT)
    assert kem.decaps(SEED, CIPHERTEXT) == kem.decaps(EXPANDED, memoryview(CIPHERTEXT)) == SECRET
    assert list(kem.steps) == (["decapsulation"] if on == "system" else [])
    assert (kem.cycles is None) == (on == "native")
    assert kem.ciphertext_bytes == len(CIPHERTEXT)


def test_keys_and_secrets_are_fresh_and_stay_out_of_a_repr():
    kem = MLKEM(512, "ibex", "native")
    keys = kem.keygen()
    first, second = kem.encaps(keys.public_key), kem.encaps(keys.public_key)
    assert keys != kem.keygen()
    assert first.secret != second.secret
    assert kem.decaps(keys.private_key, first.ciphertext) == first.secret
    assert first.secret[:4].hex() not in repr(first)
    assert repr(first.secret) not in repr(first)


def test_the_pair_check():
    kem = MLKEM(on="native")
    assert kem.check_pair(PUBLIC, SEED)
    assert not kem.check_pair(PUBLIC, bytes(64))
    assert not kem.check_pair(PUBLIC, bytes(len(EXPANDED)))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: MLKEM(44), "level must be one of 512, 768, 1024"),
        (lambda kem: kem.keygen(RANDOM), "seed has 32 bytes, and needs 64"),
        (lambda kem: kem.encaps(PUBLIC.hex()), "public_key is of type str"),
        (lambda kem: kem.encaps(PUBLIC, random=b""), "random has 0 bytes"),
        (lambda kem: kem.encaps(b"\xff" * len(PUBLIC)), "modulus check"),
        (lambda kem: kem.decaps(PUBLIC, CIPHERTEXT), "needs 64 or 2,400"),
        (lambda kem: kem.decaps(SEED, SECRET), "ciphertext has 32 bytes, and needs 1,088"),
        (lambda kem: kem.decaps(bytes(2400), CIPHERTEXT), "hash check"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(KplusError, match=cause):
        call(MLKEM(on="native"))


def test_keys_are_written_and_read_for_one_algorithm(tmp_path):
    private, public = tmp_path / "key", tmp_path / "pub"
    write_keys(768, SEED, private, public)
    assert read_private_key(private).private_key == SEED
    assert read_public_key(public, algorithm="ML-KEM").public_key == PUBLIC
    with pytest.raises(KplusError, match="not a signing key for ML-DSA"):
        read_private_key(private, algorithm="ML-DSA")
    with pytest.raises(KplusError, match="algorithm must be one of"):
        read_public_key(public, algorithm="kyber")
