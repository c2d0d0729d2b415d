"""Derive Kronecker+'s parameters, or say why a set is invalid.

The modulus has l n / t bits, and at most 2^20.
"""

import argparse
from collections.abc import Iterator

from tabulate import tabulate

from kplus.api.parameters import LIMITS, Derivation, derive, kronecker_products, shown_limit
from kplus.cli.support.arguments import count_up_to
from kplus.gen.dilithium.products import product_plan
from kplus.gen.dilithium.ring import DILITHIUM
from kplus.gen.errors import KplusError
from kplus.gen.ring import Ring
from kplus.gen.sweep import MULTIPLIERS, Count, sweep


def configure(parser: argparse.ArgumentParser) -> None:
    for name, default, text in (
        ("l", 64, "bits a lane (%(default)s)"),
        ("t", 32, "evaluation points (%(default)s)"),
        ("n", DILITHIUM.n, "the ring's degree (%(default)s)"),
        ("q", DILITHIUM.q, "its modulus (%(default)s)"),
        ("a", None, "the largest coefficient of one operand (q - 1)"),
        ("b", None, "and of the other (q - 1)"),
        ("terms", 1, "products in a sum (%(default)s)"),
    ):
        flags = [f"-{name}", f"--{name}"] if len(name) == 1 else [f"--{name}"]
        parser.add_argument(
            *flags,
            type=count_up_to(LIMITS[name]),
            default=default,
            metavar="NUMBER",
            help=f"{text}; at most {shown_limit(LIMITS[name])}",
        )
    parser.add_argument(
        "--sweep",
        action="store_true",
        help="count the work for every valid (l, t), with l up to 512 and t up to 128",
    )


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


def run(args: argparse.Namespace) -> int:
    if args.sweep:
        _print_sweep(list(sweep(Ring(args.n, args.q), args.a, args.b, args.terms)))
        return 0
    p = derive(**{name: getattr(args, name) for name in LIMITS})
    rows = [*_derivation(p), *(_image(p.image) if p.image else [_no_image()])]
    print(tabulate(rows, tablefmt="plain", disable_numparse=True))
    return 0
