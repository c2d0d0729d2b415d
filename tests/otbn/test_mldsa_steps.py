"""What the kernels' own checks leave out: whole fields, runs in sequence, and the oracles."""

import hashlib
import random

import numpy as np
import pytest
from dilithium_py.polynomials.polynomials import PolynomialRing
from dilithium_py.utilities import utils

from kplus.api.protocol import pack
from kplus.checks import standard
from kplus.checks.kernels import all_kernels, ball, find_kernel
from kplus.gen.dilithium import compact, mldsa
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.interval import BoundError
from kplus.simulators.model import Model
from kplus.toolchain.artefacts import build_image, build_template
from kplus.toolchain.memory import HOST_BYTES

N, Q = DILITHIUM.n, DILITHIUM.q
GAMMA2 = {6: (Q - 1) // 88, 4: (Q - 1) // 32}
THEIRS = PolynomialRing()
DECOMPOSE = """
% set ring = gen.dilithium.ring.DILITHIUM
% set plan = gen.dilithium.mldsa.MldsaPlan(ring)
% set mem = memory(tables=plan.tables, host=dict(poly_a=1024, poly_b=1024))
.section .text.start
  jal x1, ntt_setup
  jal x1, decompose_wBITS
  ecall
% include "dilithium/ntt/setup.s" with ring
% include "dilithium/mldsa/decompose.s" with ring, plan, mem
{mem}
"""


def parts_of(w, gamma2):
    """r1, and the low part as the image gives it."""
    r1, r0 = utils.decompose(w, 2 * gamma2, Q)
    return r1, 2 * (r0 + gamma2) - (r1 != 0)


@pytest.mark.parametrize("bits", GAMMA2)
def test_the_assembly_decomposes_every_residue(bits):
    gamma2, w = GAMMA2[bits], np.resize(np.arange(Q), (Q // N + 1, N))
    r0 = gamma2 - (gamma2 - w) % (2 * gamma2)
    wraps = w - r0 == Q - 1
    r1 = np.where(wraps, 0, (w - r0) // (2 * gamma2))
    v = (2 * (r0 - wraps + gamma2) - (r1 != 0)).astype("<u4")
    for x in (0, gamma2, gamma2 + 1, Q - gamma2 - 1, Q - gamma2, Q - 1):
        assert (r1.flat[x], v.flat[x]) == parts_of(x, gamma2)

    model = Model()
    model.hold(build_template("decompose", DECOMPOSE.replace("BITS", str(bits))))
    for fractions, high, low in zip(((w << 32) // Q).astype("<u4"), r1, v, strict=True):
        model.write("poly_a", fractions.tobytes())
        model.execute()
        assert model.read("poly_a", 4 * N) == low.tobytes()
        packed = np.packbits(high[:, None] >> np.arange(bits) & 1, bitorder="little")
        assert model.read("poly_b", 32 * bits) == packed.tobytes()


@pytest.mark.parametrize("gamma2", GAMMA2.values())
def test_the_low_part_says_when_the_high_part_moves(gamma2):
    """What the header of decompose_wB promises, and which way UseHint goes."""
    steps = (-gamma2, -2, -1, 0, 1, 2, gamma2)
    for w in {(k * gamma2 + step) % Q for k in range(Q // gamma2 + 1) for step in steps}:
        r1, v = parts_of(w, gamma2)
        for e in steps:
            assert (parts_of((w + e) % Q, gamma2)[0] == r1) == (0 <= v + 2 * e <= 4 * gamma2)
        moved = (r1 + (1 if v > 2 * gamma2 else -1)) % ((Q - 1) // (2 * gamma2))
        assert utils.use_hint(1, w, 2 * gamma2, Q) == moved


def test_the_oracles_round_and_pack_as_dilithium_py_does():
    rng = random.Random(0)
    for gamma2, bits in zip(GAMMA2.values(), GAMMA2, strict=True):
        w = [(rng.randrange(100) * gamma2 + rng.randrange(-1, 2)) % Q for _ in range(N - 1)]
        ours = [standard.decompose(DILITHIUM, x, gamma2) for x in [*w, Q - gamma2]]
        assert ours == [utils.decompose(x, 2 * gamma2, Q) for x in [*w, Q - gamma2]]
        w1 = [r1 for r1, _ in ours]
        assert standard.bit_pack(w1, bits) == THEIRS(w1).bit_pack_w(gamma2)
    t = [(rng.randrange(Q) // 2**12 * 2**12 + rng.randrange(-1, 2)) % Q for _ in range(N)]
    t1, t0 = THEIRS(t).power_2_round(13)
    assert [standard.power2round(x, 13) for x in t] == list(zip(t1.coeffs, t0.coeffs, strict=True))
    assert standard.bit_pack([2**12 - x for x in t0.coeffs], 13) == t0.bit_pack_t0()


@pytest.mark.parametrize(("level", "tau", "eta"), [(44, 39, 2), (65, 49, 4), (87, 60, 2)])
def test_a_challenge_from_a_hash_is_dilithium_pys(level, tau, eta):
    """Its product with the secret -1 is c itself."""
    stream = hashlib.shake_256(bytes(32)).digest(400)
    signs, draws = int.from_bytes(stream[:8], "little"), []
    for j in stream[8:]:
        if len(draws) < tau and j <= N - tau + len(draws):
            draws.append((j, signs >> len(draws) & 1))
    secrets = [[eta + 1] + [eta] * (N - 1)] * (2 if eta == 2 else 1)
    products = find_kernel(f"mldsa_sign_challenge{level}").run(Model(), (draws, secrets))
    assert products == [THEIRS.sample_in_ball(bytes(32), tau).coeffs] * len(secrets)


class Forgetful(Model):
    """Before the first write of each run, all the host's memory but the tables is unwritten."""

    def __init__(self):
        super().__init__()
        self.has_run = False

    def write(self, symbol, data, offset=0):
        if self.has_run:
            for word in range(len(self.image.data) // 4, HOST_BYTES // 4):
                self.memory.dmem_valid[word] = 0
        self.has_run = False
        super().write(symbol, data, offset)

    def execute(self):
        self.has_run = True
        return super().execute()


@pytest.mark.parametrize("name", [name for name in all_kernels() if name.startswith("mldsa")])
def test_a_run_reads_only_its_inputs_and_the_scratchpad(name):
    kernel = find_kernel(name)
    assert kernel.check(Forgetful(), kernel.random_input(random.Random(name)), "a random input")


def test_only_a_challenge_writes_the_scratchpad_and_no_run_the_tables():
    image, model, rng = build_image("mldsa"), Model(), random.Random(0)
    model.hold(image)
    model.write("poly_b", ball.pack_draws(ball.random_draws(DILITHIUM, 60, rng)))
    model.run("verify_challenge87")
    for mode in image.modes:
        before = model.fetch(HOST_BYTES, 1024)
        model.write("poly_a", pack(DILITHIUM, rng.choices(range(Q), k=N)))
        model.write("poly_b", ball.pack_draws(ball.random_draws(DILITHIUM, N, rng)))
        model.run(mode)
        assert (model.fetch(HOST_BYTES, 1024) != before) == ("challenge" in mode), mode
        assert model.fetch(0, len(image.data)) == image.data


def test_the_compact_image_is_small():
    image = build_image("mldsa_compact")
    assert len(image.imem) + len(image.data) <= 850


@pytest.mark.parametrize(
    ("name", "value", "what"),
    [
        ("ROW_HEADROOM_BITS", 9, "a first sum"),
        ("TAU", {87: 61}, "the weight of c"),
        ("SECRET_BITS", {4: 9}, "the noise of t"),
        ("T1_BITS", 9, "on its way to t1"),
        ("HIGH_VALUES", {6: 45}, "the high bits"),
    ],
)
def test_a_plan_past_a_bound_is_refused(monkeypatch, name, value, what):
    monkeypatch.setattr(mldsa, name, value)
    with pytest.raises(BoundError, match=what):
        mldsa.MldsaPlan(DILITHIUM)


def test_a_compact_lane_that_could_overflow_is_refused(monkeypatch):
    monkeypatch.setattr(compact, "ROW_HEADROOM_BITS", 9)
    with pytest.raises(BoundError, match="a lane"):
        compact.tables(DILITHIUM)
