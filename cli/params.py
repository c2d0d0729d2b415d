"""Derive how a ring is multiplied, or Kronecker+'s parameters, or say why there are none.

For a parameter set, n is at most 131,072. q, a and b are at most 2^1024, and the bounds a and b are
q - 1 if left out. Its modulus has l n / t bits, and at most 2^20.
"""

import argparse
from collections.abc import Iterator, Mapping
from typing import Any

from tabulate import tabulate

from kplus.api.parameters import LIMITS, Derivation, derive, kronecker_products, shown_limit
from kplus.api.rings import DEFAULT_RING, describe_ring
from kplus.cli.support import rings
from kplus.cli.support.arguments import count_up_to, flags
from kplus.cli.support.ring_tables import plan_tables, presets_table
from kplus.gen.dilithium.products import product_plan
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.gen.ring import Ring
from kplus.gen.sweep import MULTIPLIERS, Count, sweep


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rings", action="store_true", help="list the presets")
    for name, text in (
        ("l", "bits a lane (64)"),
        ("t", "evaluation points (32)"),
        ("terms", "products in a sum (1)"),
    ):
        parser.add_argument(
            *flags(name),
            type=count_up_to(LIMITS[name]),
            metavar="NUMBER",
            help=f"{text}; at most {shown_limit(LIMITS[name])}",
        )
    parser.add_argument(
        "--sweep",
        action="store_true",
        help="count the work for every valid (l, t), with l up to 512 and t up to 128",
    )
    rings.add_ring(parser, lambda name: count_up_to(LIMITS[name]))


def _derivation(p: Derivation) -> Iterator[tuple[str, str]]:
    order, step = 2 * p.bits, p.l // p.t
    yield "ring", f"{p.ring}, with l = {p.l} and t = {p.t}"
    yield "coefficients", f"up to {p.bound:,} of either sign, before reduction"
    yield "least l", f"{p.least_l}, sign included; {-(-p.least_l // p.t) * p.t} as a multiple of t"
    yield "modulus", f"2^{p.bits} + 1, where 2 has order {order}"
    yield "root of order t", f"2^{order // p.t % order}, with inverse 2^{-order // p.t % order}"
    yield "weights", f"2^({step} i) for i below {p.t}, with inverses 2^({order} - {step} i)"
    yield "1/t", f"2^{(1 - p.t.bit_length()) % order}"
    yield "least bias", f"{p.bias:,} = {p.bias // p.ring.q:,} q"
    yield (
        "exact reciprocal",
        f"x div q = x * {p.reciprocal:#x} >> {p.reciprocal_shift}, for x below 2^{p.l}",
    )


def _image(name: str) -> Iterator[tuple[str, str]]:
    ring, shape = kronecker_products()[name]
    plan = product_plan(ring, shape)
    for m in range(shape.blocks):
        lift, tops = plan.lifts[m], plan.evaluations[m]
        yield f"block {m}", f"shifts {plan.weights[m]}; adds {lift} moduli; tops in {tops}"
    reduction = plan.reduction
    yield "lane bias", f"{reduction.bias:#x}; lanes in {reduction.lanes}"
    yield "fraction reciprocal", f"{reduction.reciprocal:#x}; noise in {reduction.noise}"
    yield "image", f"{name}, in {shape.blocks} blocks of {shape.block_size} elements"


def _no_image() -> tuple[str, str]:
    sets = (
        f"{name}: one product in {ring}, with l = {shape.l} and t = {shape.t}"
        for name, (ring, shape) in kronecker_products().items()
    )
    return "image", "\n".join(["none has this set; these sets have one:", *sets])


def _print_sweep(counts: list[Count]) -> None:
    if not counts:
        raise KplusError("no (l, t) with l up to 512 is valid for these operands")
    headers = [
        "l",
        "t",
        "operand bits",
        *(f"{bits}-bit products" for bits in MULTIPLIERS),
        "256-bit additions",
    ]
    print(
        "Counted, not measured: schoolbook products, and three transforms' additions and shifts.\n"
    )
    print(
        tabulate(
            [[*c[:3], *c.multiplications.values(), c.additions] for c in counts],
            headers,
            intfmt=",",
        ),
        end="\n\n",
    )
    for bits in MULTIPLIERS:
        best = min(counts, key=lambda c: c.total(bits))
        print(
            f"{bits}-bit multiplier: {best.total(bits):,} operations at best, "
            f"with l = {best.l} and t = {best.t}."
        )
    print("A wider multiplier favours a smaller t, and does not speed up SNORT, SNEEZE or loads.")


def _parameter_table(numbers: Mapping[str, int]) -> str:
    p = derive(**numbers)
    rows = [*_derivation(p), *(_image(p.image) if p.image else [_no_image()])]
    return str(tabulate(rows, tablefmt="plain", disable_numparse=True))


def _ring_tables(numbers: Mapping[str, Any]) -> str:
    return plan_tables(describe_ring(**numbers))


def _both_readings(numbers: Mapping[str, int]) -> str:
    """-n, -q, -a and -b alone are both a parameter set and a ring. Either may be invalid."""
    readings = {
        "As a parameter set": _parameter_table,
        "As a ring for kplus mul": _ring_tables,
    }
    texts, reasons = [], []
    for title, table in readings.items():
        try:
            texts.append(f"{title}:\n{table(numbers)}")
        except KplusError as error:
            reasons.append(f"{title}: {error}")
    if not texts:
        raise KplusError("\n".join(["these numbers are invalid in both readings.", *reasons]))
    return "\n\n".join([*texts, *reasons])


def run(args: argparse.Namespace) -> int:
    numbers = {name: getattr(args, name) for name in LIMITS if getattr(args, name) is not None}
    of_a_set = args.sweep or numbers.keys() & {"l", "t", "terms"}
    of_a_ring = set(args.ring) - {DEFAULT_RING} or rings.description(args).keys() - numbers.keys()
    if args.rings:
        print(presets_table())
    elif of_a_ring and of_a_set:
        raise KplusError("-l, -t, --terms and --sweep are for a parameter set, and not for a ring")
    elif (of_a_ring or args.ring) and (plan := rings.one_ring(args)):
        print(plan_tables(plan))
    elif args.sweep:
        ring = Ring(numbers.get("n", DILITHIUM.n), numbers.get("q", DILITHIUM.q))
        _print_sweep(list(sweep(ring, args.a, args.b, numbers.get("terms", 1))))
    else:
        print(_parameter_table(numbers) if of_a_set or not numbers else _both_readings(numbers))
    return 0
