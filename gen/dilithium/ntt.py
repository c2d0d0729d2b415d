"""Tables of the number-theoretic transforms on fraction lanes, and the noise that they meet."""

import sympy

from kplus.gen.dilithium import fraction as f
from kplus.gen.interval import Interval
from kplus.gen.lanes import words
from kplus.gen.ring import N, Q

ZETA = int(min(x for x in sympy.nthroot_mod(Q - 1, N, Q, all_roots=True)))
# FIPS 204's zetas. Entry 2k + 1 is entry 2k times entry 1, a square root of -1.
ZETAS = [pow(ZETA, int(f"{k:08b}"[::-1], 2), Q) for k in range(N)]
MAC_TERMS = 8
# The transforms take coefficients below INPUT_BOUND, so that their callers need not reduce.
HEADROOM_BITS = 4
INPUT_BOUND = Q << HEADROOM_BITS

_PRODUCT = f.product_noise(2 * Q, error=2)
_FIRST_PRODUCT = f.product_noise(2 * INPUT_BOUND, error=2)


def _over(value: int, divisor: int) -> int:
    return value * int(sympy.mod_inverse(divisor, Q)) % Q


def _cos(k: int) -> int:
    """Half of w^k + w^-k, where w is the 16th root of unity of the three outer layers."""
    return _over(pow(ZETA, 32 * k, Q) + pow(ZETA, -32 * k, Q), 2)


def _sin(k: int) -> int:
    return (pow(ZETA, 32 * k, Q) - _cos(k)) % Q


def _outer(even: list[int], sin_factor: int, cos_factor: int) -> list[int]:
    """The even half's four constants, then three for each rotation, a word each."""
    rows = [even]
    for part, factor in ((_sin, sin_factor), (_cos, cos_factor)):
        a, b = part(1) * factor, part(3) * factor
        rows.append([b, a - b, -a - b, 0])
    return words([f.fraction(value) for row in rows for value in row], 64)


def forward_outer() -> list[int]:
    return _outer([1, ZETAS[1], _sin(2), _cos(2)], 1, 1)


def inverse_outer(divisor: int) -> list[int]:
    """Exactly undoes forward_outer, and divides by `divisor` too."""
    # The sums before the multiplier are 8 times too large, and the conversion doubles them.
    # A rotation's square is a multiple of the identity.
    even = [1, ZETAS[1], 2 * _sin(2), 2 * _cos(2)]
    norms = [part(1) ** 2 + part(3) ** 2 for part in (_sin, _cos)]
    factors = [_over(1, 16 * divisor * value) for value in even + norms]
    return _outer(factors[:4], *factors[4:])


def _check_forward(layers: int) -> None:
    rotation = f.product_noise(6 * INPUT_BOUND)
    pair = f.butterfly(_FIRST_PRODUCT, _FIRST_PRODUCT)
    noise = f.butterfly(f.biased(pair), pair)
    noise = f.butterfly(noise, f.butterfly(rotation, rotation))
    for _ in range(layers):
        noise = f.butterfly(noise, _PRODUCT)
    f.convertible(noise, "the forward transform")


def _check_inverse(noise: Interval, layers: int) -> None:
    """Sums are never reduced, so the noise doubles with each inner layer and with the outer."""
    for _ in range(layers):
        f.convertible(f.biased(f.subtract(noise, noise)), "an inverse butterfly")
        noise = f.add(noise, noise) | _PRODUCT
    sums, differences = f.add(noise, noise), f.subtract(noise, noise)
    f.convertible(f.butterfly(f.biased(differences), differences), "the outer layers' odd half")
    for pair in (f.add(sums, sums), f.subtract(sums, sums)):
        f.convertible(f.butterfly(f.biased(pair), pair), "the outer layers' even half", wide=True)
    rotation = f.product_noise(6 * Q)
    f.convertible(f.butterfly(f.biased(rotation), rotation), "the inverse transform")


def _seed(k: int) -> int:
    """The integer that Q_INVERSE turns into the fraction of half of zeta k."""
    return _over(ZETAS[k], 2 * f.MONTGOMERY)


def tables() -> dict[str, list[int]]:
    """For ntt, intt and ntt_mac."""
    _check_forward(5)
    _check_inverse(_FIRST_PRODUCT, 4)
    sums = Interval(0, 0)
    for _ in range(MAC_TERMS):
        sums = f.convertible(f.add(sums, _PRODUCT), "a sum of pointwise products")

    # For a pair of words: the zeta of layer 5, and the even ones of layers 6 to 8.
    pairs = [
        k
        for p in range(16)
        for k in (16 + p, 32 + 2 * p, 64 + 4 * p, 66 + 4 * p, *range(128 + 8 * p, 136 + 8 * p, 2))
    ]
    turn = f.fraction(ZETAS[1] * f.MONTGOMERY, 128)
    return {
        "q_lanes": f.Q_LANES,
        "expanders": words([f.Q_INVERSE, f.fraction(_over(1, 2)), turn % 2**64, turn >> 64], 64),
        "forward_constants": forward_outer(),
        "sum_constants": inverse_outer(2**4 * f.MONTGOMERY),
        "layer4_seeds": words([_seed(k) for k in range(8, 16)], 32),
        "pair_seeds": words([_seed(k) for k in pairs], 32),
    }


def inverse_tables() -> dict[str, list[int]]:
    """For intt alone. Four of the five inner layers double."""
    return {"inverse_constants": inverse_outer(2**4)}


def truncated_tables() -> dict[str, list[int]]:
    """For the product that stops at degree 8."""
    _check_forward(2)
    # A base case multiplies 8 doubled coefficients twice each, by differences of fractions.
    _check_inverse(f.product_noise(2 * 8 * 2 * Q, error=4), 2)
    groups = []
    for g in range(8):
        lower = (16 + 2 * g, 17 + 2 * g)
        halves = [f.fraction(_over(ZETAS[k], 2)) for k in (8 + g, *lower)]
        groups += words([*halves, f.Q_INVERSE], 64)
        groups += words([f.fraction(ZETAS[k] * f.MONTGOMERY, 128) for k in lower], 128)
    return {
        "q_lanes": f.Q_LANES,
        "forward_constants": forward_outer(),
        # Both operands are doubled, and so are two inverse layers.
        "inverse_constants": inverse_outer(2**4 * f.MONTGOMERY),
        "group_twiddles": groups,
    }
