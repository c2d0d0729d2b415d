"""The peers' glue and their checks, with stand-ins of our own for the peers."""

import hashlib

import pytest

from kplus.api.schoolbook import WrongResult
from kplus.bench import peers, suite
from kplus.simulators.target import Buffer, EarlGrey, TargetError

# It has mldsa-native's calls, and gets every result wrong.
STAND_IN = """
#include "mldsa_native_config.h"
#include MLD_CONFIG_FIPS202_CUSTOM_HEADER

int native_keypair_internal(uint8_t *public_key, ...) { return *public_key = 0; }
int native_signature_internal(uint8_t *signature, ...) { return *signature = 0; }
int native_verify(const uint8_t *signature, ...) { return signature ? -1 : 0; }

// The input goes in as two pieces, and the output comes out as a block and then a word.
#define HASH(bits)                                                     \\
  void shake##bits(uint8_t *output, const uint8_t *input, size_t size) { \\
    mld_shake##bits##ctx context;                                      \\
    peer_shake_open();                                                 \\
    mld_shake##bits##_init(&context);                                  \\
    mld_shake##bits##_absorb(&context, input, 3);                      \\
    mld_shake##bits##_absorb(&context, input + 3, size - 3);           \\
    mld_shake##bits##_finalize(&context);                              \\
    mld_shake##bits##_squeeze(output, SHAKE##bits##_RATE, &context);   \\
    mld_shake##bits##_squeeze(output + SHAKE##bits##_RATE, 4, &context); \\
    mld_shake##bits##_release(&context);                               \\
    peer_shake_close();                                                \\
  }
HASH(128)
HASH(256)

void whole(uint8_t *output, size_t output_size, const uint8_t *input, size_t size) {
  mld_shake256(output, output_size, input, size);
}
"""
KEM_STAND_IN = """
#include "mlkem_native_config.h"
#include MLK_CONFIG_FIPS202_CUSTOM_HEADER

int native_keypair_derand(uint8_t *public_key, ...) { return *public_key = 0; }
int native_enc_derand(uint8_t *ciphertext, ...) { return *ciphertext = 0; }
int native_dec(uint8_t *secret, ...) { return *secret = 0; }

// Each of the four hashes in turn, with two blocks of SHAKE128.
void hashes(uint8_t *output, const uint8_t *input, size_t size) {
  mlk_shake128ctx context;
  peer_shake_open();
  mlk_sha3_256(output, input, size);
  mlk_sha3_512(output + 32, input, size);
  mlk_shake256(output + 96, 192, input, size);
  mlk_shake128_init(&context);
  mlk_shake128_absorb_once(&context, input, size);
  mlk_shake128_squeezeblocks(output + 288, 2, &context);
  mlk_shake128_release(&context);
  peer_shake_close();
}
"""
DATA = bytes(range(201))


@pytest.fixture(autouse=True)
def stand_in(tmp_path, monkeypatch):
    (tmp_path / "mldsa_native_bcm.c").write_text(STAND_IN)
    (tmp_path / "mlkem_native_bcm.c").write_text(KEM_STAND_IN)
    monkeypatch.setattr(peers, "crate_folder", lambda _: tmp_path)


@pytest.fixture
def glue():
    keep = ["shake128", "shake256", "whole", "memcpy", "memset"]
    with EarlGrey(peers.peer_firmware("", "mldsa_native_calls.c", [], keep)) as ibex:
        yield ibex


def test_the_hooks_compute_shake(glue):
    for bits, rate in ((128, 168), (256, 136)):
        out = glue.allocate(rate + 4)
        glue.call(f"shake{bits}", out, DATA, len(DATA))
        assert glue.read(out) == hashlib.new(f"shake_{bits}", DATA).digest(rate + 4)
    out = glue.allocate(64)
    glue.call("peer_shake_open")
    glue.call("whole", out, out.size, DATA, len(DATA))
    assert glue.read(out) == hashlib.shake_256(DATA).digest(64)


def test_mlkem_native_s_hooks_compute_sha3_too():
    """The lengths lie on both sides of each rate."""
    with EarlGrey(peers.peer_firmware("", "mlkem_native_calls.c", [], ["hashes"])) as ibex:
        for length in (0, 71, 72, 73, 135, 136, 137, 167, 168, 201):
            data, out = DATA[:length], ibex.allocate(624)
            ibex.call("hashes", out, DATA, length)
            fixed = hashlib.sha3_256(data).digest() + hashlib.sha3_512(data).digest()
            streams = hashlib.shake_256(data).digest(192) + hashlib.shake_128(data).digest(336)
            assert ibex.read(out) == fixed + streams


@pytest.mark.parametrize(("offset", "size"), [(1, 32), (0, 33)])
def test_an_output_that_is_not_whole_words_traps(glue, offset, size):
    out = glue.allocate(64)
    glue.call("peer_shake_open")
    with pytest.raises(TargetError, match="breakpoint"):
        glue.call("whole", out.address + offset, size, DATA, len(DATA))


@pytest.mark.parametrize("offset", [0, 1])
def test_memcpy_and_memset_write_their_bytes_and_no_others(glue, offset):
    for function, source, written in (
        ("memcpy", DATA, DATA),
        ("memset", 0, bytes(len(DATA))),
        ("memset", 7, b"\7" * len(DATA)),
    ):
        to = glue.allocate(offset + len(DATA) + 1).address + offset
        assert glue.call(function, to, source, len(DATA)) == to
        assert glue.read(Buffer(to, len(DATA) + 1)) == written + b"\xa5"


def test_memcpy_and_memset_do_not_slow_a_peer(glue):
    """A loop over bytes would take at least three cycles for each."""
    to = glue.allocate(4096)
    for function, source in (("memcpy", bytes(to.size)), ("memset", 0)):
        glue.call(function, to, source, to.size)
        assert glue["cycles"] < 1.5 * to.size


@pytest.mark.parametrize(
    "name", [x for x in suite.peers() if x.startswith(("mldsa44", "mlkem512"))]
)
def test_a_peer_that_disagrees_with_us_gets_no_figure(name):
    with pytest.raises(WrongResult, match=f"{name[:5]}-native"):
        suite.peers()[name].measure()


def test_every_peer_has_a_counterpart_and_is_out_of_the_usual_runs():
    assert {name.removesuffix("_peer") for name in suite.peers()} <= set(suite.benchmarks())
    assert not set(suite.peers()) & set(suite.share(quick=False))
    assert set(suite.peers()) <= set(suite.share(quick=False, with_peers=True))
