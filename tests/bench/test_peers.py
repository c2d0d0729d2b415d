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
"""
DATA = bytes(range(201))


@pytest.fixture(autouse=True)
def stand_in(tmp_path, monkeypatch):
    (tmp_path / "mldsa_native_bcm.c").write_text(STAND_IN)
    monkeypatch.setattr(peers, "crate_folder", lambda _: tmp_path)


@pytest.fixture
def glue():
    keep = ["shake128", "shake256", "peer_shake256", "memcpy", "memset"]
    with EarlGrey(peers.peer_firmware("", "mldsa_native_calls.c", [], keep)) as ibex:
        yield ibex


def test_the_hooks_compute_shake(glue):
    for bits, rate in ((128, 168), (256, 136)):
        out = glue.allocate(rate + 4)
        glue.call(f"shake{bits}", out, DATA, len(DATA))
        assert glue.read(out) == hashlib.new(f"shake_{bits}", DATA).digest(rate + 4)
    out = glue.allocate(64)
    glue.call("peer_shake_open")
    glue.call("peer_shake256", out, out.size, DATA, len(DATA))
    assert glue.read(out) == hashlib.shake_256(DATA).digest(64)


@pytest.mark.parametrize(("offset", "size"), [(1, 32), (0, 33)])
def test_an_output_that_is_not_whole_words_traps(glue, offset, size):
    out = glue.allocate(64)
    glue.call("peer_shake_open")
    with pytest.raises(TargetError, match="breakpoint"):
        glue.call("peer_shake256", out.address + offset, size, DATA, len(DATA))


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


@pytest.mark.parametrize("operation", ["keygen", "sign", "verify"])
def test_a_peer_that_disagrees_with_us_gets_no_figure(operation):
    with pytest.raises(WrongResult, match="mldsa-native"):
        suite.peers()[f"mldsa44_{operation}_peer"].measure()


def test_every_peer_has_a_counterpart_and_is_out_of_the_usual_runs():
    assert {name.removesuffix("_peer") for name in suite.peers()} <= set(suite.benchmarks())
    assert not set(suite.peers()) & set(suite.share(quick=False))
    assert set(suite.peers()) <= set(suite.share(quick=False, with_peers=True))
