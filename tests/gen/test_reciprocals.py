"""Z3's proofs of the reciprocals that ship, with their values read from what was built.

Each proof is also run on wrong constants, and must then find a counterexample. The C's
reciprocals of 2 gamma2 and of 5 are not here: tests/host/mldsa runs them on every input.
"""

import re
from fractions import Fraction

import pytest
import z3

from kplus.gen import registry
from kplus.gen.dilithium import fraction
from kplus.gen.dilithium.products import matvec_plan, product_plan, strided_plan
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.rings import presets
from kplus.gen.rings.plan import plan
from kplus.gen.rings.sneeze import sneeze
from kplus.toolchain.artefacts import build_image, generated_c, ring_folder

N, Q = DILITHIUM.n, DILITHIUM.q
FRACTIONS = fraction.FractionLanes(DILITHIUM)


def bound_of(name, make_plan):
    return make_plan(DILITHIUM, registry.find(name).shape).reduction.bound


# By image: what a lane holds before its bias, as scale c + error, and the largest |c|.
LANES = {
    "polymul_t8": (8, (-1, 0), bound_of("polymul_t8", product_plan)),
    "polymul_t32": (32, (-1, 0), bound_of("polymul_t32", product_plan)),
    "polymul_t32_strided": (32, (-4, 4), bound_of("polymul_t32_strided", strided_plan)),
    "matvec": (32, (-1, 0), bound_of("matvec", matvec_plan)),
    "rsa_baseline": (2**8, (0, 0), N * (Q - 1) ** 2),
}
# By image: the table that holds 1/q modulo 2^64, and its places there, in 64-bit limbs.
INVERSES = {
    "dilithium": ("expanders", [0]),
    "mldsa": ("expanders", [0]),
    "mldsa_compact": ("queue", [3]),
    "polymul_ntt": ("expanders", [0]),
    "polymul_ntt_truncated": ("group_twiddles", range(6, 96, 12)),
}


def holds(claim, *given):
    """True if Z3 proves the claim, and False if it finds a counterexample."""
    solver = z3.Solver()
    solver.add(*given)
    assert solver.check() == z3.sat, "the assumptions contradict each other"
    solver.add(z3.Not(claim))
    verdict = solver.check()
    assert verdict != z3.unknown
    return verdict == z3.unsat


def between(low, x, high):
    return z3.And(low <= x, x <= high)


def limb(name, table, index=0):
    image = build_image(name)
    start = image.symbols[table] + 8 * index
    return int.from_bytes(image.data[start : start + 8], "little")


def macro(name):
    """The numbers in the definition of KPLUS_<name>, in the header that firmware gets."""
    header = (generated_c() / "include/kplus/constants.h").read_text().replace("\\\n", "")
    (definition,) = re.findall(rf"#define KPLUS_{name} (.*)", header)
    return [int(number) for number in re.findall(r"-?\d+", definition)]


def test_every_image_has_a_proof():
    assert {name for name in registry.names() if "reciprocal" in build_image(name).symbols} == {
        *LANES
    }
    # ML-KEM's conversions have so few inputs that test_mlkem.py tries them all.
    exhausted = registry.names(registry.Family.MLKEM)
    assert {*registry.names()} == {*LANES, *INVERSES, *exhausted}


def sneezes(name, reciprocal, bias):
    """Every lane fits 64 bits, and its field is the fraction lane of c, within the tolerance.

    tests/otbn/test_conversion.py runs the assembly from there to c mod q.
    """
    code = "\n".join(
        line.text for line in build_image(name).listing.values() if line.step == "sneeze"
    )
    (shift,) = {int(bits) for bits in re.findall(r"bn\.and w[01], w23, w1 >> (\d+)", code)}
    scale, (least, most), bound = LANES[name]
    c, error = z3.Ints("c error")
    lane = scale * c + error + bias
    # The field keeps 32 bits, so it drops the whole multiples of q in c and in the bias.
    multiples = round(Fraction(bias, scale * Q))
    noise_times_q = (lane * reciprocal / 2**shift - FRACTIONS.bias) * Q - (
        c + multiples * Q
    ) * 2**32
    tolerated = FRACTIONS.tolerance * Q
    return holds(
        z3.And(
            between(0, lane, 2**64 - 1),
            between(int(tolerated.low), noise_times_q, int(tolerated.high)),
        ),
        between(-bound, c, bound),
        between(least, error, most),
    )


@pytest.mark.parametrize("name", LANES)
def test_the_fraction_reciprocal_of_an_image(name):
    (bias,) = {limb(name, "lane_bias", index) for index in range(4)}
    reciprocal, scale = limb(name, "reciprocal"), LANES[name][0]
    assert sneezes(name, reciprocal, bias)
    for sign in (1, -1):
        assert not sneezes(name, reciprocal + 32 * sign, bias)
        assert not sneezes(name, reciprocal, bias + scale * sign)
    assert not sneezes(name, reciprocal, bias - 2 * scale * Q)


def undoes(inverse, factor, bits):
    x = z3.BitVec("x", bits)
    return holds(x * inverse * factor == x)


@pytest.mark.parametrize("name", INVERSES)
def test_the_inverse_of_q_in_an_image(name):
    """The limb f = t inverse has f q = t + 2^64 k, so it is the fraction k/q, too large by t/q."""
    table, places = INVERSES[name]
    (inverse,) = {limb(name, table, index) for index in places}
    assert undoes(inverse, Q, 64)
    assert not undoes(inverse + 2**63, Q, 64)


def test_the_inverses_in_the_c():
    """`montgomery` cancels a product's low word, and `reduce_sum` recovers a sum's."""
    (matrix,), (transform,) = macro("MATRIX_FACTOR"), macro("TRANSFORM_FACTOR")
    for name, factor in (("Q", Q), ("FACTORS", matrix * transform)):
        (inverse,) = macro(f"{name}_INVERSE")
        assert undoes(inverse, factor, 32)
        assert not undoes(inverse + 2**31, factor, 32)


