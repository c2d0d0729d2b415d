"""The assembly's way from a fraction lane to an integer, for every residue.

The conversion rises with the lane, so the two ends of the tolerated noise cover all between.
"""

import math

import numpy as np
import pytest

from kplus.gen.dilithium.fraction import FractionLanes
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.simulators.model import Model
from kplus.toolchain.artefacts import build_template

Q, LANES = DILITHIUM.q, FractionLanes(DILITHIUM)
TEMPLATE = """
% set ring = gen.dilithium.ring.DILITHIUM
% from "dilithium/fraction.inc" import butterfly_masks, to_integers, to_limbs with ring
% from "lanes/transpose.inc" import half_masks
.section .text.start
  bn.xor w4, w4, w4
  {half_masks()}
  {butterfly_masks()}
  li x2, 0
  loopi 128
    bn.lid x0, 0(x2)
    BODY
    bn.sid x0, 0(x2++)
  endloop
  ecall
"""
HALVE = "\nbn.or w0, w1, w2 << 32\nbn.rshi w0, w4, w0 >> 1"
CONVERSIONS = {
    "integers": ("{to_integers(w0)}", LANES.tolerance, LANES.bias),
    "limbs": ("{to_limbs(w0)}" + HALVE, LANES.tolerance, LANES.bias),
    "wide": ("{to_limbs(w0, wide=true)}" + HALVE, LANES.wide_tolerance, LANES.wide_bias),
}


def converts(name, end, beyond=0, step=1):
    body, tolerance, bias = CONVERSIONS[name]
    x = np.resize(np.arange(0, Q, step, dtype=np.int64), (math.ceil(Q / step / 1024), 1024))
    # The lane furthest from 2^32 x/q that is within the tolerance, with the bias in it.
    if end == "low":
        lanes = -((-(x << 32) - int(tolerance.low * Q)) // Q) + bias - beyond
    else:
        lanes = ((x << 32) + int(tolerance.high * Q)) // Q + bias + beyond
    model = Model()
    model.hold(build_template("conversion", TEMPLATE.replace("BODY", body)))
    for expected, row in zip(x.astype("<u4"), lanes.astype("<u4"), strict=True):
        model.store(0, row.tobytes())
        model.execute()
        if model.fetch(0, 4096) != expected.tobytes():
            return False
    return True


@pytest.mark.parametrize("name", CONVERSIONS)
@pytest.mark.parametrize("end", ["low", "high"])
def test_every_residue_at_the_end_of_the_tolerance(name, end):
    assert converts(name, end)
    assert not converts(name, end, beyond=3, step=97)
