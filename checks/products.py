"""Full products in Z_q[X]/(X^256+1): the oracle, the inputs, and the images' common protocol."""

import functools
import random
import struct
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from kplus.checks.kernel import Kernel
from kplus.gen.ring import N, Q
from kplus.simulators.machine import Machine
from kplus.toolchain.images import build_image, image_names

Poly = list[int]
Pair = tuple[Poly, Poly]
Draw = Callable[[random.Random], Poly]

DEFAULT_IMAGE = "polymul_t32"


def product_images() -> list[str]:
    return [name for name in image_names() if name.startswith(("polymul_", "rsa_"))]


def pack(poly: Sequence[int]) -> bytes:
    """Little-endian 32-bit words."""
    return struct.pack(f"<{len(poly)}I", *poly)


def unpack(data: bytes) -> Poly:
    return list(struct.unpack(f"<{len(data) // 4}I", data))


def negacyclic(a: Sequence[int], b: Sequence[int], modulus: int | None = None) -> Poly:
    """a * b modulo X^256 + 1, for operands in (-q, q): 256 q^2 fits 64 bits."""
    full = np.append(np.convolve(np.array(a, np.int64), np.array(b, np.int64)), 0)
    folded = full[:N] - full[N:]
    product: Poly = (folded % modulus if modulus else folded).tolist()
    return product


def schoolbook(a: Sequence[int], b: Sequence[int]) -> Poly:
    """a * b with coefficients in [0, q)."""
    return negacyclic(a, b, Q)


def sparse(terms: Mapping[int, int]) -> Poly:
    """The polynomial with these coefficients by exponent."""
    return [terms.get(i, 0) for i in range(N)]


def square_wave(half_period: int, high: int = Q - 1, low: int = 0) -> Poly:
    return [low if i // half_period % 2 else high for i in range(N)]


def random_poly(rng: random.Random) -> Poly:
    poly: Poly = (np.frombuffer(rng.randbytes(8 * N), "<u8") % Q).tolist()
    return poly


def structured_poly(rng: random.Random) -> Poly:
    """Few distinct values in regular places: long carries and extreme sums."""
    values = [0, 1, Q - 1, Q - 1, Q // 2, Q // 2 + 1, 1 << rng.randrange(23), rng.randrange(Q)]
    high, low = rng.choice(values), rng.choice(values)
    match rng.randrange(5):
        case 0:
            return sparse({rng.randrange(N): rng.choice(values) for _ in range(rng.randint(1, 4))})
        case 1:
            return square_wave(1 << rng.randrange(9), high, low)
        case 2:
            period = 1 << rng.randrange(1, 7)
            return rng.choices((high, low), k=period) * (N // period)
        case 3:
            edge = rng.randrange(N)
            return [high] * edge + [low] * (N - edge)
        case _:
            return rng.choices((high, low), k=N)


def extreme_pairs() -> dict[str, Pair]:
    zero, top, half = [0] * N, [Q - 1] * N, [Q // 2] * N
    pairs = {
        "all q-1": (top, top),
        "zero": (zero, zero),
        "zero times a monomial": (zero, sparse({7: Q - 1})),
        "X^255 * X": (sparse({255: 1}), sparse({1: 1})),
        "(-1) * (-1)": (sparse({0: Q - 1}), sparse({0: Q - 1})),
        "a sum of exactly q": (sparse({0: 1, 1: 1}), sparse({0: 1, 1: Q - 1})),
        "a sum of q past X^256": (sparse({254: 1, 255: 1}), sparse({1: 1, 2: Q - 1})),
        "multiples of q": (square_wave(1, 1, Q - 1), top),
        "all q-1 times zero": (top, zero),
        "all q/2": (half, half),
        "the most negative sum": (top, [0] + [Q - 1] * (N - 1)),
    }
    for half_period in (1 << i for i in range(8)):
        wave = square_wave(half_period)
        pairs[f"square waves of {half_period}"] = (wave, wave)
        pairs[f"square wave of {half_period} times all q-1"] = (wave[::-1], top)
    for i in (0, 1, 7, 8, 31, 32, 128, 255):
        pairs[f"-X^{i} * X^{255 - i}"] = (sparse({i: Q - 1}), sparse({255 - i: 1}))
    return pairs


def _t8_carry() -> Pair:
    """In polymul_t8's `multiply`, the top of a real part carries through 768 bits."""
    repeated = [159, 127, 255, 255, 254, 30, 159, 158] * (N // 8)
    a, b = ([first, 128, 0, 0, 255, *repeated[5:]] for first in (98, 97))
    b[62] += 16
    return a, b


def _t32_h3() -> Pair:
    """In polymul_t32's `backward_outer`, the top of H_3 is 8 less than the top that it replaces.

    Random inputs give about 5, and SNEEZE absorbs a stale top that is so close. Here the last 38
    coefficients make the lane below negative, and the other two shared ones make G1 negative before
    it is untwiddled. The five at even places were found by lattice reduction: they put G1 + G3
    just above twice the modulus, and coefficient 249 of the product where the least noise shows.
    """
    shared = {105: 16241, 135: 261633, **dict.fromkeys(range(218, N), Q - 1)}
    even = {30: 128318, 46: 133068, 122: 127642, 128: 128085, 144: 132107}
    return sparse(shared | even), sparse(shared)


def _product_extremes() -> dict[str, Pair]:
    return {**extreme_pairs(), "t8_carry": _t8_carry(), "t32_h3": _t32_h3()}


def multiply(image: str, machine: Machine, operands: Pair) -> Poly:
    """One product on a full-product image, which is loaded unless the machine holds it."""
    machine.hold(build_image(image))
    machine.write("poly_a", pack(operands[0]))
    machine.write("poly_b", pack(operands[1]))
    machine.run()
    return unpack(machine.read("poly_result", 4 * N))


def _oracle(operands: Pair) -> Poly:
    return schoolbook(*operands)


def _random_pair(rng: random.Random) -> Pair:
    return random_poly(rng), random_poly(rng)


def _structured_pair(rng: random.Random) -> Pair:
    return structured_poly(rng), structured_poly(rng)


def product_kernel(name: str, summary: str, budget: int) -> Kernel[Pair]:
    return Kernel(
        name=name,
        summary=summary,
        image=name,
        run=functools.partial(multiply, name),
        oracle=_oracle,
        random_input=_random_pair,
        structured_input=_structured_pair,
        extremes=_product_extremes,
        budget=budget,
    )
