"""The seven steps of Kronecker+ on plain integers: what the assembly computes, not how."""

from collections.abc import Sequence

from kplus.gen.kronecker import Parameters


def snort(p: Parameters, poly: Sequence[int]) -> list[int]:
    """Writes poly as the sum of X^r A_r(X^t), and evaluates each A_r at 2^l."""
    return [sum(c << p.l * j for j, c in enumerate(poly[r :: p.t])) for r in range(p.t)]


def weights(p: Parameters, values: Sequence[int]) -> list[int]:
    """Multiplies A_r by 2^(l r/t)."""
    return [value * weight % p.modulus for value, weight in zip(values, p.weights, strict=True)]


def _butterflies(values: Sequence[int], root: int, modulus: int) -> list[int]:
    if len(values) == 1:
        return list(values)
    even, odd = (_butterflies(values[i::2], root**2 % modulus, modulus) for i in (0, 1))
    twiddled = [value * pow(root, k, modulus) for k, value in enumerate(odd)]
    return [
        (e + sign * o) % modulus for sign in (1, -1) for e, o in zip(even, twiddled, strict=True)
    ]


def forward(p: Parameters, values: Sequence[int]) -> list[int]:
    """Element k becomes the polynomial's value at 2^(l/t) root^k."""
    return _butterflies(values, p.root, p.modulus)


def multiply(p: Parameters, a: Sequence[int], b: Sequence[int]) -> list[int]:
    return [x * y % p.modulus for x, y in zip(a, b, strict=True)]


def backward(p: Parameters, values: Sequence[int]) -> list[int]:
    """Undoes `forward`, but for a factor t."""
    return _butterflies(values, pow(p.root, -1, p.modulus), p.modulus)


def unweight(p: Parameters, values: Sequence[int]) -> list[int]:
    pairs = zip(values, p.inverse_weights, strict=True)
    return [value * weight * p.t_inverse % p.modulus for value, weight in pairs]


def sneeze(p: Parameters, values: Sequence[int]) -> list[int]:
    """Reads the l-bit digits back as coefficients in [0, q).

    With half a lane added to each, no digit is negative, so none borrows from the next.
    """
    q, half, digits = p.ring.q, 2 ** (p.l - 1), range(p.ring.n // p.t)
    biased = [(value + sum(half << p.l * j for j in digits)) % p.modulus for value in values]
    lanes = [(value >> p.l * j) % 2**p.l for j in digits for value in biased]
    return [(x - (x * p.reciprocal >> p.reciprocal_shift) * q - half) % q for x in lanes]


def transform(p: Parameters, poly: Sequence[int]) -> list[int]:
    return forward(p, weights(p, snort(p, poly)))


def product(p: Parameters, a: Sequence[int], b: Sequence[int]) -> list[int]:
    return sneeze(p, unweight(p, backward(p, multiply(p, transform(p, a), transform(p, b)))))