def reduces_sums(terms, matrix, transform):
    """field.h's `reduce_sum` leaves a residue in [0, 8q terms), and no word overflows."""
    products = z3.IntVector("product", terms)
    high = sum(matrix * transform * product / 2**32 for product in products)
    residue = sum(products) - high / 2 * Q
    return holds(
        z3.And(matrix * (Q - 1) < 2**32, high < 2**32, between(0, residue, 8 * terms * Q - 1)),
        *(between(0, product, (Q - 1) ** 2) for product in products),
    )


@pytest.mark.parametrize("terms", [1, 4, 5, 7])  # Without the matrix in memory, and each level's l.
def test_the_factors_of_a_pointwise_product(terms):
    (matrix,), (transform,) = macro("MATRIX_FACTOR"), macro("TRANSFORM_FACTOR")
    assert reduces_sums(terms, matrix, transform)
    for wrong in (matrix + 2, matrix - 2):
        assert not reduces_sums(terms, wrong, transform)


def barrett_is_in_range(zeta, quotient):
    """ibex_ntt.h's `barrett` gives a residue in (-q/4, 5q/4) for every 32-bit x."""
    x = z3.Int("x")
    residue = x * zeta - x * quotient / 2**32 * Q
    return holds(between(1 - Q, 4 * residue, 5 * Q - 1), between(-(2**31), x, 2**31 - 1))


def test_the_quotients_of_barretts_twiddles():
    numbers = macro("BARRETT_ZETAS")
    pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    assert len(pairs) == N
    assert all(barrett_is_in_range(*pair) for pair in pairs)
    zeta, quotient = pairs[1]
    assert not barrett_is_in_range(zeta, quotient + 2)


def reduces_lanes(q, l, k, reciprocal, bias):
    """SNEEZE for any q: each biased lane fits, and (f + 1) q / 2^(l/2) is its residue."""
    multiples, residue, spill = z3.Ints("multiples residue spill")
    lane = multiples * q + residue
    # Lanes of 32 bits have a limb each, which takes a carry and a high part from the one below.
    most_spill = (2**l * reciprocal >> k) + 1 if l == 32 else 0
    fraction = lane * reciprocal + spill - multiples * 2**k
    scaled = (fraction / 2 ** (k - l // 2) + 1) * q
    return bias % q == 0 and holds(
        z3.And(
            lane < 2**l,
            between(0, fraction, 2**k - 1),
            scaled < 2**l,
            scaled / 2 ** (l // 2) == residue,
        ),
        between(1, lane, 2 * bias - 1),
        between(0, residue, q - 1),
        between(0, spill, most_spill),
    )


# One preset for each q and width of lane.
SNEEZES = {(x.ring.q, x.shape.l): x for x in (plan(preset) for preset in presets.PRESETS)}


@pytest.mark.parametrize(("q", "l"), SNEEZES)
def test_the_sneeze_of_a_preset(q, l):
    name = SNEEZES[q, l].description.image
    image = build_image(name)

    def lane_of(table):
        (lane,) = {
            limb(name, table, i) >> at & 2**l - 1 for i in range(4) for at in range(0, 64, l)
        }
        return lane

    bias = lane_of("lane_bias")
    assert SNEEZES[q, l].limit < bias <= 2 ** (l - 1)
    if "residue_mask" in image.symbols:
        c = z3.BitVec("c", l)
        assert holds((c + bias) & lane_of("residue_mask") == c % q)
        assert not holds((c + bias + 1) & lane_of("residue_mask") == c % q)
        return
    code = "\n".join(line.text for line in image.listing.values() if line.step == "sneeze")
    (field,) = {int(bits) for bits in re.findall(r"bn\.and \w+, w2[35], \w+ >> (\d+)", code)}
    assert (limb(name, "reciprocal", 1), lane_of("rounding")) == (q, 1 if l == 32 else q)
    k, reciprocal = field + l // 2, limb(name, "reciprocal")
    assert reduces_lanes(q, l, k, reciprocal, bias)
    assert not reduces_lanes(q, l, k, reciprocal - 1, bias)
    assert not reduces_lanes(q, l, k, reciprocal, 2 * bias)


@pytest.mark.parametrize(
    ("l", "q"),
    [
        *((32, q) for q in (3, 6, 65533, 65534, 65535)),
        *((64, q) for q in (2, 3, 255, 2**16 + 1, 2**24 - 1, 2**24 + 1, 2**30 - 1, 2**30)),
    ],
)
def test_sneeze_at_the_ends_of_its_range(l, q):
    derived = sneeze(q, l)
    assert reduces_lanes(q, l, derived.k, derived.reciprocal, derived.bias)


@pytest.mark.parametrize("name", ["falcon1024", "sntrup761", "swifft", "glp1024", "rlwe2048"])
def test_the_reciprocal_of_a_rings_driver(name):
    """residues.h's `reduced`, on every sum that its bias allows."""
    source = (ring_folder(presets.find(name)) / f"ring_{name}.c").read_text()
    q, bias, reciprocal, shift = (
        int(re.search(rf"\b{constant} = (\d+)", source)[1])
        for constant in ("kQ", "kBias", "kReciprocal", "kReciprocalShift")
    )
    x = z3.Int("x")

    def is_exact(multiplier):
        residue = x - x * multiplier / 2 ** (32 + shift) * q
        return holds(between(0, residue, q - 1), between(0, x, 2 * bias))

    assert bias % q == 0 < 2 * bias < 2**32
    assert is_exact(reciprocal)
    assert not is_exact(reciprocal - 1)
