"""The constants of ML-KEM's C, for kplus/constants.h, and the bounds of its Ibex backend."""

from collections.abc import Iterator

from kplus.gen.interval import Interval, around
from kplus.gen.mlkem import compress
from kplus.gen.mlkem.fraction import (
    LAYERS,
    Q,
    fraction,
    fraction_noise,
    rounded_noise,
    seed,
    tolerance,
    zetas,
)
from kplus.gen.mlkem.levels import KEY_BITS, LEVELS
from kplus.gen.mlkem.plan import plan_of

_BIAS = 2**31 // Q  # Half a step.
_REDUCED_AFTER = 3  # The layer of the inverse NTT after which its sums are reduced.


def _convertible(noise: Interval, what: str) -> Interval:
    return noise.within(tolerance(_BIAS), f"on Ibex, the noise of {what}")


def ibex_noise(k: int) -> Interval:
    """Checks the bounds of host/mlkem/ibex_*.c, and returns the noise of an inverse NTT."""
    forward = _convertible(rounded_noise() * (LAYERS + 1), "the NTT")
    # A factor of the vector is too large by less than 1, and the row's is below 2^12.
    row = Interval(0, 2 * k * (2**KEY_BITS - 1))
    _convertible(row + forward, "a row of t")
    sums, products = row, Interval(0, 0)
    for layer in range(1, LAYERS + 1):
        for noise in (sums, products):
            _convertible(noise - noise, f"the inverse NTT's layer {layer}")
        sums, products = sums * 2, products * 2 | rounded_noise()
        if layer == _REDUCED_AFTER:
            _convertible(sums, "the inverse NTT's sums")
            sums = fraction_noise(1)
    # The step that a bit of the message adds is rounded too.
    return _convertible((sums | products) + around(1), "the inverse NTT")


def _of_each_level() -> Iterator[tuple[str, int]]:
    for number, level in LEVELS.items():
        plan = plan_of(level)
        values = {
            "K": level.k,
            "ETA": level.eta,
            "DU": level.du,
            "DV": level.dv,
            "U_OFFSET": plan.u.offset,
            "V_OFFSET": plan.v.offset,
            "KEY_HEAD": plan.key_head,
            "ROW_HEAD": plan.row_head,
        }
        yield from ((f"MLKEM{number}_{name}", value) for name, value in values.items())


def constants() -> dict[str, int | list[int]]:
    # A product with the vector is short of this factor, and the inverse NTT has 128 too much.
    montgomery = seed(1, 32)
    scale = montgomery * pow(2, -LAYERS, Q)
    message_noise = fraction_noise(1) - ibex_noise(max(level.k for level in LEVELS.values()))
    return {
        "MLKEM_Q": Q,
        "MLKEM_Q_INVERSE": pow(Q, -1, 2**32),
        "MLKEM_ONE": fraction(1),
        "MLKEM_BIAS": _BIAS,
        "MLKEM_MONTGOMERY": fraction(montgomery),
        "MLKEM_SCALE": fraction(scale),
        "MLKEM_SCALED_ZETA": fraction(scale * zetas()[1]),
        "MLKEM_MESSAGE_STEP": fraction(compress.MESSAGE_STEP),
        "MLKEM_MESSAGE_OFFSET": compress.message_offset(message_noise),
        "MLKEM_MOST_PLAIN_BITS": compress.MOST_PLAIN_BITS,
        "MLKEM_ZETAS": [fraction(zeta) for zeta in zetas()],
        **dict(_of_each_level()),
    }
