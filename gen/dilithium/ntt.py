"""Tables of the number-theoretic transforms on fraction lanes, and the noise that they meet."""

import sympy

from kplus.gen.dilithium.fraction import (
    FractionLanes,
    add,
    biased,
    butterfly,
    product_noise,
    subtract,
)
from kplus.gen.interval import Interval, unsigned
from kplus.gen.lanes import Tables, broadcast, words
from kplus.gen.ring import Ring

MAC_TERMS = 8
# The transforms take coefficients below q 2^HEADROOM_BITS, so that their callers need not reduce.
HEADROOM_BITS = 4


class Ntt:
    """FIPS 204's transform. Each method that gives tables first checks the noise of their use."""

    def __init__(self, ring: Ring, headroom_bits: int = HEADROOM_BITS) -> None:
        """`headroom_bits` is the inverse transform's. The forward one keeps HEADROOM_BITS."""
        self.q = q = ring.q
        self.lanes = FractionLanes(ring)
        self.zeta = int(min(sympy.nthroot_mod(q - 1, ring.n, q, all_roots=True)))
        # FIPS 204's zetas. Entry 2k + 1 is entry 2k times entry 1, a square root of -1.
        self.zetas = [pow(self.zeta, int(f"{k:08b}"[::-1], 2), q) for k in range(ring.n)]
        self.input_bound = q << HEADROOM_BITS
        self._product = product_noise(2 * q, error=2)
        self._first_product = product_noise(2 * self.input_bound, error=2)
        first_sums = Interval(0, 2 * q << headroom_bits).within(unsigned(32), "a first sum")
        self._first_inverse_product = product_noise(int(first_sums.high), error=2)
        # Of the inverse transform's results, before they take the bias.
        rotation = product_noise(6 * q)
        self.result_noise = butterfly(rotation, rotation)

    def tables(self) -> Tables:
        """For ntt, intt and ntt_mac."""
        lanes, sums = self.lanes, Interval(0, 0)
        for _ in range(MAC_TERMS):
            sums = lanes.convertible(add(sums, self._product), "a sum of pointwise products")
        sum_constants = self._inverse_outer(2**4 * lanes.montgomery)
        return {**self.transform_tables(), "sum_constants": sum_constants}

    def transform_tables(self) -> Tables:
        """For both transforms."""
        self._check_forward(5)
        self._check_inverse(self._first_inverse_product, 4)
        lanes = self.lanes

        # For a pair of words: the zeta of layer 5, and the even ones of layers 6 to 8.
        pairs: list[int] = []
        for p in range(16):
            pairs += [16 + p, 32 + 2 * p, 64 + 4 * p, 66 + 4 * p]
            pairs += range(128 + 8 * p, 136 + 8 * p, 2)
        half = lanes.fraction(self._over(1, 2))
        turn = lanes.fraction(self.zetas[1] * lanes.montgomery, 128)
        return {
            "q_lanes": broadcast(self.q, 32),
            "expanders": words([lanes.q_inverse, half, turn % 2**64, turn >> 64], 64),
            "forward_constants": self._forward_outer(),
            "layer4_seeds": words([self._seed(k) for k in range(8, 16)], 32),
            "pair_seeds": words([self._seed(k) for k in pairs], 32),
        }

    def inverse_tables(self) -> Tables:
        """For intt alone, beside `tables`. Four of the five inner layers double."""
        return {"inverse_constants": self._inverse_outer(2**4)}

    def _over(self, value: int, divisor: int) -> int:
        return value * pow(divisor, -1, self.q) % self.q

    def _cos(self, k: int) -> int:
        """Half of w^k + w^-k, where w is the 16th root of unity of the three outer layers."""
        return self._over(pow(self.zeta, 32 * k, self.q) + pow(self.zeta, -32 * k, self.q), 2)

    def _sin(self, k: int) -> int:
        return (pow(self.zeta, 32 * k, self.q) - self._cos(k)) % self.q

    def _outer(self, even: list[int], sin_factor: int, cos_factor: int) -> list[int]:
        """The even half's four constants, then three for each rotation, a word each."""
        rows = [even]
        for part, factor in ((self._sin, sin_factor), (self._cos, cos_factor)):
            a, b = part(1) * factor, part(3) * factor
            rows.append([b, a - b, -a - b, 0])
        return words([self.lanes.fraction(value) for row in rows for value in row], 64)

    def _forward_outer(self) -> list[int]:
        return self._outer([1, self.zetas[1], self._sin(2), self._cos(2)], 1, 1)

    def _inverse_outer(self, divisor: int) -> list[int]:
        """Exactly undoes the forward outer layers, and divides by `divisor` too."""
        # The sums before the multiplier are 8 times too large, and the conversion doubles them.
        # A rotation's square is a multiple of the identity.
        even = [1, self.zetas[1], 2 * self._sin(2), 2 * self._cos(2)]
        norms = [part(1) ** 2 + part(3) ** 2 for part in (self._sin, self._cos)]
        factors = [self._over(1, 16 * divisor * value) for value in even + norms]
        return self._outer(factors[:4], *factors[4:])

    def _seed(self, k: int) -> int:
        """The integer that q_inverse turns into the fraction of half of zeta k."""
        return self._over(self.zetas[k], 2 * self.lanes.montgomery)

    def _check_forward(self, layers: int) -> None:
        rotation = product_noise(6 * self.input_bound)
        pair = butterfly(self._first_product, self._first_product)
        noise = butterfly(biased(pair), pair)
        noise = butterfly(noise, butterfly(rotation, rotation))
        for _ in range(layers):
            noise = butterfly(noise, self._product)
        self.lanes.convertible(noise, "the forward transform")

    def _check_inverse(self, noise: Interval, layers: int) -> None:
        """Sums are never reduced, so the noise doubles with each inner layer and with the outer."""
        convertible = self.lanes.convertible
        for _ in range(layers):
            convertible(biased(subtract(noise, noise)), "an inverse butterfly")
            noise = add(noise, noise) | self._product
        sums, differences = add(noise, noise), subtract(noise, noise)
        convertible(butterfly(biased(differences), differences), "the outer layers' odd half")
        for pair in (add(sums, sums), subtract(sums, sums)):
            convertible(butterfly(biased(pair), pair), "the outer layers' even half", wide=True)
        convertible(biased(self.result_noise), "the inverse transform")
